"""The problems that may reach the index."""

import pandas as pd

from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_table


def cleaned_and_mined(layout: Layout) -> pd.DataFrame:
    mined = sorted(layout.outputs.glob("mined/*/problems.parquet"))
    paths = [layout.clean / "problems.parquet", *mined]
    return pd.concat(map(read_table, paths), ignore_index=True)
