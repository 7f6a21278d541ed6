"""A player's chance of solving a problem: a rating, and a Gaussian process over the embedding.

    logit(chance) = SLOPE * (rating - the problem's rank) + AT_LEVEL + weakness(its vector)

Both parts take each result as a Gaussian observation of that logit, linearised at the chance
that is expected.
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
SPREAD = 1.13
"""The prior deviation of a weakness, in logits."""
EXPLORATION = 0.03
"""The share of the posterior deviation that Thompson sampling uses. Among hundreds of candidates,
the whole of it would make the choice nearly random."""


@dataclass(frozen=True)
class Rating:
    """Skill at an average problem, by a Kalman filter.

    The coach serves what it takes for weaknesses, so results alone would understate skill. The
    filter therefore also learns `bearing`: how much of an expected weakness comes true.
    """

    mean: float
    bearing: float = 0.4
    covariance: tuple[tuple[float, float], ...] = ((16.0, 0.0), (0.0, 2.0))

    def logit(self, ranks: Array) -> Array:
        return SLOPE * (self.mean - ranks) + AT_LEVEL

    def after(self, rank: int, solved: bool, weakness: float = 0.0) -> "Rating":
        chance = float(expit(self.logit(np.array(rank)) + self.bearing * weakness))
        slopes = np.array([SLOPE, weakness])
        prior = np.diag([DRIFT, 0]) + self.covariance
        gain = prior @ slopes
        precision = chance * (1 - chance)
        covariance = prior - np.outer(gain, gain) * precision / (1 + precision * slopes @ gain)
        mean, bearing = (self.mean, self.bearing) + covariance @ slopes * (solved - chance)
        return Rating(float(mean), float(bearing), tuple(map(tuple, covariance.tolist())))


def _kernel(these: Array, those: Array) -> Array:
    """Unlike problems say nothing of each other: a negative cosine is 0, and a small one less."""
    cosines = (these @ those.T).clip(0)
    return SPREAD**2 * cosines * np.sqrt(cosines)


def _cholesky(kernel: Array, noise: Array) -> Array:
    """Clipped cosines of very few dimensions may be no covariance; more noise makes them one."""
    try:
        return np.linalg.cholesky(kernel + np.diag(noise))
    except np.linalg.LinAlgError:
        return np.linalg.cholesky(kernel + np.diag(noise - np.linalg.eigvalsh(kernel)[0]))


class Weakness:
    """The posterior after attempts at `vectors`, whose `chances` the rating alone gives."""

    def __init__(self, vectors: Array, solved: Array, chances: Array) -> None:
        moderate = chances.clip(0.15, 0.85)
        noise = 1 / (moderate * (1 - moderate))
        self._vectors = vectors
        self._factor = _cholesky(_kernel(vectors, vectors), noise).astype(np.float32)
        self._weights = self._whitened(((solved - chances) * noise).astype(np.float32))

    def _whitened(self, values: Array) -> Array:
        return solve_triangular(self._factor, values, lower=True, check_finite=False)

    def at(self, vectors: Array) -> tuple[Array, Array]:
        """Return the mean, below 0 where the player is weak, and the deviation."""
        near = self._whitened(_kernel(vectors, self._vectors).T)
        return self._weights @ near, np.sqrt((SPREAD**2 - (near**2).sum(0)).clip(0))


def weakest(mean: Array, deviation: Array, rng: np.random.Generator) -> int:
    """Return the candidate that is weakest in one draw, which is Thompson sampling."""
    return int(np.argmin(mean + EXPLORATION * deviation * rng.standard_normal(len(mean))))
