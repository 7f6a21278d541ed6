"""The held-out Go problems and their vectors, for the benchmarks of the study app.

They need only the cleaned public data: `boardlab configure data=public && dvc repro go-clean`.
"""

import click
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.layout import Layout
from boardlab.core.commands.options import say_which
from boardlab.core.io.stored import read_table
from boardlab.go.formats import columns
from boardlab.go.similarity.library import Library

split_option = click.option("--split", type=click.Choice(["test", "validation"]), default="test")
model_option = click.option("--model", help="Whose embedding to use. Default: as for a player.")


def embedded(split: str, model: str | None) -> tuple[pd.DataFrame, Array]:
    """Return the problems of a split, numbered from 0, and a vector for each."""
    problems = read_table(Layout("go").clean / "problems.parquet")
    problems = problems[problems.split == split].reset_index(drop=True)
    embedder = Library(model=model).embedder
    say_which(embedder.folder)
    return problems, embedder.embed([columns.problem(row) for row in problems.to_dict("records")])
