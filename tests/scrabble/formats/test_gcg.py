"""GCG as other programs, and people's editors, leave it."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import Member
from boardlab.scrabble import rules
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.game import Event, Game, replay
from boardlab.scrabble.review import games
from boardlab.scrabble.slips import misadded
from tests.scrabble import gcg_text, naive
from tests.workspaces import boardlab

HEADER = "#player1 ann Ann\n#player2 bob Bob\n"
TURNS = """>ann: ABCDEFG 8G CAB +14 14
>bob: AEIORST 8G ...S +8 8
>bob: AEIORST -- -8 0
>ann: DEFGQUU -QU +0 14
>bob: AEIORST - +0 0
"""
GAME = HEADER + TURNS


def read(text, name="a.gcg", encoding="utf-8"):
    return list(gcg.read(Member(name, text.encode(encoding))))


def events(game):
    return [turn.event[:-1] for turn in replay(game)]


def noted(line):
    return GAME.replace("14 14\n", f"14 14\n#note well\n{line}\nand so on\n")


@pytest.mark.parametrize(
    "text",
    [
        TURNS,
        GAME.replace("\n", " \r\r"),
        GAME.replace(" ", "\t\N{NO-BREAK SPACE}") + "\x1a",
        GAME.replace("...S", "(CAB)S*"),
        GAME.replace("...", "\N{HORIZONTAL ELLIPSIS}").replace("--", "\N{EM DASH}"),
        GAME.replace("-", "\N{EN DASH}"),
        GAME.replace(" - ", " -0 "),
        "#game-type classic\n#board-layout CrosswordGame\n#tile-distribution\n" + GAME,
        noted("#1 choice, and #rack1 was poor"),
        noted("#players often miss it"),
        noted("> Cy: it is worth +5 or so"),
        noted(">Cy: hmm -"),
        noted(">ann: I had 2 minutes left"),
    ],
)
def test_a_game_reads_the_same_however_it_is_written(text):
    (game,) = read(text)
    assert events(game) == events(gcg_text.parse("a", GAME))
    assert (game.players, misadded(game, replay(game))) == (["ann", "bob"], [])


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("ISO-8859-2", "iso8859-2", "Łucja"),
        ("ISO-8859-1", "utf-8", "Łucja"),
        ("UTF-8", "cp1252", "Zoë"),
        ("UTF-8", "utf-16", "Zoë"),
        ("ISO-8859-99", "cp1252", "Zoë"),
        ("UTF-8", "utf-8", "Ann Lee"),
        ("UTF-8", "utf-8", "club:ann"),
    ],
)
def test_a_nickname_keeps_its_spelling_and_its_rack(declared, encoding, name):
    text = f"#character-encoding {declared}\n{GAME}#rack1 ABC\n".replace("ann", name)
    (game,) = read(text, encoding=encoding)
    assert (game.players, game.last_racks) == ([name, "bob"], {name: "ABC"})


@pytest.mark.parametrize(
    "text",
    [
        GAME + "#rack1 DEFGIUZ\n#rack2 AEIORST",
        GAME + "#incomplete defgiuz",
        "#incomplete DEFGIUZ\n" + GAME,
        "#rack1 DEFGIUZ\n" + GAME,
        TURNS + "#rack1 DEFGIUZ",
    ],
)
def test_an_unfinished_game_gives_its_next_position(text):
    (game,) = read(text)
    assert games.up_to(game, replay(game), 6)[5].event[:2] == ("ann", "DEFGIUZ")


def test_a_rack_given_earlier_in_the_game_is_not_the_last():
    assert gcg_text.parse("a", GAME.replace("14 14\n", "14 14\n#rack1 DEFGQUU\n")).last_racks == {}


@pytest.mark.parametrize("rack", ["_", "ABCDEF_", "UNKNOWN", "???????", ""])
def test_a_stand_in_for_a_rack_is_not_analysed(rack):
    game = gcg_text.parse("a", f">ann: {rack} - +0 0")
    assert not replay(game)[0].rack_known
    with pytest.raises(BoardlabError, match="rack is unknown"):
        games.up_to(game, replay(game), 1)


def test_each_game_of_a_file_has_its_own_header_and_faults():
    first, second, third = read(f"{GAME}\ufeff#lexicon FRA20\n{GAME}#lexicon CSW21\n{GAME}")
    assert str(second) == "a.gcg, game 2, line 8: FRA20 is not an English lexicon"
    assert (first.details, third.details) == ({}, {"lexicon": "CSW21"})
    assert events(first) == events(third) == events(gcg_text.parse("a", GAME))


def test_json_gives_its_gcg_texts_and_nothing_else():
    (game,) = read(json.dumps({"lexicon": "CSW21", "games": [{"text": GAME}]}), "a.json")
    assert game.name == "a.json/games/1/text"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#tile-distribution english_super\n" + GAME, "line 1: .*english_super is not English"),
        ("#note Variant: wordsmog\n" + GAME, "line 1: .*wordsmog is not English"),
        ("#tile CH ch\n" + GAME, "line 1: .*CH ch is not English"),
        ("#lexicon Italian\n" + GAME, "line 1: Italian is not an English lexicon"),
        ("#player3 cy Cy\n" + GAME, "has 3 players"),
        (GAME.replace("bob", "ann"), "both players are called ann"),
        (GAME + ">Bob: AEIORST - +0", "3 players: ann, bob, Bob"),
        (noted(">bob: AEIORST 8G C4BS 8"), "line 5: .* is not a GCG event"),
        (noted(">bob AEIORST 8G CABS +8 8"), "line 5: .* is not a GCG event"),
        (noted(">bob: AEIORST 8G CABS"), "line 5: the points are missing"),
        (">ann: ABCDEFG 8G CAB +65550", "line 1: .* is not a GCG event"),
        (">ann: A (challenge) +9999\n" * 2, "line 2: the score goes beyond 9999"),
        pytest.param(">ann: A - +0\n" * 501, "line 501: .* over 500 events", id="events"),
        pytest.param(">" + " a:" * 100_000, "line 1: the event has over 300", id="line"),
        pytest.param("#" * (gcg.MAX_GCG_BYTES + 1), "a.gcg is over 4 MB", id="size"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(text, message):
    (game,) = read(text)
    with pytest.raises(BadRecord, match=message):
        if isinstance(game, BadRecord):
            raise game
        replay(game)


def test_convert_reports_every_score_that_differs_once(tmp_path):
    text = GAME.replace("+14 14", "+15 15").replace("-8 0", "-7 1").replace("+0 0", "+0 1")
    (tmp_path / "a.gcg").write_text(text + ">ann: (QZ) +30 44\n>bob: QZ (QZ) -20 -19")
    assert boardlab("scrabble", "convert", tmp_path, "--out", tmp_path).err.splitlines() == [
        "warning: a.gcg, line 3: 8G CAB is recorded as 15 points but scores 14",
        "warning: a.gcg, line 5: -- is recorded as -7 points but scores -8",
        "warning: a.gcg, line 6: the total is recorded as 14 but comes to 15",
        "warning: a.gcg, line 8: (QZ) is recorded as 30 points but scores 40",
    ]


def test_other_tile_values_are_refused_though_no_pragma_names_them(tmp_path):
    lines = [f">{'ab'[row % 2]}: AAEEJKW {row}H JA +1" for row in range(8, 13)]
    (tmp_path / "a.gcg").write_text("\n".join(lines))
    with pytest.raises(BadRecord, match="5 of its 5 plays differ, so it is not English Scrabble"):
        games.load([tmp_path])


def random_plays(rng):
    """Any letters and blanks, in any legal place: each play's board, location and result."""
    board = rules.EMPTY
    for _ in range(40):
        start, down = rng.randrange(225) if any(board) else rules.CENTRE, rng.random() < 0.5
        squares = range(start, 225, 15 if down else 1)[: rng.randint(1, 9)]
        move = "".join("." if board[s] else rng.choice("AEDKQXaq") for s in squares)
        with suppress(rules.IllegalPlay):
            play = rules.play(board, rules.location(start, down), move)
            yield board, rules.location(start, down), play
            board = play.board


