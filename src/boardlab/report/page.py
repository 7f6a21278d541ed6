"""The last stage: one self-contained page about every game that has been run."""

import csv
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from boardlab.core.base import profiles
from boardlab.core.base.console import note
from boardlab.core.base.description import Column, Game
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import REPORT, Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.report.section import Section
from boardlab.experiments import wording
from boardlab.experiments.models import of_run
from boardlab.report.rendering import render


def winner(rows: list[tuple[str, dict[str, Any]]], column: Column) -> str | None:
    """Return the row whose interval is clear of all the others, on the better side, if one is."""
    key = column.key
    bounds = {name: row.get(f"{key}_95") for name, row in rows if row.get(key) is not None}
    if column.better not in ("higher", "lower") or len(bounds) < 2 or not all(bounds.values()):
        return None
    sign = -1 if column.better == "lower" else 1
    ends = {
        name: sorted(sign * end for end in each.values()) for name, each in bounds.items() if each
    }
    leader = max(ends, key=lambda name: ends[name][0])
    is_clear = all(ends[leader][0] > top for name, (_, top) in ends.items() if name != leader)
    return leader if is_clear else None


def _compared(game: str) -> dict[str, Any] | None:
    if not (comparison := of_run(Path(), game)):
        return None
    return {
        "base": comparison.groups[0].name,
        "title": f"The {wording.title(comparison).partition(': ')[2]}",
        "rows": wording.rows(comparison),
        "caveat": wording.ONE_TRAINING_EACH,
    }


def _tested(game: Game, metrics: dict[str, Any]) -> str:
    size = metrics.get(f"test_{game.unit}") or metrics.get(game.unit, {}).get("test")
    return f"{size:,} test {game.unit}" if size else "the test rows"


def _slices(metrics: dict[str, Any], models: list[str]) -> dict[str, dict[str, Any]]:
    """Return a table for each way of slicing, with a column for each model and measure."""
    tables: dict[str, dict[str, Any]] = {}
    for model in models:
        for cell in metrics[model].get("slices", ()):
            table = tables.setdefault(cell["by"], {"columns": {}, "rows": {}})
            table["columns"][model, cell["metric"]] = None
            table["rows"].setdefault(cell["slice"], {})[model, cell["metric"]] = cell
    return tables


def _unfinished(game: str, models: list[str], profile: str) -> Iterator[str]:
    """Yield each way in which the models on disk are not those that the metrics are about."""
    for name in models:
        folder = ModelFolder.of_stage(game, name)
        if not all((folder.path / part).exists() for part in ("network", "calibration.json")):
            yield f"{name} is not trained"
        elif folder.profile != profile:
            yield f"{name} is now trained on the {folder.profile} data"
        elif not folder.is_calibrated:
            yield f"{name} has been trained again since"


def _section(game: Game, params: Params) -> str:
    """Return one game's HTML. After a run that stopped halfway, it has no charts."""
    layout = Layout(game.name)
    metrics = read_json(layout.metrics)
    section = Section(metrics)
    models = [name for name in params[game.name]["models"] if name in metrics]
    cleaned = profiles.read(layout.clean, metrics["data"])
    unfinished = list(_unfinished(game.name, models, metrics["data"]))
    if cleaned != metrics["data"]:
        unfinished.insert(0, f"the data on disk is {cleaned}")
    values = {
        "game": game,
        "section": section,
        "winner": winner,
        "tested": _tested(game, metrics),
        "compared": _compared(game.name),
        "slices": _slices(metrics, models),
        "unfinished": unfinished,
        "cleaned": cleaned,
        "ledger": [],
        "sources": {},
    }
    own = import_module(game.report)
    if layout.clean.exists():
        ledger = (layout.clean / "ledger.csv").read_text(encoding="utf-8").splitlines()
        values["ledger"] = list(csv.reader(ledger[1:]))
        if profiles.read(layout.raw, cleaned) == cleaned:
            values["sources"] = read_json(layout.raw / "sources.json")
        if not unfinished:
            own.draw(layout, section, models)
    return render(own.TEMPLATE, values)


def run(params: Params) -> None:
    games = [game for name, game in GAMES.items() if Layout(name).predictions.exists()]
    if not games:
        raise BoardlabError("there is nothing to report on yet. Run `boardlab run` first.")
    sections = [_section(game, params) for game in games]
    # The page names no commit, or every commit would change its digest in dvc.lock.
    values = {"title": "boardlab report", "sections": sections}
    write_text(REPORT, render("report/page.html", values))
    note(f"wrote {REPORT}")


if __name__ == "__main__":
    main(run)
