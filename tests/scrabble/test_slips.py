"""A scorer's slip, and a game on another board."""

import pytest

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import rules, slips
from boardlab.scrabble.game import replay
from tests.scrabble import gcg_text
from tests.workspaces import DEMO


def sample(points):
    """The sample game, with each play's points given by a function of its turn."""
    game = gcg_text.parse("sample", (DEMO["scrabble"] / "sample.gcg").read_text())
    game.totals = {}
    game.events = [t.event._replace(points=points(t)) if t.play else t.event for t in replay(game)]
    return game, replay(game)


@pytest.mark.parametrize("swap", [("dt", "td"), ("d", "t"), ("t", "d")])
def test_a_board_with_other_letter_squares_is_refused(swap):
    premiums = rules.PREMIUMS.translate(str.maketrans(*swap))
    game, turns = sample(lambda t: rules.play(t.board, *t.event[2:4], premiums).points)
    with pytest.raises(BadRecord, match="standard board"):
        slips.require_standard_board(game, turns)


def test_two_swapped_squares_are_enough():
    premiums = list(rules.PREMIUMS)
    for at in (rules.LOCATIONS[name][0] for name in ("10J", "9I")):
        premiums[at] = {"d": "t", "t": "d"}[premiums[at]]
    game, turns = sample(lambda t: rules.play(t.board, *t.event[2:4], premiums).points)
    with pytest.raises(BadRecord, match="changed places"):
        slips.require_standard_board(game, turns)


def test_slips_in_the_adding_are_kept_and_named():
    game, turns = sample(lambda t: t.event.points + 10 * (t.event.move in ("SELF", "EQUITY")))
    slips.require_standard_board(game, turns)
    assert [slip.text for slip in slips.of_game(game, turns)] == [
        "K8 SELF is recorded as 34 points but scores 24",
        "2B EQUITY is recorded as 55 points but scores 45",
    ]
