"""The metrics of a table of predictions, whose `error` is squared."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.stats.bootstrap import interval95
from boardlab.scrabble import rules
from boardlab.scrabble.evaluation.measures import MEASURES, sliced
from boardlab.scrabble.game import BOT

LAST_PLOTTED_TURN = 30
Predictions = dict[str, pd.DataFrame]
"""The predictions, by the name of the model or baseline."""


def _rmse(rows: pd.DataFrame) -> float | None:
    return float(np.sqrt(rows.error.mean())) if len(rows) else None


def _scores(rows: pd.DataFrame, split: str) -> dict[str, Any]:
    rows = rows[rows.split == split]
    every = rows[rows.wanted]
    metrics: dict[str, Any] = {}
    for key, measure in MEASURES.items():
        counted = rows[measure.per_row(rows).notna()]
        metrics[key] = measure.value(counted) if len(counted) else None
        if split == "test" or key == "rmse":
            metrics[f"{key}_95"] = measure.interval(counted) if len(counted) else None
    if "low" in rows and len(human := every[every.nickname != BOT]):
        metrics["coverage80"] = float(human.points.between(human.low, human.high).mean())
    if split == "validation":
        return metrics
    groups = dict(list(every.groupby("source")))
    groups |= {"unseen_players": every[every.unseen], "bot": every[every.nickname == BOT]}
    metrics["rmse_by"] = {name: _rmse(part) for name, part in groups.items() if len(part)}
    if "network" in rows:
        raw = every.assign(error=(every.network - every.points) ** 2)
        metrics["rmse_uncalibrated"] = _rmse(raw)
    if "bingo" in rows:
        was_bingo = every.tiles == rules.RACK_SIZE
        metrics["bingo_brier"] = float(((every.bingo - was_bingo) ** 2).mean())
    return metrics


def _tested(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.wanted & (rows.split == "test")]


def compare(results: Predictions, models: Collection[str]) -> dict[str, Any]:
    """Return the metrics of every model and baseline.

    Each of `models` also gets its RMSE as a share of its rivals'.
    """
    metrics: dict[str, Any] = {
        name: _scores(rows, "test") | {"validation": _scores(rows, "validation")}
        for name, rows in results.items()
    }
    resampled = {name: MEASURES["rmse"].resampled(_tested(rows)) for name, rows in results.items()}
    for model in models:
        metrics[model]["slices"] = sliced(_tested(results[model]))
    rivals = [name for name in ("reference", "rack_only") if name in results]
    for model in [name for name in models if name not in rivals]:
        for rival in rivals:
            ratio = {"ratio": metrics[model]["rmse"] / metrics[rival]["rmse"]}
            interval = interval95(resampled[model] / resampled[rival])
            metrics[model][f"rmse_over_{rival}"] = ratio | interval
    return metrics


def rmse_by_turn(results: Predictions) -> pd.DataFrame:
    errors = {
        name: _tested(rows).error.groupby(rows.turn_number.clip(upper=LAST_PLOTTED_TURN)).mean()
        for name, rows in results.items()
    }
    return pd.DataFrame(errors) ** 0.5
