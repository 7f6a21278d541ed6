"""Brings a Scrabble model's resources up to date, as `core/io/migrations.py` does the rest."""

from dataclasses import replace
from functools import cached_property
from itertools import product
from string import ascii_uppercase

import numpy as np

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.layout import Layout
from boardlab.core.io import tensors
from boardlab.core.io.inference import require_file
from boardlab.core.io.model_folder import ModelFolder
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.formats.lists import PACKAGED, Lists, WordList
from boardlab.scrabble.lexicons import Family
from boardlab.scrabble.prediction.resources import RESOURCES, Resources


def open_resources(folder: ModelFolder, may_download: bool) -> Resources:
    is_current = folder.calibration["format_version"] >= 3
    return Resources(folder, may_download) if is_current else _OldResources(folder)


class _OldResources(Resources):
    """These are the resources of format 1 or 2. Format 1 left them in the workspace's `data`."""

    def __init__(self, folder: ModelFolder) -> None:
        self._lists_folder = self._memory_folder = folder.path / RESOURCES
        if folder.calibration["format_version"] == 1:
            layout = Layout("scrabble", folder.workspace)
            self._lists_folder = layout.clean
            self._memory_folder = layout.tensors(folder.name)

    @cached_property
    def lists(self) -> Lists:
        """It has no strict lists, so it proposes those of its words that the package has too."""
        lists = Lists(self._lists_folder)
        # Format 1 learned with a poorer open list, plus the words that stood and their plurals.
        stood = frozenset(map(bytes.decode, self.memory.get("stood", ())))
        new = stood - lists.open.words
        plurals = {f"{word}S" for word in new if 2 < len(word) < 15 and word[-1] != "S"}
        lists.open = replace(lists.open, unlisted=stood | plurals)
        if not lists.american.path.exists():
            lists.american = lists.open
        for family, broad, name in (
            (Family.AMERICAN, lists.american, "vetted.txt.gz"),
            (Family.COLLINS, lists.open, "words.txt.gz"),
        ):
            lists.strict[family] = replace(broad, within=WordList(PACKAGED / name))
        lists.bot_leaves = lists.leaves
        return lists

    @cached_property
    def memory(self) -> Arrays:
        """The counts of words' beginnings are dropped, since it learned with all of them at 0."""
        memory = tensors.load(require_file(self._memory_folder)).memory
        if "entries" not in memory:
            return memory
        beginnings = ["".join(each) for each in product(ascii_uppercase, repeat=vocabulary.AFFIX)]
        kept = ~np.isin(
            memory["entries"], vocabulary.keys(np.array(beginnings)) + vocabulary.BEGINS
        )
        return {**memory, "entries": memory["entries"][kept], "counts": memory["counts"][kept]}

    @property
    def usual_share(self) -> float | None:
        offered, scored = self.memory.get("typical", (None, None))
        return float(scored / offered) if offered else None
