"""Pairs of problems, each with a verdict on whether they are alike."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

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
    """Newton's method for the logistic curve from cosines to the chance of being alike."""
    design = np.column_stack([np.ones(len(cosines)), cosines])
    line = np.zeros(design.shape[1])
    for _ in range(12):
        chance = expit(design @ line)
        curvature = (design.T * weight * chance * (1 - chance)) @ design + 0.01 * np.eye(len(line))
        line += np.linalg.solve(curvature, design.T @ (weight * (alike - chance)) - 0.01 * line)
    return line
