"""Which group is at stake, and when its fate is plain."""

import numpy as np
import pytest

from boardlab.go.encodings.views import View
from boardlab.go.formats.point_flags import MINE, THEIRS
from boardlab.go.reader import playout
from boardlab.go.reader.fate import Group, Referee, named_group
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Move, Record, from_sgf_point
from boardlab.go.rules import bit
from tests.go.boards import position

THREE = position(". . . O X", "O O O O X", "X X X X X")


@pytest.mark.parametrize(
    ("prompt", "group"),
    [
        ("Black to play and kill the group at D9.", Group("W", THREE.white)),
        ("Kill the group at A9.", None),
        ("Kill the group at T30.", None),
        ("Save the group at E9, or kill the group at D9.", None),
    ],
)
def test_the_text_may_name_the_group(prompt, group):
    assert named_group(Record(THREE, "B", prompt=prompt)) == group


@pytest.mark.parametrize(
    ("played", "outcome", "works"),
    [("ba", "dead", True), ("aa", "lives", False), ("aa ba ii", "lives", False)],
)
def test_a_fate_comes_with_the_verdict_and_agrees_with_it(built, played, outcome, works):
    moves = list(map(from_sgf_point, played.split()))
    reader, record = Reader.find(built.path, "reader"), Record(THREE, "B")
    verdict, fate = playout.respond(reader, playout.fight_of(reader, record), record, moves)
    assert (fate.outcome, fate.favours("B"), verdict.works) == (outcome, works, works)


def test_a_group_with_two_eyes_overrules_a_search_that_says_otherwise(built):
    """Its wall has a gap, so nothing is proved. This calibration is sure that every move works."""
    reader = Reader.find(built.path, "reader")
    reader = Reader(reader.folder, reader.fitted | {"verdict": [20] + 8 * [0], "sure": 0.9})
    board = position(". . . O .", "O O O O .", "X X X . .")
    record = Record(board, "B", prompt="Kill the group at D9.")
    fight = playout.fight_of(reader, record)
    verdict, fate = playout.respond(reader, fight, record, [(5, 5), (0, 1), (6, 6)])
    assert (fate.outcome, verdict.works, verdict.sure) == ("lives", False, False)


class Ownership:
    """In the network's place: a stone owns its point, and the side with more stones the rest."""

    def run(self, inputs, names):
        mine, theirs = (inputs["flags"] >> flag & 1 for flag in (MINE, THEIRS))
        mine, theirs = mine.astype(float), theirs.astype(float)
        empty = (1 - mine - theirs) * np.sign(mine.sum() - theirs.sum())
        return -1e4 * (mine + theirs).reshape(1, -1), np.zeros(1), 9.0 * (mine - theirs + empty)


def test_the_group_at_stake_is_the_one_that_the_recorded_answer_takes():
    board = position("O O X . O", ". X X X .", "X X X X X", "X X X X X", size=13)
    record = Record(board, "B", (Move(-1, "B", (1, 0), True),))
    fight = FightReader(Ownership(), True, View(board, "B"))
    referee = Referee(fight, record)
    assert referee.group == Group("W", bit((0, 0)) | bit((0, 1)))
    assert referee.fate([(1, 0)]).outcome == "captured"
