"""The problems that may reach the index."""

import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_table

SERVED_COLUMNS = [
    *("id", "name", "title", "chapter", "terms", "rank", "grade", "rank_is_estimate", "also_in"),
    *("size", "black", "white", "to_play", "tree", "prompt", "guess", "has_answer"),
    *("x", "y", "region"),
]


def servable(problems: pd.DataFrame, books: list[str]) -> pd.DataFrame:
    """Return one row for each position, and a graded one if there is a choice.

    Its `also_in` names the others.
    """
    from_sgf = problems.book == problems.source
    allowed = problems[problems.book.isin(books) | (from_sgf & (problems.split != "classes"))]
    chosen = allowed.sort_values("rank", key=pd.isna, kind="stable").drop_duplicates("id")
    others = allowed.drop(chosen.index)
    also_in = (others.title + ", " + others["name"]).groupby(others.id).agg("; ".join)
    return chosen.assign(also_in=[also_in.get(name, "") for name in chosen.id]).sort_index()


def cleaned_and_mined(layout: Layout) -> pd.DataFrame:
    mined = sorted(layout.outputs.glob("mined/*/problems.parquet"))
    paths = [layout.clean / "problems.parquet", *mined]
    return pd.concat(map(read_table, paths), ignore_index=True)
