import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves, position
from boardlab.scrabble.engine.engine import Engine, as_array, opening_penalty
from boardlab.scrabble.engine.lexicon import anagrams_of, compile_words
from boardlab.scrabble.formats import gcg, words
from boardlab.scrabble.game import BOT, replay
from boardlab.scrabble.selfplay.games import self_play
from boardlab.scrabble.slips import misscored
from tests.scrabble import known, naive
from tests.scrabble.positions import SHORT, WORDS, a_turn, demo_engine, seeds


@pytest.fixture(scope="module")
def engine():
    return demo_engine()


@settings(max_examples=12)
@given(seeds, st.sampled_from(["", "?"]))
def test_the_plays_are_those_of_a_naive_generator(engine, seed, blank):
    board, rack = a_turn(seed)
    rack = rack.replace("?", "")[: 4 - 3 * len(blank)] + blank
    ours = [rules.play(board, move.location, move.move).board for move in engine.plays(board, rack)]
    assert sorted(ours) == sorted(naive.plays(board, rack, WORDS))


@given(seeds)
def test_points_equity_and_the_common_flag_are_right(engine, seed):
    board, rack = a_turn(seed)
    moves, worths = engine.plays(board, rack), engine.worths(board, rack)
    for move in moves[:10] + moves[10 :: 1 + len(moves) // 10]:
        play = rules.play(board, move.location, move.move)
        assert move.points == play.points == naive.score(board, play.board)
        assert set(play.words) <= WORDS and move.common == (set(play.words) <= SHORT)
        worth = worths["".join(sorted(play.tiles))] - opening_penalty(board, play.board)
        assert move.equity == pytest.approx(play.points + worth)


@given(seeds)
def test_the_pruned_search_finds_the_best_of_all_plays(engine, seed):
    for board, rack in self_play(engine, seed):
        best, every = engine.best(board, rack), engine.raw_plays(board, rack)
        assert (best.equity if best else None) == (every[0]["equity"] if len(every) else None)
        equals = every[every["equity"] == every["equity"][:1]]
        assert not best or best in [engine.describe(board, move) for move in equals]


@settings(max_examples=10)
@given(seeds)
def test_placing_a_move_gives_the_board_that_a_survey_does(engine, seed):
    edges, (placed, surveyed) = engine.lexicon.edges, np.zeros((2, 30, 17), position.SQUARE)
    for board, rack in self_play(engine, seed):
        for move in engine.raw_plays(board, rack)[seed % 5 :][:1]:
            position.survey(edges, as_array(board), placed)
            before, changed = placed.copy(), position.place(edges, placed, move)
            after = rules.play(board, *engine.describe(board, move)[:2]).board
            position.survey(edges, as_array(after), surveyed)
            assert np.array_equal(placed, surveyed)
            assert all(changed >> line & 1 for line in np.flatnonzero((before != placed).any(1)))


def test_with_an_empty_bag_the_racks_count_and_leaves_do_not(engine):
    board, rack = next(turn for turn in self_play(engine, 1) if not rules.bag_size(turn[0]))
    unplayed, worths = "".join(rules.unplayed(board).elements()), engine.worths(board, rack)
    assert worths["".join(sorted(rack))] == 2 * (rules.value(unplayed) - rules.value(rack))
    assert worths[rack[0]] == -10 - 2 * rules.value(rack[1:])
    assert engine.exchanges(board, rack) == []


def test_the_write_ups_games_score_as_recorded():
    assert [misscored(replay(game)) for game in known.games()] == [[], [], []]


def test_real_leave_values(mirrored):
    table = leaves.read_path(mirrored("english.klv"))
    values = [
        table[leaves.rank(np.array(tiles), len(tiles))] for tiles in ([0], [0, 0], [19], [17])
    ]
    assert values == [25.19921875, 38.89453125, 7.77734375, -7.26171875]


def test_betterbots_rule_is_exact_on_its_38_known_plays(mirrored):
    lexicon = compile_words(words.read_path(mirrored("cel.txt")))
    bot = Engine(lexicon, leaves.read_path(mirrored("english.klv")))
    turns = [t for game in known.games() for t in replay(game) if t.event.nickname == BOT]
    assert len(turns) == 38
    assert [bot.best(t.board, t.event.rack).points for t in turns] == [
        t.event.points for t in turns
    ]


@pytest.mark.parametrize("source", ["quackle.json", "25d830*.gz"])
def test_every_real_play_of_listed_words_is_generated(mirrored, source):
    listed = words.read_path(mirrored("word.list")) | words.read_path(mirrored("cel.txt"))
    engine = Engine(compile_words(listed), leaves.read_path(mirrored("english.klv")))
    checked = 0
    for game in gcg.read_path(mirrored(source)):
        try:
            turns = [] if isinstance(game, BadRecord) else replay(game)
        except BadRecord:
            continue
        for _, board, *_, play in turns:
            if play and listed >= set(play.words):
                moves = engine.raw_plays(board, play.tiles)
                alike = moves[
                    (moves["points"] == play.points) & (moves["count"] == len(play.tiles))
                ]
                described = (engine.describe(board, move) for move in alike)
                assert any(rules.play(board, *move[:2]).board == play.board for move in described)
                checked += 1
    assert checked > 25_000


def test_a_words_anagrams_are_those_of_the_list_with_its_letters():
    rng = random.Random(0)
    listed = {"".join(rng.choices("AEST", k=rng.choice([2, 3, 4, 5, 15]))) for _ in range(400)}
    compiled = compile_words(listed)
    for word in [*listed, "ZA"]:
        expected = sorted(each for each in listed if sorted(each) == sorted(word))
        assert anagrams_of(compiled, word) == expected
