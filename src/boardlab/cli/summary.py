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


def _figures(game: Game, metrics: dict[str, Any]) -> Iterator[str]:
    """Yield a game's table, and how each model's headline stands to the reference's."""
    keys = [column.key for column in game.columns]
    models = {name: each for name, each in metrics.items() if isinstance(each, dict)}
    rows = [(name, *map(each.get, keys)) for name, each in models.items() if each.keys() & keys]
    yield f"\n{game.name}, held-out {game.data_label(metrics['data'])} data"
    yield table(("model", *keys), rows)
    for name, figures in models.items():
        if ratio := figures.get(f"{game.headline}_over_reference"):
            amount = "{ratio:.3f} of reference's (95%: {low:.3f} to {high:.3f})".format(**ratio)
            yield f"{name}: its {game.headline} is {amount}"


def text(workspace: Path, by_game: dict[str, Any]) -> str:
    here = Path(os.path.relpath(workspace))
    program = "boardlab" if shutil.which("boardlab") else os.path.relpath(sys.argv[0])
    lines = [line for game, metrics in by_game.items() for line in _figures(GAMES[game], metrics)]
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
