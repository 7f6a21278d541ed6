from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from boardlab.core.io.model_search import PACKAGED
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.game import replay
from boardlab.scrabble.live import ChallengeRule, LiveGame
from boardlab.scrabble.opponent import fitting, matches, options, people, policy, strengths
from boardlab.scrabble.opponent.levels import Opponents
from boardlab.scrabble.prediction.forecaster import Forecaster


@pytest.fixture(scope="module")
def model():
    return Forecaster.find(model=PACKAGED)


@pytest.fixture(scope="module")
def opponents(model):
    return Opponents(model, model.lists.to_propose(""))


@pytest.fixture(scope="module")
def games(opponents):
    return {points: matches.self_play(opponents.at(points), 12, 0) for points in (300, 420)}


def test_the_policy_was_fitted_to_the_packaged_network(model):
    """After `boardlab promote scrabble`, run scripts/fit_scrabble_opponent.py."""
    assert policy.packaged()["network"] == model.folder.calibration["network"]


def test_every_level_lies_within_the_strengths_that_were_measured():
    scores = [points for _, points in policy.packaged()["points_by_strength"]]
    assert scores == sorted(scores)
    assert scores[0] <= strengths.LEAST_POINTS < strengths.MOST_POINTS <= scores[-1]


def test_a_level_scores_about_what_it_says(games):
    for points, played in games.items():
        assert matches.mean_score(played) == pytest.approx(points, abs=35)


def test_it_plays_only_words_of_the_strict_list(model, games):
    turns = [
        turn for played in games.values() for game in played for turn in replay(game.record(""))
    ]
    formed = {word for turn in turns if turn.play for word in turn.play.words}
    assert len(formed) > 300 and formed <= model.lists.to_propose("").words


def test_it_exchanges_a_hopeless_rack_and_never_a_bingo(opponents):
    racks = ["IIUUVVW"] * 10 + ["AEINRST"] * 10
    positions = [Position(rules.EMPTY, rack, 0) for rack in racks]
    moves = opponents.at(390).choose(positions, np.random.default_rng(0))
    assert [move.move.startswith("-") for move in moves] == [True] * 10 + [False] * 10


def test_it_is_told_nothing_of_the_other_rack_or_the_bag():
    game = LiveGame.dealt(("ann", "bob"), ChallengeRule.VOID, "1")
    other = replace(game, racks=(game.rack, game.bag[:7]), bag=game.bag[7:] + game.racks[1])
    assert matches.position(game) == matches.position(other)


def test_main_words_are_those_that_the_rules_form(model, games):
    engine = options.Describer(model, model.lists.to_propose("")).engine
    board = replay(games[420][0].record(""))[12].board
    plays = engine.raw_plays(board, "?AEINST")[::20]
    found = [bytes(row[row > 0] + 64).decode() for row in options.main_words(board, plays)]
    assert found == [
        rules.play(board, *engine.describe(board, each)[:2]).words[0] for each in plays
    ]


def test_the_fit_recovers_the_weights_that_made_the_choices():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(3000, 4, len(options.FEATURES)))
    own = rng.normal(size=3000)
    weights = rng.normal(scale=0.2, size=(len(options.FEATURES), 2))
    for rows, strength in zip(features, own, strict=True):
        made = rng.choice(4, p=softmax(rows @ (weights @ [1, strength])))
        rows[[0, made]] = rows[[made, 0]]
    cases = fitting.Cases(features, np.zeros((3000, 4)), own)
    fitted = fitting.fit(policy.Policy.from_json(policy.packaged()), cases)
    assert np.abs(fitted.weights - weights).max() < 0.15


def test_every_second_club_player_and_each_tournament_opponent_is_held_out():
    names = ["club a", "club b", "club c", "tournament d", people.COLLECTOR]
    rows = [(name, game, 300 + at) for at, name in enumerate(names) for game in range(8)]
    table = people.players(pd.DataFrame(rows, columns=["player", "game_id", "points"]))
    assert list(table.index[table.held_out]) == ["club b", "tournament d"]


def test_like_me_follows_a_players_scores_as_they_come():
    assert strengths.like([]) > strengths.like([300]) > strengths.like([300] * 30) > 300
    assert strengths.like([600] * 30) == strengths.MOST_POINTS
