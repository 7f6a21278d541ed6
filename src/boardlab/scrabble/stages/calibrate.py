"""Fit the player effects and the rest of one model's calibration, on the validation games."""

from bisect import bisect_left
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.game import BOT
from boardlab.scrabble.prediction import player_effects
from boardlab.scrabble.prediction.forecast import COVERAGE, interval, log_odds
from boardlab.scrabble.prediction.forecaster import save_resources


def interval_level(chances: Array, points: Array) -> float:
    """Points are lumpy, so an interval covers more than its share; find the one for 80%."""
    levels = np.arange(0.3, 0.99, 0.005)

    def excess(level: float) -> float:
        low, high = interval(chances, level)
        return float(((low <= points) & (points <= high)).mean()) - COVERAGE

    crossing = bisect_left(levels, 0.0, key=excess)
    nearest = min(levels[max(0, crossing - 1) : crossing + 1], key=lambda at: abs(excess(at)))
    return round(float(nearest), 3)


def run(params: Params, model: str) -> None:
    layout, config = Layout("scrabble"), params["scrabble"]["models"][model]
    folder = ModelFolder.of_stage("scrabble", model)
    turns = pd.read_parquet(layout.clean / "turns.parquet", columns=["nickname", "tiles"])
    names = turns.nickname.to_numpy()
    arrays, rows, _ = tensors.load(layout.tensors(model))
    points, held_out = arrays["target"], rows["validation"]
    outputs = folder.network()(arrays, held_out)
    calibration: dict[str, Any] = {
        "encoding": config["encoding"],
        **config["calibrate"],
        "effects": {
            "model": player_effects.fit(points[held_out], outputs["points"], names[held_out])
        },
    }
    if "refit" in rows:  # As in the write-up, these effects come from every given turn.
        given = rows["refit"]
        xpoints = folder.network("refit")(arrays, given, "points")["points"]
        calibration["effects"]["refit"] = player_effects.fit(points[given], xpoints, names[given])
    if "chances" in outputs:
        human = names[held_out] != BOT
        human |= not human.any()
        level = interval_level(outputs["chances"][human], points[held_out][human])
        calibration["interval_level"] = level
    bingos = turns.tiles.to_numpy()[held_out] == rules.RACK_SIZE
    if "bingo" in outputs and bingos.any():
        calibration["bingo"] = logistic.fit(log_odds(outputs["bingo"]), bingos, "bingos")
    by_bot = rows["train"][names[rows["train"]] == BOT]
    if "bot_points" in arrays and len(by_bot):
        calibration["bot_hit_rate"] = float((arrays["bot_points"][by_bot] == points[by_bot]).mean())
    save_resources(folder, layout.clean, layout.tensors(model))
    folder.save_calibration(calibration)


if __name__ == "__main__":
    main(run)
