"""What the stages ask of a Scrabble encoding. docs/training/new-model.md shows how to write one."""

from typing import Any, Protocol

import pandas as pd

from boardlab.core.base.arrays import Array, Arrays
from boardlab.scrabble.formats.lists import Lists, WordList


class Encode(Protocol):
    """An encoding's `_target_`."""

    def __call__(
        self, turns: pd.DataFrame, lists: Lists, *options: Any, **named: Any
    ) -> tuple[dict[str, Array], dict[str, Array]]:
        """Return arrays with a row for each turn, and what the training games taught."""


class EncodeNew(Protocol):
    """An encoding that has a memory defines this beside its target, as `encode_new`."""

    def __call__(
        self, turns: pd.DataFrame, lists: Lists, memory: Arrays, words: WordList
    ) -> dict[str, Array]:
        """Return the same arrays, for a player's own games."""
