"""The last stage: one self-contained page about every game that has been run."""

import csv
from pathlib import Path
from typing import Any

from boardlab.core.base import git, profiles
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import GAMES, REPORT, Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.model_folder import ModelFolder
from boardlab.report import failures, sections
from boardlab.report.figures import Section, render
from boardlab.scrabble.prediction.forecast import COVERAGE

_TASK_DIFFERS = {"top1"}
"""One model picks among 16 corner points, and another among all, so neither beats the other."""


def better(key: str) -> str:
    if key == "coverage80":
        return f"nearer {COVERAGE}"
    return "lower" if key.startswith(("rmse", "buhlmann")) or key.endswith("_error") else "higher"


def hint(key: str) -> str:
    return "a different task for each" if key in _TASK_DIFFERS else f"{better(key)} is better"


def winner(rows: list[tuple[str, dict[str, Any]]], key: str) -> str | None:
    """The row whose interval is clear of every other row's, on the better side, if there is one."""
    bounds = {name: row.get(f"{key}_95") for name, row in rows if row.get(key) is not None}
    if key in _TASK_DIFFERS or len(bounds) < 2 or not all(bounds.values()):
        return None
    sign = -1 if better(key) == "lower" else 1
    ends = {
        name: sorted(sign * end for end in each.values()) for name, each in bounds.items() if each
    }
    leader = max(ends, key=lambda name: ends[name][0])
    is_clear = all(ends[leader][0] > top for name, (_, top) in ends.items() if name != leader)
    return leader if is_clear else None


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
        elif not folder.is_calibrated:
            unfinished.append(f"{name} has been trained again since")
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
        "hint": hint,
        "winner": winner,
    }
    write_text(REPORT, render("page.html", games | helpers))
    note(f"wrote {REPORT}")


if __name__ == "__main__":
    main(run)
