"""Positions drawn as text, and random records."""

import random
from contextlib import suppress

from hypothesis import strategies as st

from boardlab.core.io.archives import Member
from boardlab.go.formats import record_files
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import IllegalMove, Position, bits, other


def position(*rows, size=9):
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row.split())}
    return Position(size, *(bits(p for p in marks if marks[p] == side) for side in "XO"))


def read(text):
    (entry,) = record_files.read(
        Member("f.sgf", text if isinstance(text, bytes) else text.encode())
    )
    if isinstance(entry, Exception):
        raise entry
    return entry.record


def random_problem(seed):
    """Legal stones in a corner, on a side or in the centre, with a tree of legal lines."""
    rng = random.Random(seed)
    size = rng.choice([5, 7, 9, 13, 19])
    top, left = rng.randint(0, size - 5), rng.randint(0, size - 5)
    area = [(top + row, left + column) for row in range(5) for column in range(5)]
    start, tree = Position(size), []
    for point, colour in zip(rng.sample(area, rng.randint(2, 12)), "BW" * 6, strict=False):
        with suppress(IllegalMove):
            start = start.play(colour, point)._replace(ko=None)

    def extend(board, colour, parent, depth, right):
        for index, point in enumerate(rng.sample(area, rng.randint(1, 3)) * (depth > 0)):
            with suppress(IllegalMove):
                after = board.play(colour, point)
                tree.append(Move(parent, colour, point, right and not index))
                extend(after, other(colour), len(tree) - 1, depth - 1, right and not index)

    to_play = rng.choice("BW")
    extend(start, to_play, ROOT, 3, True)
    return Record(start, to_play, tuple(tree))


problems = (
    st.integers(0, 10**6).map(random_problem).filter(lambda r: r.start.black and r.start.white)
)


P = "AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da]"
"""Black's `ba` kills, and `aa` fails."""
KO = "(;SZ[9]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])"
SUICIDE = "(;SZ[9]RU[NZ];B[aa];W[ca];B[ee];W[ab];B[ef];W[bb];B[ba];W[gg];B[cc])"
ONE_COLOUR = "(;SZ[9]AW[dd][de]PL[B](;B[aa]C[WRONG])(;B[ed]C[CORRECT]))"


def gib(moves, black="ann (2D)", handicap=0):
    """`moves` are the lines after `INI`."""
    header = [
        f"GAMEBLACKNAME={black}",
        "GAMEWHITENAME=bob(3K)",
        "GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:65,DUM:0",
        "GAMETAG=S0,R0,C2020:06:14:01:26,I:bob",
    ]
    lines = [r"\HS", *(rf"\[{each}\]" for each in header), r"\HE", r"\GS", "2 1 0", "3 0 &4"]
    return "\r\n".join([*lines, f"INI 0 1 {handicap} &4 ", *moves, r"\GE", ""])


def ngf(moves, black="ann         2D*", handicap=0, size=19):
    header = ["Rated game", size, "bob   3K", black, "site", handicap, 0, 6, "20200614 [01:26]", 5]
    return "\r\n".join(map(str, [*header, "White wins by 6.5!", len(moves), *moves, ""]))


RECTANGULAR_SIX = position(". . . O X", ". . . O X", "O O O O X", "X X X X X")
"""Black's B8 kills. B9 only makes a ko, which White takes first."""
