"""The fights that a worker process read last.

A player's next move, or next try, leads mostly to positions that the last search has seen. A fight
remembers what the network made of those, so the search grows its tree again without asking.
"""

from functools import lru_cache
from pathlib import Path

from boardlab.go.reader import playout
from boardlab.go.reader.fight import TOO_LARGE, FightReader
from boardlab.go.record import Record
from boardlab.go.study.background import models

KEPT = 8
MOST_POSITIONS = 5_000
"""Once a fight remembers more than this, which takes about 12 MB, all are forgotten."""


@lru_cache(KEPT)
def _kept(workspace: Path, model: str | None, problem: Record) -> FightReader:
    return playout.fight_of(models.reader(workspace, model), problem)


def of(workspace: Path, model: str | None, problem: Record) -> FightReader:
    fight = _kept(workspace, model, problem)
    if fight.refusal == TOO_LARGE or fight.evaluate.remembered <= MOST_POSITIONS:
        return fight
    _kept.cache_clear()
    return _kept(workspace, model, problem)
