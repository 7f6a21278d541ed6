"""Where a model fails: its slices as tables, and its worst cases as boards."""

from typing import Any

import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_table
from boardlab.go import diagram
from boardlab.go.formats import columns
from boardlab.go.rules import points
from boardlab.scrabble import rules

CASES = 4
Cases = list[dict[str, Any]]


def slices(metrics: dict[str, Any], models: list[str]) -> dict[str, dict[str, Any]]:
    """A table for each way of slicing, with a column for each model and measure."""
    tables: dict[str, dict[str, Any]] = {}
    for model in models:
        for cell in metrics[model].get("slices", ()):
            table = tables.setdefault(cell["by"], {"columns": {}, "rows": {}})
            table["columns"][model, cell["metric"]] = None
            table["rows"].setdefault(cell["slice"], {})[model, cell["metric"]] = cell
    return tables


def tested(layout: Layout, model: str) -> pd.DataFrame:
    """Return a model's predictions on the test rows."""
    rows = read_table(layout.predictions / f"{model}.parquet")
    return rows[rows.split == "test"]


def tictactoe(layout: Layout, model: str) -> Cases:
    rows = tested(layout, model)
    return rows.loc[(rows.probability - rows.x_wins).abs().nlargest(CASES).index].to_dict("records")


def go_board(row: dict[str, Any], similarity: float) -> dict[str, Any]:
    record = columns.problem(row)
    rows, across = diagram.bounds(record)
    sides = {"black": record.start.black, "white": record.start.white}
    stones = [(*point, side) for side, each in sides.items() for point in points(each)]
    answers = [(*point, "answer") for point in record.solutions() if point]
    return row | {
        "rows": rows,
        "columns": across,
        "marks": stones + answers,
        "similarity": similarity,
    }


def go(layout: Layout, model: str, served: list[dict[str, Any]]) -> Cases:
    """Most test problems are in copyright, so only those that the index serves are drawn."""
    shown, rows = {row["id"]: row for row in served}, tested(layout, model)
    if rows.empty:
        return []
    worst = rows[rows.id.isin(list(shown))].drop_duplicates("id").nsmallest(CASES, "precision_at_5")
    return [go_board(shown[row.id], row.precision_at_5) for row in worst.itertuples()]


def scrabble(layout: Layout, model: str) -> Cases:
    rows, keys = tested(layout, model).query("wanted"), ["game_id", "turn_number", "points"]
    worst = rows.loc[(rows.expected - rows.points).abs().nlargest(CASES).index, [*keys, "expected"]]
    turns = read_table(
        layout.clean / "turns.parquet",
        columns=[*keys, "rack", "location", "move", "board", "tiles"],
        filters=[("game_id", "in", worst.game_id.tolist())],
    )
    return [turn | {"tiles": _tiles(turn)} for turn in worst.merge(turns).to_dict("records")]


def _tiles(turn: dict[str, Any]) -> list[tuple[int, int, str, bool]]:
    """The column, row and letter of each tile after the turn, and whether the turn placed it."""
    before = turn["board"]
    after = rules.play(before, turn["location"], turn["move"]).board if turn["tiles"] else before
    return [
        (square % rules.SIZE, square // rules.SIZE, chr(tile), not before[square])
        for square, tile in enumerate(after)
        if tile
    ]
