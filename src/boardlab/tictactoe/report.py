"""Tic-tac-toe's charts in the report, and the cases on which each model does worst."""

from typing import Any

from boardlab.core.base.layout import Layout
from boardlab.core.report.section import WORST_CASES, Section, reliability, tested

TEMPLATE = "tictactoe/report.html"


def draw(layout: Layout, section: Section, models: list[str]) -> None:
    section.learning_curves(
        layout, [m for m in models if "weights" not in section.metrics[m]], "loss"
    )
    with section.chart("Calibration on the test boards", "chance that x won", "observed") as axes:
        for model in models:
            rows = tested(layout, model)
            reliability(axes, rows.probability, rows.x_wins, model)
    section.extras["worst"] = {model: _worst(layout, model) for model in models}


def _worst(layout: Layout, model: str) -> list[dict[str, Any]]:
    rows = tested(layout, model)
    return rows.loc[(rows.probability - rows.x_wins).abs().nlargest(WORST_CASES).index].to_dict(
        "records"
    )
