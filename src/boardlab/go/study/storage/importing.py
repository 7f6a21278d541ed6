"""An import in one go, as the command and the released route make it."""

from collections.abc import Sequence

from boardlab.core.base.console import progress
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.study.storage import vectors
from boardlab.go.study.storage.books import Books
from boardlab.go.study.storage.database import LOCAL_USER, Database
from boardlab.go.study.storage.games import Games
from boardlab.go.study.uploads.contents import Contents, checked
from boardlab.go.study.uploads.summary import Summary


def store(
    database: Database,
    embedder: Embedder,
    reader: Reader | None,
    contents: Contents,
    owners: Sequence[int],
    replace: bool = False,
) -> Summary:
    """Games are never shared: the command's go to whoever studies alone."""
    problems = [checked(new, reader) for new in progress(contents.problems, "checking guesses")]
    problems, summary = vectors.embedded(embedder, problems), Summary.of(contents)
    with database.transaction():
        Books(database, owners).add(problems, summary, replace)
        Games(database).offer(owners[0] or LOCAL_USER, contents.games)
    return summary
