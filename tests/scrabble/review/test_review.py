import pytest

from tests.workspaces import DEMO

GAME = """#player1 <b>ann</b> Ann
#player2 bob Bob
>{ann}: AEINRST 8G RAT +6 6
>bob: OX 9H OX +20 20
>{ann}: EEINQSU 7G QE +34 40
>{ann}: EEINQSU -- -34 6
#rack2 AEHLOST
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "words.txt").write_text("rat\nox\nretains\nstain\nat\nhot\nrats\n")
    (tmp_path / "game.gcg").write_text(GAME.format(ann="<b>ann</b>"))
    return tmp_path / "game.gcg", "--words", tmp_path / "words.txt"


def test_moves_lists_every_play_best_first(built, files):
    moves = built.boardlab("scrabble", "moves", *files, "--turn", 1, "--top", 0, "--json").json
    assert len(moves) == 2 * (3 + 7 + 5 + 2 + 4)
    assert (moves[0]["move"], moves[0]["points"]) == ("RETAINS", 66)
    assert [m["equity"] for m in moves] == sorted((m["equity"] for m in moves), reverse=True)
    shown = built.boardlab("scrabble", "moves", *files, "--turn", 5).out
    assert "R A T" in shown and "bob holds AEHLOST" in shown and "no simulation" in shown


@pytest.mark.parametrize(
    ("turn", "message"), [(0, "no turn 0"), (4, "not a player's choice"), (9, "4 turns")]
)
def test_moves_refuses_a_turn_with_no_choice(built, files, turn, message):
    assert message in built.boardlab("scrabble", "moves", *files, "--turn", turn).error


def test_review_judges_known_racks_and_only_shows_the_rest(built, files):
    result = built.boardlab("scrabble", "review", *files, "--json")
    first, short, phony, withdrawal = result.json["turns"]
    assert (first["points"], first["best"], first["missed_bingo"]) == (6, 66, True)
    assert first["low"] <= first["high"] and first["expected"] > 0 and first["equity_lost"] > 30
    assert (short["points"], short["best"], short["expected"]) == (20, None, None)
    assert phony["withdrawn"] and withdrawal["expected"] is None
    ann, bob = result.json["players"]
    assert (ann["points"], ann["missed_bingos"], bob["turns"]) == (6, 1, 0)
    assert "line 5: 7G QE is recorded as 34" in result.err and "demo data" in result.err
    assert result.json["verified"] and "words.txt" in result.json["words"]


def test_an_open_list_serves_until_a_list_is_set(workspace, files):
    assert not workspace.boardlab("scrabble", "review", files[0], "--json").json["verified"]
    workspace.configure(f"scrabble.words={files[2]}")
    assert "the word list words.txt" in workspace.boardlab("scrabble", "review", files[0]).out


def test_a_folder_gives_one_persons_games_under_all_their_spellings(built, files, tmp_path):
    (tmp_path / "later.gcg").write_text(GAME.format(ann="Ann_B"))
    (tmp_path / "other.gcg").write_text((DEMO["scrabble"] / "sample.gcg").read_text())
    review = ("scrabble", "review", tmp_path, *files[1:], "--json", "--player")
    result = built.boardlab(*review, "ann b", "--player", "<b>ann</b>").json
    assert [(game["game"], game["turns"]) for game in result["games"]] == [
        ("game.gcg", 2),
        ("later.gcg", 2),
    ]
    assert [(p["nickname"], p["games"]) for p in result["players"]] == [("ann b", 2)]
    assert "the players are" in built.boardlab(*review, "nobody").error


def test_the_page_has_boards_and_a_chart_and_keeps_names_as_text(built, files, tmp_path):
    assert (
        built.boardlab("scrabble", "review", *files, "--html", tmp_path / "page.html").status == 0
    )
    page = (tmp_path / "page.html").read_text()
    assert "&lt;b&gt;ann" in page and "<b>ann" not in page
    assert page.count('<svg class="chart"') == 1 and page.count('<svg class="board"') >= 4
