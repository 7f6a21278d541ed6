from math import comb

import numpy as np
import pytest

from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.selfplay import racks


def worth(table, leave):
    tiles = np.array(sorted(rules.TILES.index(tile) for tile in leave))
    return table[leaves.rank(tiles, len(tiles))]


def test_a_leaves_value_is_the_mean_over_what_it_may_draw():
    """Let a rack be worth its blanks. A leave of one E then draws six from 99, with two blanks."""
    by_size = racks.every_rack()
    assert racks.ways_to_draw(by_size[-1]).sum() == comb(100, 7)
    table = racks.expected(by_size, (by_size[-1] == 0).sum(1).astype(float))
    assert worth(table, "E") == pytest.approx(6 * 2 / 99)
    assert worth(table, "?QZ") == pytest.approx(1 + 4 / 97)


def test_self_play_learns_what_players_know_and_the_model_holds_those_values(built):
    table = leaves.read_path(built / "models/scrabble/best/resources/leaves")
    assert np.array_equal(table, leaves.read_path(built / "data/scrabble/leaves"))
    assert worth(table, "?") > worth(table, "S") > 0 > worth(table, "V") > worth(table, "VV")
    assert worth(table, "AEINRS") > worth(table, "AEIIOU") + 20
