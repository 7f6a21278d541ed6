"""What `boardlab run` ends with."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from boardlab.core.base.console import table
from boardlab.core.base.files import read_json
from boardlab.core.base.layout import GAMES, REPORT, Layout

COLUMNS = {
    "tictactoe": ("accuracy", "precision", "recall"),
    "go": (
        "top1",
        "precision_at_5",
        "precision_at_5_position_only",
        "first_move",
        "first_move_searched",
        "buhlmann_k",
    ),
    "scrabble": ("rmse", "rmse_people", "rmse_turn20", "coverage80"),
}
_NEXT = {
    "tictactoe": ["tictactoe judge xxxoobbbb"],
    "go": ["go similar {src}/go/demo/sample.sgf", "go solve {src}/go/demo/sample.sgf", "go study"],
    "scrabble": ["scrabble review {src}/scrabble/demo/sample.gcg"],
}


def results(workspace: Path, games: Iterable[str]) -> dict[str, Any]:
    return {game: read_json(Layout(game, workspace).metrics) for game in games}


def _ratios(metrics: dict[str, Any]) -> list[str]:
    line = "{}: its rmse is {ratio:.3f} of reference's (95%: {low:.3f} to {high:.3f})"
    return [
        line.format(name, **figures["rmse_over_reference"])
        for name, figures in metrics.items()
        if isinstance(figures, dict) and "rmse_over_reference" in figures
    ]


def text(workspace: Path, by_game: dict[str, Any]) -> str:
    here = Path(os.path.relpath(workspace))
    program = "boardlab" if shutil.which("boardlab") else os.path.relpath(sys.argv[0])
    lines = []
    for game, metrics in by_game.items():
        keys = COLUMNS[game]
        rows = [
            (name, *map(figures.get, keys))
            for name, figures in metrics.items()
            if isinstance(figures, dict) and figures.keys() & keys
        ]
        is_synthetic = metrics["data"] == "demo" and game != "tictactoe"
        label = "synthetic demo data" if is_synthetic else f"{metrics['data']} data"
        lines += ["", f"{game}, held-out {label}", table(("model", *keys), rows)]
        lines += _ratios(metrics)
    lines += ["", "Outputs"]
    lines += [f"  {Layout(g, here).outputs}/  {Layout(g, here).metrics}" for g in by_game]
    if len(by_game) == len(GAMES):
        lines.append(f"  {here / REPORT}  (open it in a browser)")
    commands = [command for game in by_game for command in _NEXT[game]]
    heading = "Try next"
    if any(metrics["data"] == "demo" for metrics in by_game.values()):
        commands.append("run --data public")
        heading += ". The packaged models answer, unless you name the demo's, as in --model best"
    lines += ["", heading]
    lines += [f"  {program} {command.format(src=here / 'src/boardlab')}" for command in commands]
    return "\n".join(lines)
