"""A trained reader: it answers a problem, judges a move, and says how sure it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import model_search
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.formats.problems import HIGHEST
from boardlab.go.reader import evidence, looks
from boardlab.go.reader.fight import NO_FIGHT, TOO_LARGE, FightReader
from boardlab.go.reader.proofs import exact
from boardlab.go.reader.search import Search
from boardlab.go.record import Record
from boardlab.go.rules import Point

NAME = "reader"
VISITS = 400
"""A search has this many by default, or more if the reader is calibrated for more."""
MOST_VISITS = 20_000
SURE_ANSWER = 0.9
PLAIN = 0.6
LONGEST_LINE = 15


@dataclass(frozen=True)
class Solution:
    move: Point | None
    line: tuple[Point | None, ...] = ()
    """The best play for both sides, from `move` on."""
    chance: float = 0.0
    """The chance that a book would mark `move` as right."""
    reason: str = ""
    """The reason that there is no move, if there is none."""
    is_ko: bool = False

    @property
    def sure(self) -> bool:
        return self.chance >= SURE_ANSWER


@dataclass(frozen=True)
class Verdict:
    works: bool
    sure: bool
    chance: float
    """The chance that the move works."""
    reply: Point | None
    line: tuple[Point | None, ...]
    """The best play for both sides, from `reply` on."""
    settled: bool
    """Whether the result would stand even if the loser had a free move."""
    is_ko: bool


class Reader:
    """Each call runs on one core and keeps nothing, so threads may share a reader."""

    def __init__(self, folder: ModelFolder, fitted: dict[str, Any] | None = None) -> None:
        """`fitted` stands in for the calibration, while that is being made."""
        self.folder = folder
        self.network = folder.network(threads=1)
        if fitted is None and not is_reader(folder):
            raise BoardlabError(f"the Go model {folder.name} is not a reader")
        self.fitted: dict[str, Any] = folder.calibration["reading"] if fitted is None else fitted
        self.knows_ownership: bool = self.fitted["knows_ownership"]
        """Whether it learned who owns each point, which takes a pretrained network to teach."""

    @property
    def visits(self) -> int:
        return max(VISITS, *map(int, self.fitted["answer"]))

    @classmethod
    def find(cls, workspace: Path | str = ".", model: str | None = None) -> Self:
        return cls(model_search.find("go", Path(workspace), model, [NAME], is_reader))

    @classmethod
    def beside(cls, workspace: Path, model: str | None) -> Self:
        """Return the named model if it is a reader, and else the one that would read by default."""
        if model and is_reader(named := model_search.find("go", workspace, model, [NAME])):
            return cls(named)
        return cls.find(workspace)

    def fight(self, record: Record, window: Window | None = None) -> FightReader:
        return FightReader(
            self.network, self.knows_ownership, View(record.start, record.to_play), window
        )

    def solve(
        self, record: Record, visits: int | None = None, window: Window | None = None
    ) -> Solution:
        """Answer a problem from its starting position alone."""
        return self.answer(self.fight(record, window), visits)

    def answer(self, fight: FightReader, visits: int | None = None) -> Solution:
        visits = checked(visits, self.visits)
        if fight.refusal:
            return Solution(None, reason=fight.refusal)
        if proof := fight.proof:
            line = _proved_line(fight, proof, fight.state)
            is_ko = proof.result(fight.state, fight.solver) == exact.KO
            return Solution(line[0], line, self.fitted["proved"], is_ko=is_ko)
        return self.conclude(fight, fight.search().run(visits))

    def conclude(self, fight: FightReader, search: Search) -> Solution:
        line, is_ko = search.best_line()
        if not line:
            return Solution(None, reason=NO_FIGHT)
        nearest = min(self.fitted["answer"], key=lambda v: abs(math.log(int(v) / search.budget)))
        inputs = np.array(evidence.for_answer(fight, search))
        chance = float(logistic.chances(inputs, self.fitted["answer"][nearest]))
        return Solution(line[0], line[:LONGEST_LINE], chance, is_ko=is_ko)

    def judge(
        self, fight: FightReader, played: Sequence[Point | None], visits: int | None = None
    ) -> Verdict:
        """Say whether the solver still succeeds after `played`, which ends with its move."""
        visits = checked(visits, self.visits)
        views = fight.views(played)
        if len(played) % 2 == 0:
            raise BoardlabError("the last move to judge must be the solver's")
        if fight.refusal == TOO_LARGE:
            raise BoardlabError(TOO_LARGE)
        if (proof := fight.proof) and (state := proof.follow(fight.state, played)):
            return self._proved(fight, proof, state, views[-1])
        at_move = looks.Looks(fight, played)
        chance = looks.chance(at_move.evidence(visits), self.fitted["verdict"])
        works = chance >= 0.5
        sure = max(chance, 1 - chance) >= self.fitted["sure"] and not fight.refusal
        line, is_ko = at_move.reply.best_line() if works else at_move.refutation(visits)
        settled = not line or _is_settled(fight, views[-1], line[0], works)
        return Verdict(
            works, sure, chance, line[0] if line else None, line[:LONGEST_LINE], settled, is_ko
        )

    def grade(self, fight: FightReader, record: Record) -> int:
        """Return an estimate of the rank that the problem suits."""
        rank = np.dot([1, *evidence.for_grade(fight, record)], self.fitted["grade"])
        return int(np.clip(round(rank), 0, HIGHEST))

    def _proved(
        self, fight: FightReader, proof: exact.Proof, state: exact.State, view: View
    ) -> Verdict:
        result = proof.result(state, fight.solver)
        works = result >= proof.result(fight.state, fight.solver)
        line = _proved_line(fight, proof, state, view)
        chance = self.fitted["proved"] if works else 1 - self.fitted["proved"]
        settled = result == exact.KO or proof.is_settled(state)
        return Verdict(
            works, True, chance, line[0] if line else None, line, settled, result == exact.KO
        )


def is_reader(folder: ModelFolder) -> bool:
    return "reading" in folder.calibration


def checked(visits: int | None, default: int = VISITS) -> int:
    if visits is not None and not 1 <= visits <= MOST_VISITS:
        raise BoardlabError(f"visits is {visits}, but it may be from 1 to {MOST_VISITS:,}")
    return visits or default


def _proved_line(
    fight: FightReader, proof: exact.Proof, state: exact.State, view: View | None = None
) -> tuple[Point | None, ...]:
    """Return the proved line, up to where the loser has no threat left or a ko begins."""
    line: list[Point | None] = []
    view = view or fight.view
    while len(line) < LONGEST_LINE and (moves := proof.forcing(state)):
        legal = [point for point in moves if view.position.allows(view.mover, point)]
        if not legal:
            break
        line.append(point := fight.likeliest(view, legal))
        state = proof.moves[state][point]
        view = after(view, point)
        if view.position.ko:
            break
    return tuple(line)


def _is_settled(fight: FightReader, view: View, reply: Point | None, works: bool) -> bool:
    """The loser plays its best move, the winner passes, and the loser is still plainly lost."""
    view = after(view, reply)
    if not works:
        view = after(view, fight.search(view).run(1).root.ranked()[0].move)
    value = fight.stakes.value(fight.evaluate(after(view, None)), is_solvers=not works)
    return (value if works else -value) > PLAIN