randoms = st.randoms(use_true_random=True)
names = st.sampled_from(["ann", "Ann", "ann lee", "Zoë", "a:b", "#1", ">b", "=NA", "-"])


@given(randoms)
def test_any_play_scores_as_the_naive_scorer_says(rng):
    plays = list(random_plays(rng))
    assert [p.points for _, _, p in plays] == [naive.score(board, p.board) for board, _, p in plays]


@given(randoms, st.lists(names, min_size=2, max_size=2, unique=True))
def test_any_game_survives_being_written_and_read(rng, players):
    game = Game("a", [Event(name, "AEIOU?Q", "", "-", 0, "Pass") for name in players])
    game.players, game.last_racks = players, {players[1]: "?AB"}
    others = [
        *(("-Q?", 0, "Exchange"), ("-3", 0, "Exchange"), ("(challenge)", 5, "Challenge")),
        *(("(time)", -10, "Timeout"), ("(AB)", -4, "Six-Zero Rule")),
    ]
    for _, where, play in random_plays(rng):
        name, rack = rng.choice(players), rng.choice(["", play.tiles])
        game.events.append(Event(name, rack, where, play.move, play.points, "Play"))
        game.events.append(Event(name, rack, "", *rng.choice(others)))
    game.events.append(Event(players[0], "", "", "(AB)", 8, "End"))
    (again,) = read(gcg_text.write(game, replay(game)))
    assert events(again) == events(game)
    assert (again.players, again.last_racks) == (players, game.last_racks)


def test_a_game_with_a_rack_and_no_turn_is_not_converted(tmp_path):
    (tmp_path / "a.gcg").write_text("#player1 ann\n#player2 bob\n#rack1 AEINRST")
    assert "no turn" in boardlab("scrabble", "convert", tmp_path, "--out", tmp_path).error
