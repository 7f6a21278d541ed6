"""Charts as inline SVG, whose text stays text and whose bytes do not vary between runs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_table

WORST_CASES = 4
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "boardlab",
    "font.size": 9,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
}


@dataclass
class Section:
    """One game's part of the page."""

    metrics: dict[str, Any]
    charts: list[tuple[str, str]] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)
    """Whatever else the game's template shows."""

    @contextmanager
    def chart(self, caption: str, x: str = "", y: str = "") -> Iterator[Axes]:
        with matplotlib.rc_context(_STYLE):
            figure = Figure(figsize=(4.6, 3.1), layout="constrained")
            axes = figure.add_subplot(xlabel=x, ylabel=y)
            yield axes
            if axes.get_legend_handles_labels()[0] and not figure.legends:
                axes.legend()
            text = io.StringIO()
            figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
        self.charts.append((caption, text.getvalue()[text.getvalue().index("<svg") :]))

    def learning_curves(self, layout: Layout, models: list[str], measure: str) -> None:
        for model in models:
            with self.chart(f"Learning curve of {model}", "epoch", measure) as axes:
                for split in ("train", "validation"):
                    folder = layout.curves(model) / "plots" / "metrics" / split
                    paths = (
                        folder / "squared_error.tsv",
                        folder / f"{measure}.tsv",
                        folder / "loss.tsv",
                    )
                    if path := next((each for each in paths if each.exists()), None):
                        axes.plot(*pd.read_csv(path, sep="\t").to_numpy().T, ".-", label=split)
                axes.locator_params(axis="x", integer=True)


def tested(layout: Layout, model: str) -> pd.DataFrame:
    """Return a model's predictions on the test rows."""
    rows = read_table(layout.predictions / f"{model}.parquet")
    return rows[rows.split == "test"]


def reliability(axes: Axes, predicted: Any, observed: Any, label: str) -> None:
    """Plot the mean outcome in ten equal groups of prediction, against the diagonal."""
    pairs = pd.DataFrame({"x": predicted, "y": observed}).astype(float)
    means = pairs.groupby(pairs.x.rank(method="first") * 10 // (len(pairs) + 1)).mean()
    axes.plot(means.x, means.y, "o-", markersize=4, label=label)
    axes.axline((means.x.min(),) * 2, slope=1, color="0.8", zorder=0, linewidth=1)
