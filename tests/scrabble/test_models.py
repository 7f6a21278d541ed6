from dataclasses import replace
from functools import partialmethod

import numpy as np
import pandas as pd
import pytest
import torch
from statsmodels.regression.mixed_linear_model import MixedLM

from boardlab.core.base.layout import Layout
from boardlab.scrabble import rules
from boardlab.scrabble.encodings import writeup
from boardlab.scrabble.encodings.choices import encoding
from boardlab.scrabble.formats import competition, turns_table
from boardlab.scrabble.formats.lists import Lists, WordList
from boardlab.scrabble.formats.play_features import Feature
from boardlab.scrabble.game import BOT, PASS, PLAY, replay
from boardlab.scrabble.models.board_cnn import BoardCNN, Planes
from boardlab.scrabble.prediction import adjustments, player_effects
from tests.scrabble import gcg_text
from tests.workspaces import DEMO


@pytest.fixture(scope="module")
def lists(built):
    return Lists.of_run(Layout("scrabble", built.path))


def frame(games, splits):
    numbered = enumerate(zip(games, splits, strict=True))
    return turns_table.frame(
        r for n, (g, s) in numbered for r in turns_table.rows(n, g, replay(g), "club", s)
    )


def test_the_planes_are_the_write_ups():
    board = rules.play(rules.EMPTY, "8G", "Qi").board
    (planes,) = Planes()(torch.tensor([list(board)], dtype=torch.uint8))

    def at(row, column):
        return {plane: int(v) for plane, v in enumerate(planes[:, row, column]) if v}

    assert (at(7, 6), at(7, 7)) == ({16: 1, 27: 1, 28: 10}, {8: 1, 26: 1, 27: 1})
    assert (at(0, 0), at(1, 5), at(0, 1)) == ({30: 3}, {29: 3}, {})
    shapes = [tuple(w.shape) for w in BoardCNN(16, 128).parameters() if w.ndim > 1]
    assert shapes == [(16, 31, 3, 3), (67, 67), (128, 643), (1, 128)]


@pytest.mark.parametrize("turn", [0, 7, 14, 21])
def test_no_feature_sees_the_move_later_turns_the_other_rack_or_the_final_scores(lists, turn):
    source = competition.read_path(DEMO["scrabble"] / "competition.zip")
    *train, game = [game for _, (_, _, game) in zip(range(9), source, strict=False)]
    while game.events[turn].turn_type != PLAY:
        turn += 1
    now = game.events[turn]
    earlier = [
        e if e.nickname == now.nickname else e._replace(rack="QUVVWWZ") for e in game.events[:turn]
    ]
    passed = now._replace(location="", move="-", points=0, turn_type=PASS)
    changed = replace(game, events=[*earlier, passed, passed._replace(points=999)])
    row = sum(len(each.events) for each in train) + turn
    tables = [frame([*train, each], ["train"] * 8 + ["test"]) for each in (game, changed)]
    assert tables[0].points[row] != tables[1].points[row]
    for encode, option in ((encoding.encode, 2), (writeup.encode, 0.0)):
        (before, _), (after, _) = (encode(each, lists, option) for each in tables)
        for name in before.keys() - {"bingo", "chosen"}:  # which are targets
            assert np.array_equal(before[name][row], after[name][row]), name
        assert any(before[name][row].any() for name in before)


def test_a_training_games_words_are_not_learned_from_itself_and_a_phony_is_not_offered(lists):
    games = [">a: QQVVAXZ 8G AX +18", ">a: QQVVXXZ 8G XVZ +44", ">b: QQVVAXZ - +0"]
    table = frame([gcg_text.parse("a", text) for text in games], ["train", "train", "test"])
    words = WordList(DEMO["scrabble"] / "common.txt.gz", is_open=True)
    arrays, memory = encoding.encode(table, lists, 2)
    plays = arrays["candidates"][:, :, Feature.PLAYS_BY_AMATEURS].max(1)
    assert (plays > 0).tolist() == [False, False, True]
    assert not encoding.encode_new(table, lists, memory, words)["candidates"][1].any()


