"""The charts of each game."""

import numpy as np
import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_array, read_table
from boardlab.core.stats import logistic
from boardlab.go.evaluation import grouping
from boardlab.go.similarity.index import Index, index_path
from boardlab.go.similarity.library import Library
from boardlab.report import failures
from boardlab.report.figures import Section, reliability


def tictactoe(layout: Layout, section: Section, models: list[str]) -> None:
    section.learning_curves(
        layout, [m for m in models if "weights" not in section.metrics[m]], "loss"
    )
    with section.chart("Calibration on the test boards", "chance that x won", "observed") as axes:
        for model in models:
            rows = failures.tested(layout, model)
            reliability(axes, rows.probability, rows.x_wins, model)
    section.extras["worst"] = {model: failures.tictactoe(layout, model) for model in models}


def go(layout: Layout, section: Section, models: list[str]) -> None:
    section.learning_curves(layout, models, "top1")
    held_out = read_table(layout.predictions / "problems.parquet").query("split == 'test'")
    with section.chart(
        "Calibration on the test problems", "chance of the same kind", "observed"
    ) as axes:
        for model in models:
            vectors = read_array(layout.predictions / f"{model}.npy")[held_out.index]
            cosines, alike = grouping.pairs(
                vectors, held_out.book.to_numpy(str), held_out.chapter.to_numpy(str)
            )
            line = ModelFolder.of_stage(layout.game, model).calibration["same_kind"]["blend"]
            reliability(axes, logistic.probability(cosines, line), alike, model)
    for model in (name for name in models if "first_move_searched" in section.metrics[name]):
        caption = f"Calibration of {model}'s answers on the test problems"
        with section.chart(caption, "chance that the first move is right", "observed") as axes:
            rows = failures.tested(layout, model)
            reliability(axes, rows.chance, rows.first_move_searched, model)
    if not index_path(layout.root).exists():
        return
    library = Library(layout.root, Index.load(index_path(layout.root)).model)
    served = library.index.problems
    section.extras["worst"] = {model: failures.go(layout, model, served) for model in models}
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
        [
            failures.go_board(library.index.problems[row], cosines[row])
            for row in np.argsort(-cosines)[:5]
        ]
        for cosines in vectors[np.linspace(0, len(vectors) - 1, 6).astype(int)[1:-1]] @ vectors.T
    ]


def scrabble(layout: Layout, section: Section, models: list[str]) -> None:
    section.extras["worst"] = {model: failures.scrabble(layout, model) for model in models}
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
    for group in groups * (not rated.empty):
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
