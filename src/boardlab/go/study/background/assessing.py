"""What the reader says of a group's status, in the form that the pages get it."""

from pathlib import Path

from pydantic import BaseModel

from boardlab.go.encodings.reading.windows import Window
from boardlab.go.formats import columns
from boardlab.go.reader import assessment, playout
from boardlab.go.reader.fate import Group
from boardlab.go.reader.status import Outcome, Status
from boardlab.go.record import Record, sgf_point
from boardlab.go.rules import Colour, Point, points
from boardlab.go.study.background import fights, models

VISITS = 150
"""The visits of the search for each side."""


class GroupStatus(BaseModel):
    outcome: Outcome
    colour: Colour
    point: str
    """The stone that names the group."""
    stones: str
    """The group at the start, as a run of SGF points."""
    takes_first: Colour | None
    """In a ko, the side that captures first."""
    is_sure: bool
    is_proved: bool
    """Whether every line inside the group's wall was read."""


class Ending(BaseModel):
    """Where a line of a problem leads, with best play."""

    status: GroupStatus | None
    is_only_ko: bool
    """Whether that is a ko, where the recorded answer needs none."""


class FirstMove(BaseModel):
    """What comes of one side playing first."""

    side: Colour
    line: list[str]
    """The best play for both sides. It is empty if there is nothing to play for."""
    is_sure: bool
    reason: str
    """The reason that there is no line, if there is none."""
    status: GroupStatus | None


def ending(
    workspace: Path, model: str | None, problem: Record, moves: tuple[Point | None, ...]
) -> Ending:
    status, is_only_ko = playout.ending(fights.of(workspace, model, problem), problem, moves)
    return Ending(status=_described(status), is_only_ko=is_only_ko)


def first_moves(
    workspace: Path, model: str | None, record: Record, group: Group | None, window: Window | None
) -> list[FirstMove]:
    reader = models.reader(workspace, model)
    plays = assessment.for_either_side(reader, record, group, window, VISITS)
    return [
        FirstMove(
            side=side,
            line=list(map(sgf_point, solution.line)),
            is_sure=solution.sure,
            reason=solution.reason,
            status=_described(status),
        )
        for side, (solution, status) in plays.items()
    ]


def _described(status: Status | None) -> GroupStatus | None:
    if status is None:
        return None
    return GroupStatus(
        outcome=status.outcome,
        colour=status.group.colour,
        point=sgf_point(next(points(status.group.stones))),
        stones=columns.run(status.stones),
        takes_first=status.takes_first,
        is_sure=status.is_sure,
        is_proved=status.is_proved,
    )
