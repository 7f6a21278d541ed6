"""What an import did."""

from collections import defaultdict

from pydantic import BaseModel

from boardlab.core.base.errors import BadRecord
from boardlab.go.study.uploads.contents import Contents

EXAMPLES = 5


class Skipped(BaseModel):
    cause: str
    count: int
    examples: list[str]


class Summary(BaseModel):
    added: int = 0
    replaced: int = 0
    """Problems that were known with another answer."""
    duplicates: int = 0
    removed: int = 0
    """Problems that a replaced book no longer has."""
    games: int = 0
    """Offered to My games."""
    books: list[str] = []
    skipped: list[Skipped] = []
    warnings: list[Skipped] = []
    """About what was taken all the same."""
    guesses: dict[str, int] = {}
    """How many answers are guesses, by the reader's opinion of them."""

    @classmethod
    def of(cls, contents: Contents) -> "Summary":
        """Before the problems are put in their books."""
        skipped, warnings = _by_cause(contents.skipped), _by_cause(contents.warnings)
        return cls(games=len(contents.games), skipped=skipped, warnings=warnings)


def _by_cause(faults: list[BadRecord]) -> list[Skipped]:
    causes = defaultdict(list)
    for fault in faults:
        causes[fault.reason].append(str(fault))
    return [
        Skipped(cause=cause, count=len(messages), examples=messages[:EXAMPLES])
        for cause, messages in sorted(causes.items(), key=lambda item: -len(item[1]))
    ]
