"""`boardlab go`."""

from itertools import zip_longest
from pathlib import Path

import click

from boardlab.core.base.console import note, printable
from boardlab.core.commands import outputs
from boardlab.core.commands.app import opening
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    model_option,
    print_json,
    say_which,
    workspace_option,
)
from boardlab.go.commands import club, reader, study

WEAK_MATCH = 0.25

view_option = click.option(
    "--by",
    "view",
    type=click.Choice(["blend", "shape", "technique"]),
    default="blend",
    show_default=True,
    help="Compare how problems look, how they are solved, or both.",
)


@click.group("go")
def group() -> None:
    """Solve Go problems, find them in games, and study those that are alike."""


@group.command()
@click.argument("file", type=PATH)
@json_option
@workspace_option(expose_value=False, hidden=True)
def inspect(file: Path, as_json: bool) -> None:
    """Show each game or problem of an SGF, GIB or NGF file as boardlab reads it."""
    from boardlab.go import diagram
    from boardlab.go.formats import record_files
    from boardlab.go.record import coordinate, sgf_point
    from boardlab.go.rules import points

    entries = record_files.read_path(file)
    if as_json:
        print_json(
            [
                {
                    "name": name,
                    "size": record.start.size,
                    "black": sorted(map(sgf_point, points(record.start.black))),
                    "white": sorted(map(sgf_point, points(record.start.white))),
                    "to_play": record.to_play,
                    "moves": [sgf_point(move.point) for move in record.main_line()],
                    "solutions": list(map(sgf_point, record.solutions())),
                    "guess": bool(record.guess),
                    "players": {colour: root.get(f"P{colour}") or None for colour in "BW"},
                    "warnings": list(map(str, warnings)),
                }
                for name, record, root, _, warnings in entries
            ]
        )
        return
    for name, record, root, *_ in entries:
        size = record.start.size
        side = "Black (X)" if record.to_play == "B" else "White (O)"
        answers = [coordinate(p, size) if p else "pass" for p in record.solutions()]
        click.echo(printable(f"{name}: {size}x{size}, {side} to play"))
        if root.get("PB") or root.get("PW"):
            click.echo(printable(f"Black: {root.get('PB', '?')}; White: {root.get('PW', '?')}"))
        click.echo("\n".join(diagram.draw(record)))
        click.echo(f"main line: {len(record.main_line())} moves")
        doubt = f" (a guess: {record.guess})" if record.guess else ""
        click.echo(f"correct first moves: {', '.join(answers) or 'none marked'}{doubt}\n")


@group.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--out", required=True, type=PATH, help="The .npz file to write.")
@view_option
@model_option
@workspace_option()
@json_option
def embed(
    paths: tuple[Path, ...], out: Path, view: str, model: str | None, workspace: Path, as_json: bool
) -> None:
    """Write `ids` and unit `vectors` for the problems in SGF files, folders or archives."""
    import numpy as np

    from boardlab.core.base.files import atomic
    from boardlab.go.formats import record_files
    from boardlab.go.similarity.library import Library
    from boardlab.go.similarity.queries import with_stones

    outputs.spare(out, outputs.VECTORS, paths)
    entries = record_files.read_paths(paths, with_stones)
    library = Library(workspace, model)
    say_which(library.embedder.folder)
    vectors = library.embed([entry.record for entry in entries], view)
    places = (entry.name.rpartition("/") for entry in entries)
    ids = [f"{name} ({folder})" if folder else name for folder, _, name in places]
    with atomic(out) as scratch, scratch.open("wb") as stream:
        np.savez(stream, ids=np.array(ids), vectors=vectors)
    about = {"out": str(out), "problems": len(ids), "dimensions": vectors.shape[1]}
    answer(as_json, about, f"{out}: {len(ids)} vectors of {vectors.shape[1]} dimensions")


@group.command()
@click.argument("file", type=PATH)
@click.option("--move", type=int, help="In a game: look at the fight around this move.")
@click.option("--top", type=click.IntRange(0), default=5, show_default=True, help="0 lists all.")
@view_option
@model_option
@workspace_option()
@json_option
def similar(
    file: Path,
    move: int | None,
    top: int,
    view: str,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Show the indexed problems that are most like the one in an SGF file."""
    from boardlab.go import diagram
    from boardlab.go.formats import columns, record_files
    from boardlab.go.similarity import downloaded_books
    from boardlab.go.similarity.library import Library
    from boardlab.go.similarity.queries import problem_in

    entries = record_files.read_path(file)
    if (records := sum(not entry.played for entry in entries)) > 1:
        note(f"note: {file} holds {records} records; this is about the first")
    name = entries[0].name
    record = problem_in(entries, move)
    library = Library(workspace, model)
    say_which(library.embedder.folder)
    matches = library.similar(record, top, view)
    if library.is_packaged and library.books.is_wanted():
        note(f"With a network connection, `boardlab go study` adds {downloaded_books.GAIN}.")
    about = ("name", "title", "chapter", "grade", "rank_is_estimate", "terms")
    if as_json:
        print_json([vars(m) | {"problem": {key: m.problem[key] for key in about}} for m in matches])
        return
    sides = {"B": "Black (X) to play", "W": "White (O) to play"}
    click.echo("\n".join([printable(f"{name}: {sides[record.to_play]}"), *diagram.draw(record)]))
    for number, match in enumerate(matches, 1):
        row = match.problem
        board = diagram.draw(columns.problem(row))
        estimated = " (estimated)" if row["rank_is_estimate"] else ""
        weak = " (a weak match)" if match.chance < WEAK_MATCH else ""
        captions = [
            f"{number}. {row['title']}, {row['name']}",
            row["chapter"],
            f"{sides[row['to_play']]}, {row['grade']}{estimated}",
            f"similarity {match.similarity:.2f}; {match.chance:.0%} chance of the same kind{weak}",
            f"id {match.id}",
        ]
        click.echo()
        for line, caption in zip_longest(board, filter(None, captions), fillvalue=""):
            click.echo(printable(f"{line:{len(board[-1])}}    {caption}".rstrip()))
    click.echo()
    for title, terms in sorted({(m.problem["title"], m.problem["terms"]) for m in matches}):
        click.echo(printable(f"{title}: {terms}"))


for command in (*reader.COMMANDS, *study.COMMANDS, *club.COMMANDS):
    group.add_command(command)
group.add_command(opening("study", "/", "Start the study app, and open it at Go in your browser."))
