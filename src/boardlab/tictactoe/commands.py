"""`boardlab tictactoe`."""

import re
from dataclasses import asdict
from pathlib import Path

import click

from boardlab.core.base.console import table
from boardlab.core.base.errors import BadRecord
from boardlab.core.commands.options import (
    answer,
    json_option,
    model_option,
    say_which,
    workspace_option,
)


@click.group("tictactoe")
def group() -> None:
    """Judge who won a game of tic-tac-toe."""


@group.command()
@click.argument("board", metavar="BOARD|FILE")
@model_option
@workspace_option()
@json_option
def judge(board: str, model: str | None, workspace: Path, as_json: bool) -> None:
    """Say whether x won. A board is nine of x, o and b (blank), row by row."""
    from boardlab.core.io import model_search
    from boardlab.core.io.archives import members
    from boardlab.tictactoe import board_files
    from boardlab.tictactoe.judge import Judge

    texts = []
    if re.search(r"\.\w+$", board) or Path(board).exists():
        for row in (row for file in members(Path(board)) for row in board_files.read(file)):
            if isinstance(row, BadRecord):
                raise row
            texts.append(row.board)
    else:
        texts.append(board_files.parse(board))
    folder = model_search.find("tictactoe", workspace, model)
    verdicts = Judge(folder).judge(texts)
    say_which(folder)
    words = {True: "x won", False: "x did not win", None: ""}
    rows = [
        (v.board, v.probability, words[v.x_wins] or f"{v.status}: {v.reason}") for v in verdicts
    ]
    shown = table(("board", "chance that x won", "verdict"), rows)
    answer(as_json, [asdict(verdict) for verdict in verdicts], shown)
