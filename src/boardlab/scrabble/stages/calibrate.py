"""Fit one model's calibration on the validation games, and its win chance on the training games."""

from bisect import bisect_left
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import static, win_chance
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.game import BOT
from boardlab.scrabble.prediction import findable, player_effects
from boardlab.scrabble.prediction.forecast import COVERAGE, interval, log_odds
from boardlab.scrabble.prediction.resources import save_resources


def interval_level(chances: Array, points: Array) -> float:
    """Points are lumpy, so an interval covers more than its share; find the one for 80%."""
    levels = np.arange(0.3, 0.99, 0.005)

    def excess(level: float) -> float:
        low, high = interval(chances, level)
        return float(((low <= points) & (points <= high)).mean()) - COVERAGE

    crossing = bisect_left(levels, 0.0, key=excess)
    nearest = min(levels[max(0, crossing - 1) : crossing + 1], key=lambda at: abs(excess(at)))
    return round(float(nearest), 3)


def _of_play(train: pd.DataFrame, lists: Lists) -> dict[str, Any]:
    """Fit what a review needs of the training games: how much people take, and who wins."""
    offers = static.offers(train, lists)
    known = win_chance.outcomes(train)
    # Whoever records only their own racks is mostly the stronger player, which would bias the fit.
    has_both_racks = train.nickname[offers.index].groupby(train.game_id).transform("nunique") == 2
    with_equity = win_chance.with_equity(known, offers.equity[has_both_racks])
    fitted = {
        "usual_share": float(train.points[offers.index].sum() / offers.points.sum()),
        "win_chance": win_chance.fit(known),
        "win_chance_by_equity": win_chance.fit(with_equity),
    }
    return {key: value for key, value in fitted.items() if value is not None}


def run(params: Params, model: str) -> None:
    layout = Layout("scrabble")
    config = params["scrabble"]["models"][model]
    folder = ModelFolder.of_stage("scrabble", model)
    turns = read_table(layout.clean / "turns.parquet")
    lists = Lists.of_run(layout)
    names = turns.nickname.to_numpy()
    arrays, rows, _ = tensors.load(layout.tensors(model))
    points = arrays["target"]
    held_out = rows["validation"]
    outputs = folder.predictor()(arrays, held_out)
    calibration: dict[str, Any] = {
        "encoding": config["encoding"],
        **config["calibrate"],
        "effects": {
            "model": player_effects.fit(points[held_out], outputs["points"], names[held_out])
        },
    }
    if "refit" in rows:  # As in the write-up, these effects come from every given turn.
        given = rows["refit"]
        xpoints = folder.predictor("refit")(arrays, given, "points")["points"]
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
    if "plays" in outputs:
        shortlists = findable.shortlists(arrays, held_out, outputs["plays"])
        calibration["findable"] = findable.fit(turns.iloc[held_out], shortlists, lists)
    calibration |= _of_play(turns[turns.split == "train"], lists)
    save_resources(folder, lists, layout.tensors(model))
    folder.save_calibration(calibration)


if __name__ == "__main__":
    main(run)
