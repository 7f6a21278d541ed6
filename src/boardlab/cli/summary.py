"""What `boardlab run` ends with."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardlab.core.base.console import table
from boardlab.core.base.description import Game
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import REPORT, Layout
from boardlab.experiments import models, wording
from boardlab.experiments.dry_run import Step


def _figures(workspace: Path, game: Game, metrics: dict[str, Any]) -> Iterator[str]:
    """Yield a game's table, and how each model stands to the main one on validation."""
    keys = [column.key for column in game.columns]
    named = {name: each for name, each in metrics.items() if isinstance(each, dict)}
    rows = [(name, *map(each.get, keys)) for name, each in named.items() if each.keys() & keys]
    yield f"\n{game.name}, held-out {game.data_label(metrics['data'])} data"
    yield table(("model", *keys), rows)
    if compared := models.of_run(workspace, game.name):
        yield f"\n{wording.title(compared)}"
        yield wording.verdicts(compared)


def of_dry_run(steps: list[Step]) -> str:
    if not steps:
        return "Nothing would run."
    rows = [(step.stage, "yes" if step.is_certain else "perhaps", step.cause) for step in steps]
    return (
        f"{table(('stage', 'runs', 'why'), rows)}\n"
        "DVC skips a stage whose inputs come out the same, and restores one that it has run before."
    )


def text(workspace: Path, by_game: dict[str, Any]) -> str:
    here = Path(os.path.relpath(workspace))
    program = "boardlab" if shutil.which("boardlab") else os.path.relpath(sys.argv[0])
    lines: list[str] = []
    for game, metrics in by_game.items():
        lines += _figures(workspace, GAMES[game], metrics)
    lines += ["", "Outputs"]
    lines += [f"  {Layout(game, here).outputs}/  {Layout(game, here).metrics}" for game in by_game]
    if len(by_game) == len(GAMES):
        lines.append(f"  {here / REPORT}  (open it in a browser)")
    commands = [
        f"{game} {example.format(demo=here / 'src/boardlab' / game / 'demo')}"
        for game in by_game
        for example in GAMES[game].examples
    ]
    heading = "Try next"
    if any(metrics["data"] == "demo" for metrics in by_game.values()):
        commands.append("run --data public")
        heading += ". The packaged models answer, unless you name the demo's, as in --model best"
    return "\n".join([*lines, "", heading, *(f"  {program} {command}" for command in commands)])
