"""Scrabble's charts in the report, and the cases on which each model does worst."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.report.section import WORST_CASES, Section, reliability, tested
from boardlab.scrabble import diagram, rules

TEMPLATE = "scrabble/report.html"


def draw(layout: Layout, section: Section, models: list[str]) -> None:
    section.extras["worst"] = {model: _worst(layout, model) for model in models}
    groups = ["player", "time_control", "lexicon"]
    turns = read_table(
        layout.clean / "turns.parquet",
        columns=["game_id", "nickname", "turn_type", "split", "rating", *groups[1:]],
    )
    whole = turns[turns.split != "asked"]
    with section.chart("Turn types", "events (log scale)") as axes:
        counts = whole.turn_type.value_counts(ascending=True)
        axes.bar_label(axes.barh(counts.index, counts, log=True), padding=2)
        axes.margins(x=0.15)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    with section.chart("Game lengths", "events in a game", "games") as axes:
        lengths = whole.groupby("game_id").size().value_counts()
        axes.bar(lengths.index, lengths)
    rated = turns.drop_duplicates(["game_id", "nickname"]).dropna(subset="rating")
    rated["player"] = np.where(rated.nickname == "BetterBot", "BetterBot", "people")
    section.extras["has_ratings"] = not rated.empty
    for group in [] if rated.empty else groups:
        with section.chart(
            f"Ratings by {group.replace('_', ' ')}", "rating before the game", "density"
        ) as axes:
            bins = np.histogram_bin_edges(rated.rating, 20).tolist()
            for name, part in rated.groupby(group):
                axes.hist(
                    part.rating, bins, density=True, histtype="step", label=name or "not given"
                )
    section.learning_curves(layout, models, "squared error")
    with section.chart(
        "Error by turn on the test games", "turn (30 and later together)", "RMSE"
    ) as axes:
        for name, errors in pd.read_csv(layout.plots / "rmse_by_turn.csv", index_col=0).items():
            axes.plot(errors, label=name)
    with section.chart("Calibration on the test games", "expected points", "scored") as axes:
        for model in models:
            rows = read_table(layout.predictions / f"{model}.parquet").query(
                "wanted and split == 'test'"
            )
            reliability(axes, rows.expected, rows.points, model)
    with section.chart("Player effects", "players, in order", "points a turn") as axes:
        for model in models:
            effects = ModelFolder.of_stage(layout.game, model).calibration["effects"]["model"][
                "players"
            ]
            axes.plot(sorted(effects.values()), ".", label=model)


def _worst(layout: Layout, model: str) -> list[dict[str, Any]]:
    rows = tested(layout, model).query("wanted")
    keys = ["game_id", "turn_number", "points"]
    worst = rows.loc[
        (rows.expected - rows.points).abs().nlargest(WORST_CASES).index, [*keys, "expected"]
    ]
    turns = read_table(
        layout.clean / "turns.parquet",
        columns=[*keys, "rack", "location", "move", "board", "tiles"],
        filters=[("game_id", "in", worst.game_id.tolist())],
    )
    return [turn | {"tiles": _tiles(turn)} for turn in worst.merge(turns).to_dict("records")]


def _tiles(turn: dict[str, Any]) -> list[tuple[int, int, str, bool]]:
    """Return each tile's column, row and letter, and whether this turn placed it."""
    before = turn["board"]
    after = rules.play(before, turn["location"], turn["move"]).board if turn["tiles"] else before
    placed = diagram.tiles(after, before)
    return [(*tile, tile in placed) for tile in diagram.tiles(after)]
