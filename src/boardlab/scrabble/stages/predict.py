"""Score every model, their blend and the mean on held-out games, and answer the turns asked for."""

from typing import Any

import pandas as pd

from boardlab.core.base import profiles
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.scrabble.analysis import static
from boardlab.scrabble.analysis.win_chance import WinChances
from boardlab.scrabble.evaluation import blending, chances, scoring
from boardlab.scrabble.evaluation.measures import ASKED_TURN
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.turns_table import to_predict
from boardlab.scrabble.game import HIDDEN
from boardlab.scrabble.prediction import adjustments, findable
from boardlab.scrabble.prediction.forecast import forecast

LAYOUT = Layout("scrabble")
_KEPT = [
    *("game_id", "turn_number", "nickname", "source", "split"),
    *("wanted", "unseen", "tiles", "points", "rating", "bag", "has_blank"),
]


def _finish(turns: pd.DataFrame, predicted: pd.DataFrame) -> pd.DataFrame:
    """Return the predicted turns, with the challenge rules applied and the squared `error`."""
    rows = turns.loc[predicted.index, _KEPT].join(predicted)
    rows["expected"] = turns.ruled[rows.index].fillna(rows.expected)
    return rows.assign(error=(rows.expected - rows.points) ** 2)


def _predict(model: str, turns: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    """Return the held-out turns from the model, and the competition's hidden ones from its refit.

    Each has a `shortlist`, if the model says which plays are findable.
    """
    arrays = tensors.load(LAYOUT.tensors(model)).arrays
    folder = ModelFolder.of_stage("scrabble", model)
    parts = []
    for fit, rows in (("model", held_out), ("refit", turns[turns.turn_type == HIDDEN])):
        if len(rows):
            outputs = folder.predictor(fit)(arrays, at := rows.index.to_numpy())
            predicted = forecast(outputs, folder.calibration, turns, arrays, at, fit)
            if "findable" in folder.calibration:
                predicted["shortlist"] = findable.shortlists(arrays, at, outputs["plays"])
            parts.append(_finish(turns, predicted))
    return pd.concat(parts)


def _score_chances(
    model: str, turns: pd.DataFrame, predicted: pd.DataFrame, offers: pd.DataFrame
) -> dict[str, Any]:
    fitted = ModelFolder.of_stage("scrabble", model).calibration
    metrics = {"bot_hit_rate": fitted["bot_hit_rate"]} if "bot_hit_rate" in fitted else {}
    if "win_chance" in fitted:
        won = chances.of_winning(turns[turns.split == "test"], offers, WinChances.of_model(fitted))
        metrics["win_chance"] = won
    if "findable" in fitted:
        test = predicted[predicted.wanted & (predicted.split == "test")]
        known = findable.cases(turns.loc[test.index], list(test.shortlist), Lists.of_run(LAYOUT))
        metrics["findable"] = chances.of_finding(known, fitted["findable"])
    return metrics


def run(params: Params) -> None:
    turns = read_table(LAYOUT.clean / "turns.parquet")
    turns["wanted"] = to_predict(turns)
    turns["has_blank"] = turns.rack.str.contains("?", regex=False)
    train = turns[turns.wanted & (turns.split == "train")]
    turns["unseen"] = ~turns.nickname.isin(train.nickname.unique())
    lists = Lists.of_run(LAYOUT)
    bonus = adjustments.challenge_bonus(turns[turns.split == "train"])
    turns["ruled"] = adjustments.administrative(turns, lists, bonus)
    is_held_out = turns.split.isin(["validation", "test"]) & turns.usable
    held_out = turns[is_held_out & (turns.wanted | (turns.turn_number == ASKED_TURN))]
    models = params["scrabble"]["models"]
    results = {model: _predict(model, turns, held_out) for model in models}
    weights: dict[str, float] = {}
    if len(models) > 1:
        expected, weights = blending.blend(results)
        results["blend"] = _finish(turns, expected.to_frame("expected"))
    results["mean"] = _finish(
        turns, pd.DataFrame({"expected": train.points.mean()}, held_out.index)
    )
    metrics: dict[str, Any] = {"data": profiles.of_input(LAYOUT.clean)}
    metrics |= scoring.compare(results, models)
    if weights:
        metrics["blend"]["weights"] = weights
    with atomic_folder(LAYOUT.predictions) as folder, atomic_folder(LAYOUT.plots) as plots:
        (folder / "baselines").mkdir()
        for name, rows in results.items():
            path = (folder / "baselines" if name == "mean" else folder) / f"{name}.parquet"
            rows.drop(columns=["error", "shortlist"], errors="ignore").to_parquet(path, index=False)
        offers = static.offers(turns[turns.split == "test"], lists)
        for model in models:
            metrics[model] |= _score_chances(model, turns, results[model], offers)
        scoring.rmse_by_turn(results).to_csv(plots / "rmse_by_turn.csv", float_format="%.2f")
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
