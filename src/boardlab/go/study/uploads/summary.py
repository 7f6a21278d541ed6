"""What an import did."""

from collections import defaultdict

from pydantic import BaseModel

from boardlab.core.base.errors import BadRecord
from boardlab.go.study.uploads.contents import Contents
from boardlab.go.study.uploads.folders import OTHER_FILE

EXAMPLES = 20
"""How many of the files that were skipped for one cause are named."""
LONGEST_MESSAGE = 700

REMOVED = "removed, being in none of the new files"
OVERWRITTEN = "given another answer, or other comments"
TWO_ANSWERS = "two files give one position with different answers or comments"
KEPT = "the file marks no answer, so the book keeps the one that it had"


class Skipped(BaseModel):
    cause: str
    count: int
    examples: list[str]


class Summary(BaseModel):
    added: int = 0
    replaced: int = 0
    """The number of problems that were known with another answer."""
    duplicates: int = 0
    removed: int = 0
    """The number of problems that a replaced book no longer has."""
    games: int = 0
    """The number of games that were offered to My games."""
    books: list[str] = []
    skipped: list[Skipped] = []
    warnings: list[Skipped] = []
    """The warnings about what was taken all the same."""
    losses: list[Skipped] = []
    """Every problem and answer that the books held before, and hold no longer."""
    guesses: dict[str, int] = {}
    """How many answers are guesses, by the reader's opinion of them."""

    @classmethod
    def of(cls, contents: Contents) -> "Summary":
        """Return the summary as it stands before the problems are put in their books."""
        skipped = _by_cause(contents.skipped)
        warnings = _by_cause(contents.warnings)
        return cls(games=len(contents.games), skipped=skipped, warnings=warnings)

    def warn(self, cause: str, message: str) -> None:
        _add(self.warnings, cause, message)

    def lose(self, cause: str, name: str) -> None:
        _add(self.losses, cause, name)

    def unreadable(self) -> list[Skipped]:
        """Return what was skipped though it may have been a problem."""
        return [each for each in self.skipped if each.cause != OTHER_FILE]


def _add(groups: list[Skipped], cause: str, message: str) -> None:
    group = next((each for each in groups if each.cause == cause), None)
    if group is None:
        groups.append(group := Skipped(cause=cause, count=0, examples=[]))
    group.count += 1
    group.examples.append(message)


def _by_cause(faults: list[BadRecord]) -> list[Skipped]:
    causes = defaultdict(list)
    for fault in faults:
        causes[fault.reason].append(str(fault)[:LONGEST_MESSAGE])
    return [
        Skipped(cause=cause, count=len(messages), examples=messages[:EXAMPLES])
        for cause, messages in sorted(causes.items(), key=lambda item: -len(item[1]))
    ]
