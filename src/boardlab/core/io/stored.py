"""The arrays and tables that stages leave for each other. A damaged one is named."""

from pathlib import Path
from tokenize import TokenError
from typing import TYPE_CHECKING, Any

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import Damaged

if TYPE_CHECKING:
    import pandas as pd


def read_array(path: Path, is_mapped: bool = False) -> Array:
    try:
        return np.asarray(np.load(path, mmap_mode="r" if is_mapped else None))
    except (ValueError, EOFError, SyntaxError, TokenError):
        raise Damaged(path) from None


def read_table(path: Path, **options: Any) -> "pd.DataFrame":
    import pandas as pd  # The players' commands do without it.
    import pyarrow as pa

    try:
        return pd.read_parquet(path, **options)
    except pa.ArrowInvalid:
        raise Damaged(path) from None
