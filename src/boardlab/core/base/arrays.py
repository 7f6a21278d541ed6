"""Short names for NumPy's types, and for sets of arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = Mapping[str, Array]


def joined(parts: Sequence[Arrays]) -> dict[str, Array]:
    """Return each named array with the rows of all the parts."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
