"""Go's charts in the report, and the cases on which each model does worst."""

from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_array, read_table
from boardlab.core.report.section import WORST_CASES, Section, reliability, tested
from boardlab.go import diagram
from boardlab.go.evaluation import grouping
from boardlab.go.formats import columns
from boardlab.go.rules import points
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.index import Index, index_path
from boardlab.go.similarity.library import Library

TEMPLATE = "go/report.html"


def draw(layout: Layout, section: Section, models: list[str]) -> None:
    section.learning_curves(layout, models, "top1")
    held_out = read_table(layout.predictions / "problems.parquet").query("split == 'test'")
    with section.chart(
        "Calibration on the test problems", "chance of the same kind", "observed"
    ) as axes:
        for model in models:
            vectors = read_array(layout.predictions / f"{model}.npy")[held_out.index]
            cosines, shares, alike = grouping.pairs(
                vectors, held_out.book.to_numpy(str), held_out.chapter.to_numpy(str)
            )
            fitted = ModelFolder.of_stage(layout.game, model).calibration
            reliability(axes, same_kind.chances(fitted, "blend", cosines, shares), alike, model)
    for model in (name for name in models if "first_move_searched" in section.metrics[name]):
        caption = f"Calibration of {model}'s answers on the test problems"
        with section.chart(caption, "chance that the first move is right", "observed") as axes:
            rows = tested(layout, model)
            reliability(axes, rows.chance, rows.first_move_searched, model)
    if not index_path(layout.root).exists():
        return
    library = Library(layout.root, Index.load(index_path(layout.root)).model)
    served = library.index.problems
    section.extras["worst"] = {model: _worst(layout, model, served) for model in models}
    indexed = pd.DataFrame(library.index.problems)
    maps = {
        f"t-SNE of the classes under {m}": pd.read_csv(layout.plots / f"tsne_{m}.csv")
        for m in models
    }
    kinds = indexed.title if indexed.title.nunique() > 1 else indexed.chapter
    maps["The map of the problems that may be served"] = indexed.assign(kind=kinds)
    for caption, table in maps.items():
        with section.chart(caption) as axes:
            for kind, part in table.groupby("kind"):
                axes.scatter(
                    part.x,
                    part.y,
                    min(40, 4000 / len(table)),
                    label=kind,
                    rasterized=True,
                    linewidths=0,
                )
            axes.set_axis_off()
            axes.figure.legend(
                loc="outside right center", fontsize=6.5, markerscale=max(1, len(table) ** 0.5 / 15)
            )
    vectors = library.mix(library.index.blocks, "blend")
    section.extras["neighbours"] = [
        [_board(library.index.problems[row], cosines[row]) for row in np.argsort(-cosines)[:5]]
        for cosines in vectors[np.linspace(0, len(vectors) - 1, 6).astype(int)[1:-1]] @ vectors.T
    ]


def _worst(layout: Layout, model: str, served: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Most test problems are in copyright, so only those that the index serves are drawn."""
    shown = {row["id"]: row for row in served}
    rows = tested(layout, model)
    if rows.empty:
        return []
    worst = (
        rows[rows.id.isin(list(shown))]
        .drop_duplicates("id")
        .nsmallest(WORST_CASES, "precision_at_5")
    )
    return [_board(shown[row.id], row.precision_at_5) for row in worst.itertuples()]


def _board(row: dict[str, Any], similarity: float) -> dict[str, Any]:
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
