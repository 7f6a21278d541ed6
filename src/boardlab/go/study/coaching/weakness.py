"""A player's chance of solving a problem: a rating, and a Gaussian process over the embedding.

    logit(chance) = SLOPE * (rating - the problem's rank) + AT_LEVEL + weakness(its vector)

Both parts take each result as a Gaussian observation of that logit, linearised at the chance
that the rating gives.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import expit

from boardlab.core.base.arrays import Array

SLOPE = 0.3
AT_LEVEL = 0.5
"""The logit of solving a problem of one's own rank: 62%."""
DRIFT = 0.02
"""The variance that each attempt adds to the rating, since players improve."""
SPREAD = 0.8
"""The prior deviation of a weakness, in logits."""
EXPLORATION = 0.1
"""The share of the posterior deviation that Thompson sampling uses. Among hundreds of candidates,
the whole of it would make the choice nearly random."""


@dataclass(frozen=True)
class Rating:
    mean: float
    variance: float = 16.0

    def logit(self, ranks: Array) -> Array:
        return SLOPE * (self.mean - ranks) + AT_LEVEL

    def after(self, rank: int, solved: bool) -> "Rating":
        chance = float(expit(self.logit(np.array(rank))))
        variance = 1 / (1 / (self.variance + DRIFT) + SLOPE**2 * chance * (1 - chance))
        return Rating(self.mean + variance * SLOPE * (solved - chance), variance)


def _kernel(these: Array, those: Array) -> Array:
    """Unlike problems say nothing of each other, so a negative cosine counts as 0."""
    return SPREAD**2 * (these @ those.T).clip(0)


def _cholesky(kernel: Array, noise: Array) -> Array:
    """Clipped cosines of very few dimensions may be no covariance; more noise makes them one."""
    try:
        return np.linalg.cholesky(kernel + np.diag(noise))
    except np.linalg.LinAlgError:
        return np.linalg.cholesky(kernel + np.diag(noise - np.linalg.eigvalsh(kernel)[0]))


class Weakness:
    """The posterior after attempts at `vectors`, whose `chances` the rating alone gives."""

    def __init__(self, vectors: Array, solved: Array, chances: Array) -> None:
        chances = chances.clip(0.15, 0.85)
        noise = 1 / (chances * (1 - chances))
        self._vectors = vectors
        self._factor = _cholesky(_kernel(vectors, vectors), noise).astype(np.float32)
        self._weights = self._whitened(((solved - chances) * noise).astype(np.float32))

    def _whitened(self, values: Array) -> Array:
        return solve_triangular(self._factor, values, lower=True, check_finite=False)

    def at(self, vectors: Array) -> tuple[Array, Array]:
        """The mean, below 0 where the player is weak, and the deviation."""
        near = self._whitened(_kernel(vectors, self._vectors).T)
        return self._weights @ near, np.sqrt((SPREAD**2 - (near**2).sum(0)).clip(0))

    def choose(self, vectors: Array, rng: np.random.Generator) -> tuple[int, float]:
        """Thompson sampling: the candidate that is weakest in one draw, and its mean."""
        mean, deviation = self.at(vectors)
        chosen = int(np.argmin(mean + EXPLORATION * deviation * rng.standard_normal(len(mean))))
        return chosen, float(mean[chosen])
