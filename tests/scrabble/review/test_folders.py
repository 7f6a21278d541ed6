from itertools import islice

import numpy as np
import pytest

from boardlab.scrabble.formats import competition
from boardlab.scrabble.game import Game, replay
from boardlab.scrabble.review import identity, luck
from tests.scrabble.positions import WORDS, demo_engine
from tests.workspaces import DEMO, ok


def review(built, *arguments):
    return built.boardlab("scrabble", "review", *arguments, "--quick", "--player", "ann lee")


def test_games_go_in_the_order_played_once_each_and_what_is_left_out_is_named(built, folder):
    result = review(built, folder, "--json")
    assert [game["game"] for game in result.json["games"]] == [f"round {n}.gcg" for n in (1, 2, 10)]
    assert result.json["trend"] == [] and "earlier games" not in review(built, folder).out
    for left_out in ("broken.gcg", "round 2b.gcg: a copy of round 2.gcg", "Anne_Lee (1)"):
        assert left_out in result.err and left_out in " ".join(result.json["skipped"])
    for name, day in (("round 1", "March 3, 2024"), ("round 10", "2023-12-30")):
        path = folder / f"{name}.gcg"
        path.write_text(f"#title Club night, {day}\n{path.read_text()}")
    trend = review(built, folder, "--json").json["trend"]
    assert [game["game"] for game in trend] == ["round 10.gcg", "round 1.gcg"]


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("2020-05-28/a.gcg", "2020-05-28"),
        ("ann_20240102.gcg", "2024-01-02"),
        ("3rd Feb 2021.gcg", "2021-02-03"),
        ("03-04-2024.gcg", None),
        ("2024/round 10.gcg", None),
        ("omar 3 2024.gcg", None),
    ],
)
def test_a_date_is_read_only_where_it_is_plain(name, date):
    assert identity.day(Game(name, [])) == date


def test_the_study_list_ranks_by_the_win_lost_and_saves_its_words(built, folder):
    result = review(built, folder, "--json", "--study", folder / "study.txt").json
    study, own = result["study"], [t for t in result["turns"] if t["nickname"] == "ann lee"]
    ranks = [(t["win_lost"], t["spread_lost"]) for t in study["turns"]]
    assert len(ranks) > 5 and ranks == sorted(ranks, reverse=True)
    assert ranks[0][0] == max(t["win_lost"] or 0 for t in own)
    assert all(win >= 0.01 or points >= 10 for win, points in ranks)
    assert {t["nickname"] for t in study["turns"]} == {"ann lee"}
    assert all(len(w["word"]) >= 7 or w["word"] not in WORDS for w in study["words"])
    total = sum(loss["spread_lost"] for loss in study["losses"])
    assert total == pytest.approx(result["players"][0]["spread_lost"], abs=0.1)
    assert (folder / "study.txt").read_text().split() == [w["word"] for w in study["words"]] != []
    assert all(list(w["alphagram"]) == sorted(w["word"]) for w in study["words"])
    ok(review(built, folder, "--study", folder / "study.txt"))


def test_no_output_replaces_an_input_or_a_file_of_another_kind(built, folder):
    game, other = folder / "round 1.gcg", folder / "round 2.gcg"
    (folder / "games.csv").write_text("title,players\n")
    (words := folder / "words.txt").write_text("CAT\n")
    (index := folder / "index.html").write_text("<!doctype html><title>My club</title>")
    (folder / "page-games").mkdir()
    (folder / "page-games/notes.txt").write_text("mine")
    (go := folder / "game.sgf").write_text("(;SZ[9];B[aa])")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    for command in [
        ("scrabble", "review", "--html", game, other),
        ("scrabble", "review", "--study", game, other),
        ("scrabble", "review", "--html", game, game),
        ("scrabble", "review", "--study", words, "--words", words, game),
        ("scrabble", "review", "--html", folder / "page.html", game, other),
        ("scrabble", "review", "--study", words, game),
        ("scrabble", "review", "--html", index, game),
        ("scrabble", "review", "--html", game / "page.html", game),
        ("scrabble", "review", "--html", folder, game),
        ("compare", "--html", index),
        ("scrabble", "convert", "--out", folder, game),
        *(
            ("go", name, "--out", go, DEMO["go"] / "sample.sgf")
            for name in ("embed", "solve", "mine")
        ),
        ("compare", "--html", game),
    ]:
        assert str(folder) in built.boardlab(*command).error, command
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    for _ in range(2):
        ok(built.boardlab("scrabble", "convert", game, "--out", folder / "tables"))
        ok(built.boardlab("scrabble", "review", game, other, "--html", folder / "review.html"))


def test_a_study_list_that_its_user_has_added_to_is_not_replaced(built, folder):
    ok(review(built, folder, "--study", listed := folder.parent / "study.txt"))
    listed.write_text(mine := listed.read_text() + "QAT\n")
    assert "not replaced" in review(built, folder, "--study", listed).error
    assert listed.read_text() == mine


def test_games_named_txt_are_read_and_other_text_is_passed_over(built, records, tmp_path):
    for number, record in enumerate(records[:2]):
        (tmp_path / f"{number}.txt").write_text(f"#tile-set english set\n{record}")
    (tmp_path / "notes.txt").write_text("Bring a clock.")
    result = review(built, tmp_path, "--json").json
    assert (len(result["games"]), result["skipped"]) == (2, [])


def test_luck_averages_zero():
    """The racks are really drawn at random, so only a bias in the measure would show."""
    source = islice(competition.read_path(DEMO["scrabble"] / "competition.zip"), 40)
    lucks = [
        luck.of_turn(demo_engine(), turns, at)
        for turns in (replay(game) for *_, game in source)
        for at, turn in enumerate(turns)
        if turn.event.is_choice and turn.rack_known
    ]
    lucks = np.array([each for each in lucks if each is not None])
    assert len(lucks) > 800 and lucks.std() > 8
    assert abs(lucks.mean()) < 3 * lucks.std() / len(lucks) ** 0.5
