"""What the stages ask of a Go encoding. docs/training/new-model.md shows how to write one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.core.io.tensors import Encoded
from boardlab.go.record import Record

Rows = Sequence[Mapping[str, Any]]
"""The rows of `games.parquet` or `problems.parquet`."""


class Encoding(Protocol):
    def examples(self, games: Rows, problems: Rows) -> Encoded:
        """Return the network's inputs, with the `move` to predict and the number of its `game`."""

    def describe(self, network: Network, records: Sequence[Record]) -> dict[str, Array]:
        """Return named blocks of features, a row for each problem.

        The views are mixed from them.
        """


class Examination(NamedTuple):
    blocks: dict[str, Array]
    position_only: dict[str, Array]
    """The blocks with the solutions hidden."""
    solved: Array
    """This is 1 where the network's first move, from the position alone, is a correct one."""


@runtime_checkable
class Solving(Encoding, Protocol):
    """An encoding whose network can also name a problem's first move."""

    def examine(self, network: Network, records: Sequence[Record]) -> Examination: ...
