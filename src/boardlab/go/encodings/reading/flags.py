"""A position, as the point flags of a window on it."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.formats import point_flags as flag
from boardlab.go.ladders import Chase
from boardlab.go.rules import chains, grow, other

_VALUES = (1 << np.arange(flag.FLAGS, dtype=np.int16))[:, None, None]


def encode(view: View, window: Window) -> Array:
    """Liberties and ladders are read on the whole board."""
    position = view.position
    area = window.area
    sets = [0] * flag.FLAGS
    mine = position.stones(view.mover)
    theirs = position.stones(other(view.mover))
    empty = position.empty
    for own, rivals in ((mine, theirs), (theirs, mine)):
        for group in chains(own, area):
            liberties = (grow(group) & empty).bit_count()
            if 1 <= liberties <= 3:
                sets[flag.ONE_LIBERTY + liberties - 1] |= group
            if liberties == 1 and Chase().is_caught(group, own, rivals, empty):
                sets[flag.LADDERED] |= group
            elif liberties == 2:
                ataris = Chase().ataris(group, own, rivals, empty, every=own == theirs)
                sets[flag.LADDERED] |= group if ataris else 0
                sets[flag.LADDER_MOVE] |= ataris if own == theirs else 0
    sets[flag.INSIDE] = area
    sets[flag.MINE] = mine
    sets[flag.THEIRS] = theirs
    sets[flag.KO] = position.ko[1] if position.ko and position.ko[0] == view.mover else 0
    sets[flag.LAST_MOVE] = view.last
    sets[flag.CUT_EDGE] = window.cut_edge
    return (unpack(sets, position.size)[:, *window.slices] * _VALUES).sum(0, dtype=np.int16)
