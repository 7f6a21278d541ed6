import pytest

from boardlab.scrabble import rules
from boardlab.scrabble.analysis import analyst, draws, win_chance
from boardlab.scrabble.analysis.analyst import Analyst
from tests.scrabble.positions import BY_LEFT, a_position, demo_engine


@pytest.fixture(scope="module")
def search():
    return Analyst(demo_engine(), BY_LEFT)


def close(search, seed, bag):
    """A position whose score is such that the draw may decide it."""
    position = a_position(seed, [bag])
    best = demo_engine().best(*position[:2])
    return position._replace(lead=-round(search.simulator.simulate(position, [best], 1)[0].spread))


def chance_by_full_solves(search, position, move):
    play, racks = position.play(move), draws.other_racks(position)
    won = 0
    for rack, ways in racks.items():
        ending = search.solver.solve(play.board, rack, 10**7)
        assert ending.exact
        won += ways * win_chance.of_final(position.lead + move.points - ending.spread)
    return won / racks.total()


@pytest.mark.parametrize("seed", [0, 50, 150])
def test_one_tile_in_the_bag_is_solved_over_every_bag(search, seed):
    position = close(search, seed, bag=1)
    leading = demo_engine().plays(*position[:2], 3)
    best, *others = search.rank(position, leading[-1], analyst.DEEP)
    played = next(each for each in (best, *others) if each.move == leading[-1])
    assert best.is_exact and played.is_exact
    for each in (best, played):
        assert each.win_chance == chance_by_full_solves(search, position, each.move)
    assert best.win_chance >= max(chance_by_full_solves(search, position, m) for m in leading[:2])


def test_the_other_racks_are_counted_once_for_each_bag():
    one, two = a_position(0, [1]), a_position(0, [2])
    assert (draws.other_racks(one).total(), draws.other_racks(two).total()) == (8, 36)
    known = two.unknown[:3]
    racks = draws.other_racks(two._replace(known=known))
    assert racks.total() == 15 and all(rules.holds(rack, known) for rack in racks)


def test_without_the_nodes_nothing_is_called_proven(search):
    position = close(search, 0, bag=1)
    ranked = search.rank(position, None, analyst.USUAL._replace(one_in_the_bag=0))
    assert not any(each.is_exact for each in ranked)


@pytest.mark.parametrize("seed", [0, 150])
def test_the_plays_that_are_shown_are_solved_though_the_rivals_took_the_budget(seed):
    search = Analyst(demo_engine(), BY_LEFT)
    effort = analyst.USUAL._replace(late=1000, one_in_the_bag=20_000, shown=4)
    leading = search.rank(close(search, seed, bag=1), None, effort)[:2]
    assert all(each.is_exact for each in leading)
    assert leading[0].win_chance == max(each.win_chance for each in leading)
