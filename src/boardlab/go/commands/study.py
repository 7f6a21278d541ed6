"""The commands of `boardlab go` that look after the study app's books."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardlab.core.base.console import note, printable, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.commands.app import db_option, existing, opened
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    model_option,
    say_which,
    workspace_option,
)

if TYPE_CHECKING:
    from boardlab.core.web.storage.database import Database
    from boardlab.go.study.storage.importing import Destination
    from boardlab.go.study.uploads.contents import Contents
    from boardlab.go.study.uploads.summary import Skipped, Summary


def indexed(workspace: Path) -> list[dict[str, Any]]:
    """Return the problems that the app may serve besides the database's, under any model."""
    from boardlab.go.similarity.library import Library

    packaged = Library(workspace, "packaged")
    return packaged.index.problems + packaged.passed_over


def _title(given: str | None) -> str | None:
    from boardlab.go.study.uploads.folders import MAX_TITLE

    if given is not None and not 0 < len(given.strip()) <= MAX_TITLE:
        raise BoardlabError(f"a book's name has from 1 to {MAX_TITLE} characters")
    return given and given.strip()


def _confirm(question: str, yes: bool) -> None:
    """A script has no terminal, and is not asked."""
    if not yes and sys.stdin.isatty():
        click.confirm(f"{printable(question)} History and votes are kept.", abort=True, err=True)


yes_option = click.option("--yes", is_flag=True, help="Do not ask before anything is lost.")


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--book", metavar="NAME", help="Put all the problems into this one book.")
@click.option("--replace", is_flag=True, help="Remove whatever else their books hold.")
@yes_option
@db_option
@model_option
@workspace_option()
@json_option
def import_problems(
    paths: tuple[Path, ...],
    book: str | None,
    replace: bool,
    yes: bool,
    db: Path,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Add SGF files, folders or archives of problems to the study app. A folder is a book."""
    from boardlab.go.reader.reader import Reader
    from boardlab.go.similarity.library import Library
    from boardlab.go.study.storage import importing
    from boardlab.go.study.storage.books import ORGANISER
    from boardlab.go.study.uploads import contents, folders

    destination = importing.Destination(ORGANISER, is_named=book is not None, replace=replace)
    found = contents.read(folders.on_disk(paths), _title(book))
    faults = [fault for fault in found.skipped if fault.reason != folders.OTHER_FILE]
    if not (found.problems or found.games):
        named = ", ".join(map(str, paths))
        raise BoardlabError(str(faults[0]) if faults else f"{named} holds no SGF files")
    with opened(db) as database:
        library = Library(workspace, model)
        say_which(library.embedder.folder)
        found = importing.prepared(library.embedder, Reader.beside(workspace, model), found)
        summary = _store_with_consent(database, found, destination, yes)
    _report(summary)
    counts = f"{summary.added} added, {summary.duplicates} duplicate, {len(faults)} unreadable"
    changes = {"corrected": summary.replaced, "removed": summary.removed}
    changes["with a guessed answer"] = sum(summary.guesses.values())
    counts += "".join(f", {n} {what}" for what, n in changes.items() if n)
    answer(as_json, summary.model_dump(), counts)


def _store_with_consent(
    database: "Database", found: "Contents", destination: "Destination", yes: bool
) -> "Summary":
    """Name all that would be lost first. The database is not locked while a person thinks."""
    from boardlab.go.study.storage import importing

    agreed: list[Skipped] = []
    while True:
        try:
            return importing.store(database, found, destination, agreed)
        except importing.NeedsConsent as question:
            for loss in question.losses:
                _list(f"{loss.count} will be {loss.cause}:", loss.examples)
            _confirm("Go on?", yes)
            agreed = question.losses


def _list(heading: str, lines: list[str]) -> None:
    note("\n  ".join([heading, *lines]))


def _report(summary: "Summary") -> None:
    for skipped in summary.skipped:
        _list(f"warning: {skipped.count} skipped: {skipped.cause}", skipped.examples)
    for warning in summary.warnings:
        _list(f"warning: {warning.cause} ({warning.count})", warning.examples)
    if summary.guesses:
        opinions = ", ".join(f"{count} {opinion}" for opinion, count in summary.guesses.items())
        note(f"note: a guess never costs rating. The reader's check of them: {opinions}")
    if summary.games:
        note(f"note: whole games are no problems; the app offers {summary.games} under My games")
    if summary.books:
        note(f"the problems are in: {'; '.join(summary.books)}")


@click.command()
@click.option("--remove", metavar="BOOK", help="Remove a book.")
@click.option("--problem", metavar="NAME", help="With --remove: only this one, by name or id.")
@click.option("--rename", nargs=2, metavar="BOOK NAME", help="Give a book another name.")
@yes_option
@db_option
@workspace_option(hidden=True)
@json_option
def books(
    remove: str | None,
    problem: str | None,
    rename: tuple[str, str] | None,
    yes: bool,
    db: Path,
    workspace: Path,
    as_json: bool,
) -> None:
    """List, rename or remove the books that were added. Members' own books are left alone."""
    from boardlab.go.study.storage.books import ORGANISER, Books

    if problem is not None and remove is None:
        raise BoardlabError("--problem goes with --remove BOOK")
    if remove is not None and rename:
        raise BoardlabError("give --remove or --rename, not both")
    sizes: dict[str, int] = {}
    if db.exists() or remove is not None or rename:
        with existing(db) as database:
            added = Books(database, ORGANISER)
            if rename:
                titles = {row["title"] for row in indexed(workspace)}
                added.rename(rename[0], _title(rename[1]) or "", titles)
            if remove is not None:
                doomed = added.require(remove) if problem is None else {added.find(remove, problem)}
                _confirm(f"Remove {problem or f'all {len(doomed)} problems'} from {remove}?", yes)
                added.remove(remove, doomed)
            sizes = added.sizes()
    listed = [{"name": name, "problems": size} for name, size in sizes.items()]
    answer(as_json, listed, table(("book", "problems"), sizes.items()))


COMMANDS = (import_problems, books)
