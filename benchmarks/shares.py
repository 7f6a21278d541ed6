"""A table of how often some things were so, for the benchmarks that ask a judge."""

from collections.abc import Mapping, Sequence

import numpy as np

from boardlab.core.base.console import table
from boardlab.core.stats import intervals


def as_table(results: Mapping[str, Sequence[bool]]) -> str:
    """Give each list of results its count, its share and that share's 95% interval."""
    known = {name: np.array(values, float) for name, values in results.items() if len(values)}
    rows = [
        (name, len(values), values.mean(), *intervals.of_share(values).values())
        for name, values in known.items()
    ]
    return table(["", "count", "share", "low", "high"], rows)
