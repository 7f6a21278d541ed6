"""The chance that a query is of the same kind as a problem, which means of the same chapter.

The cosine alone cannot know how finely a book is divided. So the chance also weighs how many of the
query's other neighbours in that book are in the problem's chapter.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import logit

from boardlab.core.base.arrays import Array
from boardlab.core.stats import logistic

VOTERS = 50
"""This many of a query's nearest problems vote for their chapters."""
HALF_WEIGHT_AT = 5
"""The neighbour that is this many places behind the nearest has half its weight."""
PRIOR_SHARE = 0.2
"""A share is drawn towards this, by the weight of one nearest neighbour."""


def shares(kinds: Sequence[tuple[Hashable, Hashable]]) -> Array:
    """Return the share of its book's votes that each neighbour's chapter has.

    `kinds` has each neighbour's book and chapter, the nearest first. The share is NaN where the
    book's voters are all of one chapter, as in a book that has no chapters.
    """
    votes: dict[Hashable, dict[Hashable, float]] = defaultdict(lambda: defaultdict(float))
    for place, (book, chapter) in enumerate(kinds[:VOTERS]):
        votes[book][chapter] += 1 / (1 + place / HALF_WEIGHT_AT)
    totals = {book: sum(each.values()) for book, each in votes.items() if len(each) > 1}
    return np.array(
        [
            (votes[book][chapter] + PRIOR_SHARE) / (totals[book] + 1) if book in totals else np.nan
            for book, chapter in kinds
        ]
    )


def _inputs(cosines: Array, shares: Array) -> Array:
    return np.column_stack([cosines, logit(shares)])


def fit(cosines: Array, shares: Array, alike: Array, what: str) -> list[float] | None:
    known = ~np.isnan(shares)
    if not known.any():
        return None
    return logistic.fit_several(_inputs(cosines, shares)[known], alike[known], what)


def chances(calibration: Mapping[str, Any], view: str, cosines: Array, shares: Array) -> Array:
    """A model with no fit to the shares, or a problem with no share, goes by the cosine."""
    by_cosine = logistic.probability(cosines, calibration["same_kind"][view])
    if not (weights := calibration["same_kind_by_chapter"].get(view)):
        return by_cosine
    by_chapter = logistic.chances(_inputs(cosines, shares), weights)
    return np.where(np.isnan(shares), by_cosine, by_chapter)
