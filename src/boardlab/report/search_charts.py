"""A search's trials: their score against each setting."""

import numpy as np
from matplotlib.ticker import Locator, LogLocator, MaxNLocator

from boardlab.core.report.section import Section
from boardlab.experiments.metrics import Metric
from boardlab.experiments.search.record import Record


def draw(search: Record, metric: Metric) -> list[tuple[str, str]]:
    section = Section({})
    for key in search.trials[0].point:
        label = key.lstrip("+").removeprefix(f"{metric.game}.models.{metric.model}.")
        trials = sorted(search.trials, key=lambda trial: trial.point[key])
        with section.chart(f"Each trial's {metric.name} by {label}", label, metric.name) as axes:
            places = [trial.point[key] for trial in trials]
            axes.xaxis.update_units(places)  # So that choices keep their order.
            for name, marker, is_leader in (("a trial", "o", False), ("a leader", "D", True)):
                own = [t for t in trials if t.value is not None and t.is_leader == is_leader]
                scores = np.array([trial.value for trial in own])
                axes.plot(
                    [trial.point[key] for trial in own], scores, marker, alpha=0.8, label=name
                )
            if unscored := [trial.point[key] for trial in trials if trial.value is None]:
                at_the_worst = [0.02 if metric.measure.higher_is_better else 0.98] * len(unscored)
                edge = axes.get_xaxis_transform()
                axes.plot(
                    unscored, at_the_worst, "x", color="0.5", transform=edge, label="given up"
                )
            axes.margins(y=0.12)
            axes.figure.legend(loc="outside lower center", ncols=3)
            if key in search.logarithmic:
                axes.set_xscale("log")
                axes.xaxis.set_major_formatter("{x:g}")
                axes.xaxis.set_major_locator(_ticks(places[-1] / places[0]))
                axes.xaxis.set_minor_formatter("")
    return section.charts


def _ticks(ratio: float) -> Locator:
    """Return few enough ticks to read, for a logarithmic axis whose ends have this ratio."""
    if ratio < 10:
        return MaxNLocator(4)
    return LogLocator(subs=(1, 2, 5) if ratio < 200 else (1,))
