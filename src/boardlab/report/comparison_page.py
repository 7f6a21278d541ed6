"""A comparison as a page: every seed, the intervals, and the learning curves."""

from pathlib import Path
from typing import Any

from boardlab.core.base.files import write_text
from boardlab.core.base.games import GAMES
from boardlab.core.report.section import Section
from boardlab.experiments import wording
from boardlab.experiments.comparison import Comparison
from boardlab.experiments.search.record import Record
from boardlab.report import search_charts
from boardlab.report.rendering import render

LONGEST_LABEL = 60


def write(comparisons: list[Comparison], search: Record | None, path: Path) -> None:
    parts = [_part(comparison, search) for comparison in comparisons]
    what = "models" if comparisons[0].is_of_models else "settings"
    values = {"title": f"Which {what} win?", "parts": parts}
    write_text(path, render("report/comparison.html", values))


def _part(comparison: Comparison, search: Record | None) -> dict[str, Any]:
    section = Section({})
    for split in comparison.groups[0].figures:
        if not comparison.is_of_models:
            _dots(section, comparison, split)
        _intervals(section, comparison, split)
    if not comparison.is_of_models:
        _curves(section, comparison)
    header, *rows = wording.rows(comparison)
    first = next(iter(comparison.groups[0].runs.values()))
    return {
        "title": wording.title(comparison),
        "is_synthetic": GAMES[comparison.metric.game].is_synthetic(first.params["data"]["profile"]),
        "is_of_models": comparison.is_of_models,
        "header": header,
        "rows": rows,
        "advice": list(wording.advice(comparison)),
        "charts": section.charts,
        "trial_charts": search_charts.draw(search, comparison.metric) if search else [],
    }


def _labels(comparison: Comparison) -> list[str]:
    """The groups are known by their settings, unless those would crowd out the chart."""
    labels = [wording.settings(comparison, group) for group in comparison.groups]
    are_short = all(0 < len(label) <= LONGEST_LABEL for label in labels)
    return labels if are_short else [group.name for group in comparison.groups]


def _dots(section: Section, comparison: Comparison, split: str) -> None:
    with section.chart(f"Each seed, and the mean, on {split}", comparison.metric.name) as axes:
        for place, group in enumerate(comparison.groups):
            figures = group.figures[split]
            # Each seed has a height of its own, so that equal scores do not hide each other.
            steps = range(len(figures.values))
            heights = [place + 0.4 * ((step + 0.5) / len(steps) - 0.5) for step in steps]
            axes.plot(figures.values, heights, "o", color=f"C{place}", alpha=0.8)
            axes.vlines(figures.mean, place - 0.3, place + 0.3, "0.2")
        axes.set_yticks(range(len(comparison.groups)), _labels(comparison))
        axes.set_ylim(len(comparison.groups) - 0.5, -0.5)
        axes.locator_params(axis="x", nbins=4)


def _intervals(section: Section, comparison: Comparison, split: str) -> None:
    caption = f"Difference from the base on {split}, with its 95% interval"
    with section.chart(caption, f"difference in {comparison.metric.name}") as axes:
        axes.axvline(0, color="0.6", linewidth=1)
        for place, group in enumerate(comparison.groups):
            against = group.figures[split].against_base
            axes.plot(against.difference if against else 0, place, "o", color=f"C{place}")
            if against:
                axes.hlines(place, against.low, against.high, f"C{place}")
        axes.set_yticks(range(len(comparison.groups)), _labels(comparison))
        axes.set_ylim(len(comparison.groups) - 0.5, -0.5)
        axes.locator_params(axis="x", nbins=4)


def _curves(section: Section, comparison: Comparison) -> None:
    game, model, _ = comparison.metric
    curves = [
        (place, curve)
        for place, group in enumerate(comparison.groups)
        for run in group.runs.values()
        if (curve := run.curve(game, model))
    ]
    if not curves:
        return
    labels = dict(enumerate(_labels(comparison)))
    with section.chart(
        "Learning curves, a line a seed", "epoch", f"{curves[0][1][0]} loss"
    ) as axes:
        for place, (_, losses) in curves:
            axes.plot(losses, ".-", color=f"C{place}", alpha=0.7, label=labels.pop(place, None))
        axes.locator_params(axis="x", integer=True)
        axes.figure.legend(loc="outside right center")
