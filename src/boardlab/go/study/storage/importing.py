"""The last step of every import: the problems go into their books, all or none."""

from collections.abc import Sequence
from typing import NamedTuple

from boardlab.core.base.console import progress
from boardlab.core.base.errors import BoardlabError
from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.study.storage import vectors
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.games import Games
from boardlab.go.study.storage.placement import Placement
from boardlab.go.study.storage.quota import Quota
from boardlab.go.study.uploads.contents import Contents, NewProblem, checked
from boardlab.go.study.uploads.summary import Skipped, Summary


class Destination(NamedTuple):
    owners: Sequence[int]
    is_named: bool = False
    """Whether the user named the book."""
    replace: bool = False


class NeedsConsent(Exception):
    """Nothing was changed, since the import would lose what the user has not agreed to lose."""

    def __init__(self, losses: list[Skipped]) -> None:
        super().__init__(losses)
        self.losses = losses


def prepared(embedder: Embedder, reader: Reader, contents: Contents) -> Contents:
    """Return the same contents, with the guesses checked and the problems embedded."""
    problems = [checked(new, reader) for new in progress(contents.problems, "checking guesses")]
    embedded = vectors.embedded(embedder, problems)
    return Contents(embedded, contents.games, contents.skipped, contents.warnings)


def store(
    database: Database,
    contents: Contents,
    destination: Destination,
    agreed: list[Skipped] | None = None,
) -> Summary:
    """Shelve prepared contents. Games are never shared: the command's go to the local user."""
    user = destination.owners[0] or LOCAL_USER
    with Quota(database, user).enforced():
        Games(database).offer(user, contents.games)
        return shelve(database, contents.problems, Summary.of(contents), destination, agreed)


def shelve(
    database: Database,
    problems: Sequence[NewProblem],
    reading: Summary,
    destination: Destination,
    agreed: list[Skipped] | None,
) -> Summary:
    """Add the problems, and complete the summary of `reading` their files.

    `agreed` is what the user has consented to lose, or None if they are not to be asked.
    """
    owners, is_named, replace = destination
    summary = reading.model_copy(update={"losses": []}, deep=True)
    with Quota(database, owners[0]).enforced():
        placed = Placement(database, owners, replace).place(problems, is_named)
        Books(database, owners).add(placed, summary, replace)
        if summary.removed and summary.unreadable():
            raise BoardlabError(_why_not_replaced(summary))
        if agreed is not None and summary.losses and summary.losses != agreed:
            raise NeedsConsent(summary.losses)
    return summary


def _why_not_replaced(summary: Summary) -> str:
    """An unreadable file may be the new version of any problem that would be removed."""
    faults = [message for group in summary.unreadable() for message in group.examples]
    count = sum(group.count for group in summary.unreadable())
    if count > len(faults):
        faults.append(f"and {count - len(faults)} more")
    refusal = (
        f"The replace is refused, since {count} of the new files cannot be read and "
        f"{summary.removed} of the old problems would be lost. Mend these, or leave them out:"
    )
    return "\n  ".join([refusal, *faults])
