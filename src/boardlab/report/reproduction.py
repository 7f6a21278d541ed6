"""A public run's test figures beside the published ones, as Markdown."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabulate import tabulate

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import PUBLISHED, Layout
from boardlab.experiments import metrics, status
from boardlab.experiments.metrics import Metric
from boardlab.report import changes

_HEADER = ("model", "measure", "published", "this run", "difference (95%, unpaired)")


def markdown(root: Path) -> str:
    parts = []
    stale = status.stale_games(root)
    for game in GAMES:
        layout = Layout(game, root)
        if game in stale or not layout.metrics.exists():
            continue
        figures = read_json(layout.metrics)
        if (published := layout.published(figures["data"])).exists():
            rows = _rows(game, read_json(published), figures)
            table = tabulate(rows, _HEADER, "github", disable_numparse=True)
            parts += [f"## {game} on the public test data", table]
    if not parts:
        raise BoardlabError(
            f"no game has both a current public run here and published figures in {PUBLISHED}. "
            "In a clone of boardlab, run: boardlab run GAME --data public"
        )
    return "\n\n".join(parts) + "\n"


def _rows(game: str, published: dict[str, Any], ours: dict[str, Any]) -> Iterator[list[str]]:
    for model, figures in ours.items():
        before = published.get(model, {})
        for measure in metrics.MEASURES[game] if isinstance(figures, dict) else ():
            if figures.get(measure) is None:
                continue
            now = f"{figures[measure]:.3f}"
            if before.get(measure) is None:
                yield [model, measure, "", now, "new"]
            elif before[measure] == figures[measure]:
                yield [model, measure, now, now, "same"]
            elif found := changes.unpaired(before, figures, measure):
                verdict = changes.in_words(found, Metric(game, model, measure))
                yield [model, measure, f"{before[measure]:.3f}", now, verdict]
