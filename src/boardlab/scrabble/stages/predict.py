"""Score every model beside the baselines on held-out games, and answer the turns asked for."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core import tensors
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.intervals import interval95, resampled_means
from boardlab.core.network import Network, read_calibration
from boardlab.core.tensors import Array
from boardlab.scrabble import adjustments, baselines, rules
from boardlab.scrabble.forecast import forecast
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.game import BOT, HIDDEN
from boardlab.scrabble.table import to_predict

LAYOUT = Layout("scrabble")
ASKED_TURN = 20


def _rmse(rows: pd.DataFrame) -> float | None:
    return float(np.sqrt(rows.error.mean())) if len(rows) else None


def _resampled_rmse(rows: pd.DataFrame) -> Array:
    return np.sqrt(resampled_means(rows.error.to_numpy(), rows.game_id.to_numpy()))


def scores(rows: pd.DataFrame, split: str) -> dict[str, Any]:
    rows = rows[rows.split == split]
    every, twentieth = rows[rows.wanted], rows[rows.turn_number == ASKED_TURN]
    metrics: dict[str, Any] = {"rmse": _rmse(every), "rmse_turn20": _rmse(twentieth)}
    if "low" in rows and len(human := every[every.nickname != BOT]):
        metrics["coverage80"] = float(human.points.between(human.low, human.high).mean())
    if split == "validation":
        return metrics
    for key, part in (("rmse_95", every), ("rmse_turn20_95", twentieth)):
        metrics[key] = interval95(_resampled_rmse(part)) if len(part) else None
    groups = dict(list(every.groupby("source")))
    groups |= {"unseen_players": every[every.unseen], "bot": every[every.nickname == BOT]}
    metrics["rmse_by"] = {name: _rmse(part) for name, part in groups.items() if len(part)}
    if "network" in rows:
        metrics["rmse_uncalibrated"] = _rmse(
            every.assign(error=(every.network - every.points) ** 2)
        )
    if "bingo" in rows:
        metrics["bingo_brier"] = float(
            ((every.bingo - (every.tiles == rules.RACK_SIZE)) ** 2).mean()
        )
    return metrics


def run(params: Params) -> None:
    turns = pd.read_parquet(LAYOUT.clean / "turns.parquet")
    turns["wanted"] = to_predict(turns)
    train = turns[turns.wanted & (turns.split == "train")]
    turns["unseen"] = ~turns.nickname.isin(train.nickname.unique())
    bonus = adjustments.challenge_bonus(turns[turns.split == "train"])
    ruled = pd.Series(adjustments.administrative(turns, Lists(LAYOUT.clean), bonus))
    is_held_out = turns.split.isin(["validation", "test"]) & turns.usable
    held_out = turns[is_held_out & (turns.wanted | (turns.turn_number == ASKED_TURN))]
    hidden = turns[turns.turn_type == HIDDEN]

    def finish(rows: pd.DataFrame, predicted: pd.DataFrame) -> pd.DataFrame:
        kept = ["game_id", "turn_number", "nickname", "source", "split", "wanted", "unseen"]
        rows = rows[[*kept, "tiles", "points"]].join(predicted)
        rows["expected"] = ruled[rows.index].fillna(rows.expected)
        return rows.assign(error=(rows.expected - rows.points) ** 2)

    results: dict[str, pd.DataFrame] = {}
    metrics: dict[str, Any] = {"data": params["data"]["profile"]}
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        for model in params["scrabble"]["models"]:
            arrays = tensors.load(LAYOUT.tensors(model)).arrays
            calibration = read_calibration(LAYOUT.calibration(model))
            parts = []
            for fit, rows in (("model", held_out), ("refit", hidden)):
                if len(rows):
                    network, at = Network(LAYOUT.network(model), fit), rows.index.to_numpy()
                    parts.append(
                        finish(rows, forecast(network, calibration, turns, arrays, at, fit))
                    )
            results[model] = pd.concat(parts)
            results[model].drop(columns="error").to_parquet(
                folder / f"{model}.parquet", index=False
            )
            metrics[model] = {k: calibration[k] for k in ("bot_hit_rate",) if k in calibration}
        for name, expected in (
            ("mean", baselines.mean(train, held_out)),
            ("rack_only", baselines.rack_only(train, held_out, params["scrabble"]["rack_only"])),
        ):
            results[name] = finish(held_out, pd.DataFrame({"expected": expected}, held_out.index))
        tested = {name: r[r.wanted & (r.split == "test")] for name, r in results.items()}
        for name, rows in results.items():
            validation = {"validation": scores(rows, "validation")}
            metrics[name] = scores(rows, "test") | metrics.get(name, {}) | validation
        for model in params["scrabble"]["models"].keys() - {"reference"}:
            for rival in [name for name in ("reference", "rack_only") if name in tested]:
                ratios = _resampled_rmse(tested[model]) / _resampled_rmse(tested[rival])
                ratio = metrics[model]["rmse"] / metrics[rival]["rmse"]
                metrics[model][f"rmse_over_{rival}"] = {"ratio": ratio} | interval95(ratios)
        by_turn = {
            n: r.error.groupby(r.turn_number.clip(upper=30)).mean() for n, r in tested.items()
        }
        np.sqrt(pd.DataFrame(by_turn)).to_csv(plots / "rmse_by_turn.csv", float_format="%.2f")
    test = held_out[held_out.split == "test"]
    metrics["turns"] = {
        "train": len(train),
        "test": int(test.wanted.sum()),
        "test_turn20": int((test.turn_number == ASKED_TURN).sum()),
        "test_unseen_players": int((test.wanted & test.unseen).sum()),
    }
    write_json(LAYOUT.metrics, metrics, decimals=4)


if __name__ == "__main__":
    main(run)
