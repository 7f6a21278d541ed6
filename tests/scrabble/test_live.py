import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from boardlab.scrabble import rules, slips
from boardlab.scrabble.formats import gcg, gcg_writer
from boardlab.scrabble.game import is_finished, replay
from boardlab.scrabble.live import ChallengeRule, LiveGame
from tests.scrabble.self_play import greedy

# These are the patterns of events in Macondo's gcgio/gcg.go.
MACONDO = re.compile(
    r">\S+:\s+(\S+\s+\w+\s+\S+\s+\+\d+|\S+\s+--\s+-\d+|\S+\s+-\S*\s+\+0|\S*\s+\(challenge\)\s+\+\d+"
    r")\s+\d+|>\S+:\s+(\(\S+\)\s+\+\d+|\S+\s+\(\S+\)\s+-\d+)\s+-?\d+"
)


def game_with(rule, racks=("ACDEQST", "AEINRST"), bag="ABCDEFGHIJ"):
    return LiveGame(("ann", "bob"), ChallengeRule(rule), "seed", bag, racks)


def scores(game):
    return game.score(0), game.score(1)


def random_game(seed):
    """Yields each state of a game that has every kind of event, whatever its words."""
    rng = random.Random(seed)
    game = LiveGame.dealt(("ann", "bob"), rng.choice(list(ChallengeRule)), str(seed))
    idleness = rng.choice([0.1, 0.1, 0.6])
    while not game.is_over:
        if game.words_to_challenge and rng.random() < 0.3:
            game = game.challenged(is_phony=rng.random() < 0.5)
        elif game.awaits_acceptance:
            game = game.accepted()
        elif rng.random() < idleness:
            tiles = rng.sample(game.rack, rng.randrange(8)) if len(game.bag) >= 7 else []
            game = game.moved("", "-" + "".join(tiles))
        else:
            game = game.moved(*greedy(game.board, game.rack)[:2])
        yield game


def test_a_play_scores_draws_and_passes_the_turn():
    game = game_with("void").moved("8G", "CAT")
    assert (scores(game), game.racks[0], game.bag, game.on_turn) == (
        (10, 0),
        "ABCDEQS",
        "DEFGHIJ",
        1,
    )


@pytest.mark.parametrize(
    ("location", "move", "cause"),
    [("8G", "ZAT", "lacks Z"), ("1A", "CAT", "centre"), ("", "-Q", "seven tiles in the bag")],
)
def test_an_illegal_move_names_its_cause(location, move, cause):
    with pytest.raises(rules.IllegalPlay, match=cause):
        game_with("void", bag="ABC").moved(location, move)


def test_an_exchange_never_draws_its_own_tiles_back():
    game = game_with("void", bag="EEEEEEE").moved("", "-QC")
    assert (game.racks[0], sorted(game.bag)) == ("ADEEEST", sorted("CEEEEEQ"))


def test_a_phony_comes_off_and_its_player_loses_the_turn():
    before = game_with("double")
    game = before.moved("8G", "QAD").challenged(is_phony=True)
    assert (game.board, game.racks, scores(game)) == (rules.EMPTY, before.racks, (0, 0))
    assert (game.on_turn, game.scoreless, game.words_to_challenge) == (1, 1, [])


@pytest.mark.parametrize(
    ("rule", "score", "on_turn"),
    [("free", 10, 1), ("five-point", 15, 1), ("ten-point", 20, 1), ("double", 10, 0)],
)
def test_a_wrong_challenge_costs_what_the_rule_says(rule, score, on_turn):
    game = game_with(rule).moved("8G", "CAT").challenged(is_phony=False)
    assert (scores(game), game.on_turn) == ((score, 0), on_turn)
    with pytest.raises(rules.IllegalPlay, match="no play to challenge"):
        game.challenged(is_phony=False)


def test_a_play_out_ends_the_game_once_it_is_accepted():
    last = game_with("double", ("ACT", "QZ"), "")
    out = last.moved("8G", "CAT")
    with pytest.raises(rules.IllegalPlay, match="accept it or challenge it"):
        out.moved("", "-")
    assert scores(out.accepted()) == scores(out.challenged(is_phony=False)) == (50, 0)
    assert not out.challenged(is_phony=True).is_over
    assert replace(last, rule=ChallengeRule.VOID).moved("8G", "CAT").is_over


def test_six_scoreless_turns_cost_each_player_their_rack():
    game = game_with("void")
    for _ in range(6):
        game = game.moved("", "-")
    assert (game.is_over, scores(game)) == (True, (-19, -7))


def test_a_seed_always_deals_the_same_tiles():
    """Stored games keep only their seed, so this may never change."""
    game = LiveGame.dealt(("ann", "bob"), ChallengeRule.VOID, "1").moved("", "-")
    assert (game.racks, game.moved("", "-" + game.rack[:2]).bag[:7]) == (
        ("?DEFGJT", "BEEIMOU"),
        "AETITVG",
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_game_keeps_its_tiles_and_reads_back_from_gcg(seed):
    for game in random_game(seed):
        assert Counter(game.bag + "".join(game.racks)) == rules.unplayed(game.board)
    text = gcg_writer.text(game.record("game"))
    assert all(MACONDO.fullmatch(line) for line in text.splitlines() if line[0] == ">"), text
    read = gcg.of_text("game", text).parse()
    turns = replay(read)
    assert [event[:-1] for event in read.events] == [event[:-1] for event in game.events]
    assert is_finished(turns) and not slips.of_game(read, turns)
    assert all(turn.rack_known for turn in turns if turn.event.is_choice)
