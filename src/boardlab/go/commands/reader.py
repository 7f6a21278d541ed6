"""`boardlab go solve` and `boardlab go mine`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardlab.core.base.console import note, printable, table
from boardlab.core.base.files import write_text
from boardlab.core.commands import outputs
from boardlab.core.commands.options import (
    PATH,
    json_option,
    model_option,
    print_json,
    say_which,
    workspace_option,
)
from boardlab.go import diagram
from boardlab.go.record import NAMES, Record, coordinate
from boardlab.go.rules import Point

if TYPE_CHECKING:
    from boardlab.go.reader.answers import Answer
    from boardlab.go.reader.assessment import Try
    from boardlab.go.reader.status import Status


def _said(moves: Sequence[Point | None], size: int, is_ko: bool = False) -> str:
    line = " ".join(coordinate(point, size) if point else "pass" for point in moves)
    return f"{line}, and a ko" if is_ko else line


def _result(status: "Status", size: int) -> str:
    sentence = status.sentence(size)
    if status.is_proved:
        return f"{sentence} (proved: every line that matters was read)"
    return sentence if status.is_sure else f"{sentence} (unsure)"


def _show_try(answer: "Answer", trial: "Try") -> list[str]:
    verdict, status, is_only_ko = trial
    size = answer.record.start.size
    result = "works" if verdict.works else "fails"
    result = result if verdict.sure else f"probably {result}, but the model is unsure"
    lines = [f"{_said([answer.tried], size)} {result} ({verdict.chance:.0%} that it works)"]
    if status and is_only_ko:
        aim = "lives" if status.group.colour == answer.record.to_play else "kills"
        best = _said([answer.solution.move], size)
        lines.append(f"why: it only makes a ko, where {best} {aim} outright")
    if verdict.line:
        label = "then" if verdict.works else "refutation"
        lines.append(f"{label}: {_said(verdict.line, size, verdict.is_ko and not status)}")
    if status:
        lines.append(f"after it: {_result(status, size)}")
    return lines


def _show(answer: "Answer") -> list[str]:
    from boardlab.go.similarity.queries import REACH, fight_around

    shown = answer.annotated()
    solution = answer.solution
    status = answer.status
    size = shown.start.size
    side = shown.to_play
    if answer.around and not answer.group:
        shown = Record(fight_around(shown.start, answer.around, REACH), side, shown.tree)
    lines = [f"{answer.name}: {NAMES[side]} ({'X' if side == 'B' else 'O'}) to play"]
    if shown.start.black | shown.start.white:
        lines += diagram.draw(shown, solution.line, status.stones if status else 0)
    if solution.move:
        doubt = "" if solution.sure else " (unsure)"
        lines.append(
            f"move: {_said([solution.move], size)}, {solution.chance:.0%} likely to be right{doubt}"
        )
        lines.append(f"line: {_said(solution.line, size, answer.is_ko and not status)}")
    else:
        lines.append(f"no answer: {solution.reason}")
    if status:
        mark = "#" if status.group.colour == "B" else "@"
        lines.append(f"status: {_result(status, size)}; it is marked {mark}")
    if answer.finding == "disputed":
        lines.append(f"disputed: the file's answer is {_said(answer.record.solutions(), size)}")
    elif answer.finding:
        lines.append("proposed: the file has no answer")
    if answer.trial and solution.move:
        lines += _show_try(answer, answer.trial)
    return lines


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--move", type=int, help="In a game: read the fight around this move.")
@click.option("--try", "tried", metavar="POINT", help="Say whether this move works: B18, or bb.")
@click.option("--group", metavar="POINT", help="Read the group that has a stone here.")
@click.option("--to-play", metavar="B|W", help="The side to move. Default: as in the file.")
@click.option("--visits", type=int, help="How far to search. Default: 1600.")
@click.option("--check", is_flag=True, help="List only the answers that are disputed or missing.")
@click.option("--out", type=PATH, help="Write the model's lines to this SGF file.")
@model_option
@workspace_option()
@json_option
def solve(
    paths: tuple[Path, ...],
    move: int | None,
    tried: str | None,
    group: str | None,
    to_play: str | None,
    visits: int | None,
    check: bool,
    out: Path | None,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Read the problems in SGF files, folders or archives, without looking at their answers."""
    from boardlab.go.formats import sgf
    from boardlab.go.reader import answers
    from boardlab.go.reader.reader import Reader

    outputs.spare(out, outputs.READERS_SGF, paths)
    reader = Reader.find(workspace, model)
    say_which(reader.folder)
    found = answers.solve(reader, paths, move, tried, visits, check, group, to_play)
    if out and found:
        records = (sgf.write(each.annotated(), GN=each.name, AN=answers.CREDIT) for each in found)
        write_text(out, "".join(records))
    if as_json:
        print_json([each.as_json() for each in found])
    elif found:
        click.echo(printable("\n\n".join("\n".join(_show(each)) for each in found)))
    if not found:
        unwritten = f"; {out} was not written" if out else ""
        note(f"no recorded answer is disputed, and none is proposed{unwritten}")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--out", required=True, type=PATH, help="The SGF file to write the problems to.")
@click.option("--player", metavar="NAME", help="Keep only the moments that this player missed.")
@model_option
@workspace_option()
@json_option
def mine(
    paths: tuple[Path, ...],
    out: Path,
    player: str | None,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Find the moments in whole games at which one move decided the fate of a group or a chain."""
    from boardlab.go.reader import answers
    from boardlab.go.reader.reader import Reader

    outputs.spare(out, outputs.READERS_SGF, paths)
    reader = Reader.find(workspace, model)
    say_which(reader.folder)
    found = answers.mine(reader, paths, player)
    if found:
        write_text(out, "".join(each.as_sgf() for each in found))
    note(
        f"wrote {len(found)} to {out}"
        if found
        else f"no such moment was found, so {out} was not written"
    )
    if as_json:
        print_json([each.as_json() for each in found])
    elif found:
        rows = [
            (
                game.name,
                m.move,
                NAMES[m.record.to_play],
                m.kind.lower(),
                _said(m.record.solutions(), size),
                _said([m.played], size) + (" (missed)" if m.missed else ""),
                m.chance,
            )
            for game, m in found
            for size in [m.record.start.size]
        ]
        header = ["game", "move", "to play", "kind", "answers", "played", "chance"]
        click.echo(table(header, rows, 2))


COMMANDS = (solve, mine)
