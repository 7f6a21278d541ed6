"""Pairs of problems, each with a verdict on whether they are alike."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from boardlab.core.base.arrays import Array


class Pairs(NamedTuple):
    first: Array
    second: Array
    alike: Array
    weight: Array

    def only(self, chosen: Array) -> "Pairs":
        return Pairs(*(part[chosen] for part in self))

    def cosines(self, vectors: Array) -> Array:
        return (vectors[self.first] * vectors[self.second]).sum(1)


def logistic_line(cosines: Array, alike: Array, weight: Array) -> Array:
    """Return the intercept and slopes from cosines to the chance of being alike, which may be a
    share.

    Each pair counts as alike and as unlike, in proportion. A light penalty keeps the line finite.
    """
    design = np.tile(np.column_stack([np.ones(len(cosines)), cosines]), (2, 1))
    shares = np.concatenate([weight * (1.0 - alike), weight * alike]) + 1e-12
    # scikit-learn would not penalise an intercept of its own.
    model = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
    return model.fit(design, np.repeat([0, 1], len(cosines)), shares).coef_[0]
