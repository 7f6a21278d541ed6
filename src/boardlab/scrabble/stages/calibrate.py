"""Fit the player effects and the rest of one model's calibration, on the validation games."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.files import write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.inference import FORMAT_VERSION, Network
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.game import BOT
from boardlab.scrabble.prediction import player_effects
from boardlab.scrabble.prediction.forecast import COVERAGE, interval, logit


def interval_level(chances: Array, points: Array) -> float:
    """Points are lumpy, so an interval covers more than its share; find the one for 80%."""
    levels = np.arange(0.3, 0.99, 0.005)
    bounds = (interval(chances, level) for level in levels)
    covered = np.array([((low <= points) & (points <= high)).mean() for low, high in bounds])
    return round(float(levels[np.abs(covered - COVERAGE).argmin()]), 3)


def run(params: Params, model: str) -> None:
    layout = Layout("scrabble")
    turns = pd.read_parquet(layout.clean / "turns.parquet", columns=["nickname", "tiles"])
    names = turns.nickname.to_numpy()
    arrays, rows, _ = tensors.load(layout.tensors(model))
    points, held_out = arrays["target"], rows["validation"]
    outputs = Network(layout.network(model))(arrays, held_out)
    calibration: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        **params["scrabble"]["models"][model]["calibrate"],
        "effects": {
            "model": player_effects.fit(points[held_out], outputs["points"], names[held_out])
        },
    }
    if "refit" in rows:  # As in the write-up, these effects come from every given turn.
        given = rows["refit"]
        xpoints = Network(layout.network(model), "refit")(arrays, given, "points")["points"]
        calibration["effects"]["refit"] = player_effects.fit(points[given], xpoints, names[given])
    if "chances" in outputs:
        human = names[held_out] != BOT
        human |= not human.any()
        level = interval_level(outputs["chances"][human], points[held_out][human])
        calibration["interval_level"] = level
    bingos = turns.tiles.to_numpy()[held_out] == rules.RACK_SIZE
    if "bingo" in outputs and bingos.any():
        calibration["bingo"] = logistic.fit(logit(outputs["bingo"]), bingos, "bingos")
    by_bot = rows["train"][names[rows["train"]] == BOT]
    if "bot_points" in arrays and len(by_bot):
        calibration["bot_hit_rate"] = float((arrays["bot_points"][by_bot] == points[by_bot]).mean())
    write_json(layout.calibration(model), calibration)


if __name__ == "__main__":
    main(run)
