"""The last stage: one self-contained page about every game that has been run."""

import csv
from pathlib import Path
from typing import Any

from boardlab.core.base import git, profiles
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import GAMES, Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.model_folder import ModelFolder
from boardlab.report import failures, sections
from boardlab.report.figures import Section, render
from boardlab.scrabble.prediction.forecast import COVERAGE

PATH = Path("outputs/report.html")


def better(key: str) -> str:
    if key == "coverage80":
        return f"nearer {COVERAGE}"
    return "lower" if key.startswith(("rmse", "buhlmann")) or key.endswith("_error") else "higher"


def winners(rows: list[tuple[str, dict[str, Any]]], key: str) -> list[str]:
    """None, in a column with one entry."""
    values = {name: row[key] for name, row in rows if isinstance(row.get(key), int | float)}
    costs = {
        name: {"lower": value, "higher": -value}.get(better(key), abs(value - COVERAGE))
        for name, value in values.items()
    }
    return [name for name in costs if len(costs) > 1 and costs[name] == min(costs.values())]


def _commit() -> str:
    if not (commit := git.ask(Path(), "rev-parse", "--short", "HEAD")):
        return "Made outside any commit."
    edits = git.ask(Path(), "status", "--porcelain", "--", "src", "conf", "params.yaml")
    return (
        f"Made at commit {commit.strip()}{', with changes to its code or settings' * bool(edits)}."
    )


def _tested(metrics: dict[str, Any]) -> str:
    sizes = {unit: metrics.get(f"test_{unit}") for unit in ("boards", "problems")}
    sizes["turns"] = metrics.get("turns", {}).get("test")
    return next((f"{size:,} test {unit}" for unit, size in sizes.items() if size), "the test rows")


def _section(layout: Layout, params: Params) -> Section:
    """After a run that stopped halfway, only what goes with the metrics is drawn."""
    section = Section(metrics := read_json(layout.metrics))
    models = [name for name in params[layout.game]["models"] if name in metrics]
    folders = {name: ModelFolder.of_stage(layout.game, name) for name in models}
    cleaned = profiles.read(layout.clean, metrics["data"])
    unfinished = [f"the data on disk is {cleaned}"] * (cleaned != metrics["data"])
    for name, folder in folders.items():
        if (
            not (folder.path / "network").exists()
            or not (folder.path / "calibration.json").exists()
        ):
            unfinished.append(f"{name} is not trained")
        elif folder.profile != metrics["data"]:
            unfinished.append(f"{name} is now trained on the {folder.profile} data")
    section.extras = {
        "worst": {},
        "neighbours": [],
        "has_ratings": True,
        "ledger": [],
        "sources": {},
    }
    section.extras |= {"unfinished": unfinished, "cleaned": cleaned, "tested": _tested(metrics)}
    section.extras["slices"] = failures.slices(metrics, models)
    if layout.clean.exists():
        ledger = (layout.clean / "ledger.csv").read_text(encoding="utf-8").splitlines()
        section.extras["ledger"] = list(csv.reader(ledger[1:]))
        if profiles.read(layout.raw, cleaned) == cleaned:
            section.extras["sources"] = read_json(layout.raw / "sources.json")
        if not unfinished:
            getattr(sections, layout.game)(layout, section, models)
    return section


def run(params: Params) -> None:
    layouts = (each for each in map(Layout, GAMES) if each.predictions.exists())
    games = {layout.game: _section(layout, params) for layout in layouts}
    if not games:
        raise BoardlabError("there is nothing to report on yet. Run `boardlab run` first.")
    helpers = {
        "title": "boardlab report",
        "commit": _commit(),
        "better": better,
        "winners": winners,
    }
    write_text(PATH, render("page.html", games | helpers))
    note(f"wrote {PATH}")


if __name__ == "__main__":
    main(run)
