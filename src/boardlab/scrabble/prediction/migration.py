"""Brings what a Scrabble model of format 1 or 2 stored up to date, as the model is opened."""

from dataclasses import replace
from itertools import product
from string import ascii_uppercase

import numpy as np

from boardlab.core.base.arrays import Arrays
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.formats.lists import PACKAGED, Lists, WordList
from boardlab.scrabble.lexicons import Family

FIRST_CURRENT_FORMAT = 3


def upgrade_lists(lists: Lists) -> None:
    """Such a model has no strict lists, so it proposes those of its words that the package has."""
    if not lists.american.path.exists():
        lists.american = lists.open
    for family, broad, name in (
        (Family.AMERICAN, lists.american, "vetted.txt.gz"),
        (Family.COLLINS, lists.open, "words.txt.gz"),
    ):
        lists.strict[family] = replace(broad, within=WordList(PACKAGED / name))
    lists.bot_leaves = lists.leaves


def upgraded_memory(memory: Arrays) -> Arrays:
    """Drop the counts of words' beginnings, since such a model learned with all of them at 0."""
    if "entries" not in memory:
        return memory
    beginnings = ["".join(each) for each in product(ascii_uppercase, repeat=vocabulary.AFFIX)]
    kept = ~np.isin(memory["entries"], vocabulary.keys(np.array(beginnings)) + vocabulary.BEGINS)
    return {**memory, "entries": memory["entries"][kept], "counts": memory["counts"][kept]}