def test_a_words_beginning_and_ending_are_counted_in_compiled_code(lists):
    """RETAINS shares its first three letters with RETIRED, and its last three with COUSINS."""
    games = [">a: DEEIRRT 8G RETIRED +68", ">a: CINOSSU 8G COUSINS +70", ">b: AEINRST - +0"]
    table = frame([gcg_text.parse("a", text) for text in games], ["train", "train", "test"])
    _, memory = encoding.encode(table, lists, 2)
    counted = {}
    for word in ("RETAINS", "NASTIER"):
        words = WordList(DEMO["scrabble"] / "common.txt.gz")
        only = words.without(words.words - {word})
        best = encoding.encode_new(table, lists, memory, only)["candidates"][2, 0]
        counted[word] = [best[Feature.PLAYS_OF_BEGINNING], best[Feature.PLAYS_OF_ENDING]]
    assert counted == {"RETAINS": [round(24 * np.log(2))] * 2, "NASTIER": [0, 0]}


def test_player_effects_are_recovered_and_an_unknown_player_has_none():
    rng = np.random.default_rng(0)
    player, xpoints = rng.integers(20, size=4000), rng.uniform(10, 60, 4000)
    truth = np.linspace(-5, 5, 20)
    fitted = player_effects.fit(
        0.9 * xpoints + truth[player] + rng.normal(0, 4, 4000), xpoints, player.astype(str)
    )
    assert fitted["slope"] == pytest.approx(0.9, abs=0.02)
    expected = player_effects.apply(fitted, np.array([10.0, 10.0]), pd.Series(["19", "stranger"]))
    assert expected == pytest.approx([14, 9], abs=0.8)


def test_one_player_falls_back_to_a_slope_and_says_so(capsys):
    fitted = player_effects.fit(np.array([2, 4.0]), np.array([1, 2.0]), np.array(["a", "a"]))
    assert (fitted["slope"], fitted["players"]) == (2, {})
    assert "only one player" in capsys.readouterr().err


def test_a_mixed_model_that_does_not_converge_falls_back_and_says_so(monkeypatch, capsys):
    monkeypatch.setattr(MixedLM, "fit", partialmethod(MixedLM.fit, maxiter=1))
    rng = np.random.default_rng(0)
    player, xpoints = rng.integers(20, size=400), rng.uniform(10, 60, 400)
    points = 2 * xpoints + rng.normal(0, 9, 20)[player] + rng.normal(0, 1, 400)
    fitted = player_effects.fit(points, xpoints, player.astype(str))
    assert fitted["players"] == {} and fitted["slope"] == pytest.approx(2, abs=0.2)
    assert "did not converge" in capsys.readouterr().err


def test_challenges_and_abandoned_games_are_detected(lists):
    lines = [
        *(">a: ABCDEFG 8G CAB +14", ">a: DEFGHIJ (challenge) +5"),
        *(">b: AEIORST G8 .TS +6", ">b: AEIORST -- -6"),
        *[">a: DEFGHIJ - +0", ">b: AEIORST -A +0"] * 3,
    ]
    turns = frame([gcg_text.parse("a", "\n".join(lines))], ["test"])
    ruled = adjustments.administrative(turns, lists, bonus=2.5)
    assert pd.Series(ruled).dropna().to_dict() == {1: 2.5, 3: -6}
    assert np.flatnonzero(adjustments.abandoned(turns, 2)).tolist() == [8]


def test_the_submission_answers_each_asked_game_from_the_refit_of_the_better_model(built):
    turns = pd.read_parquet(built / "data/scrabble/clean/turns.parquet")
    assert turns.groupby("game_id").split.nunique().max() == 1
    answers = pd.read_csv(built / "outputs/scrabble/submission.csv")
    assert answers.game_id.tolist() == turns.game_id[turns.turn_type == "Hidden"].tolist() != []
    metrics = built.metrics("scrabble")
    assert metrics["best"]["validation"]["rmse"] < metrics["reference"]["validation"]["rmse"]
    models = ("reference", "rack_only", "hgb", "best", "blend")
    winner = min(models, key=lambda model: metrics[model]["validation"]["rmse"])
    predictions = pd.read_parquet(built / f"outputs/scrabble/predictions/{winner}.parquet")
    asked = predictions[predictions.split == "asked"]
    assert answers.points.tolist() == pytest.approx(asked.expected.tolist(), abs=1e-3)
    assert (asked.nickname == BOT).any() and metrics["best"]["bot_hit_rate"] > 0.95
    refit = np.load(built / "data/scrabble/tensors/best/rows/refit.npy")
    given = turns.iloc[refit]
    assert given.turn_number[given.split == "asked"].max() == 19
