"""A linear map of the embedding that pulls like problems together."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.votes.pairs import Pairs, logistic_line

FEWEST_PAIRS = 40
STEPS = 6
"""L-BFGS takes this many steps.

Stopping this early generalises better than converging under any penalty tried.
"""
DIAGONAL = 10.0
"""Rescaling a dimension is this much freer than mixing two."""
NEGATIVES = 10
"""How many random pairs are pushed apart for each pair that is pulled together."""


def _with_negatives(pairs: Pairs) -> Pairs:
    """Votes are only ever cast on near neighbours, so they alone would not keep others apart."""
    rng = np.random.default_rng(0)
    liked = pairs.only(pairs.alike)
    these = np.resize(np.concatenate([liked.first, liked.second]), NEGATIVES * len(liked.first))
    those = rng.choice(np.concatenate([pairs.first, pairs.second]), len(these))
    drawn = (these, those, np.zeros(len(these), bool), np.tile(liked.weight, NEGATIVES))
    return Pairs(*map(np.concatenate, zip(pairs, drawn, strict=True)))


def fit(vectors: Array, pairs: Pairs, penalty: float) -> Array:
    """Return a matrix near the identity under which the pairs' cosines best predict their verdicts.

    The loss is word2vec's: logistic, on pairs that belong together and pairs that do not.
    """
    pairs = _with_negatives(pairs)
    width = vectors.shape[1]
    used, ends = np.unique([pairs.first, pairs.second], return_inverse=True)
    points = vectors[used].astype(np.float32)
    (first, second) = ends.reshape(2, -1)

    def matrix(free: Array) -> Array:
        full = np.diag(1 + DIAGONAL * free[2 : 2 + width]) + free[2 + width :].reshape(width, width)
        return full.astype(np.float32)

    def loss(free: Array) -> tuple[float, Array]:
        moved = points @ matrix(free)
        lengths = np.linalg.norm(moved, axis=1, keepdims=True)
        moved /= lengths
        cosines = (moved[first] * moved[second]).sum(1)
        score = free[0] + free[1] * cosines
        error = pairs.weight * (expit(score) - pairs.alike)
        links = csr_array(((error * free[1]).astype(np.float32), (first, second)), (len(used),) * 2)
        pull = (links + links.T) @ moved
        change = points.T @ ((pull - moved * (pull * moved).sum(1, keepdims=True)) / lengths)
        line = [error.sum(), error @ cosines]
        gradient = np.concatenate([line, DIAGONAL * np.diag(change), change.ravel()])
        gradient[2:] += 2 * penalty * free[2:]
        cross_entropy = pairs.weight @ (np.logaddexp(0, score) - pairs.alike * score)
        return cross_entropy + penalty * (free[2:] @ free[2:]), gradient

    start = np.zeros(2 + width + width**2)
    start[:2] = logistic_line(pairs.cosines(vectors), pairs.alike, pairs.weight)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return matrix(found.x)


def _cross_entropy(vectors: Array, pairs: Pairs) -> float:
    cosines = pairs.cosines(vectors)
    intercept, slope = logistic_line(cosines, pairs.alike, pairs.weight)
    score = intercept + slope * cosines
    return float(
        np.average(np.logaddexp(0, score) - pairs.alike * score, weights=pairs.weight + 1e-9)
    )


def adapt(
    vectors: Array, pairs: Pairs, penalty: float, held_out: float
) -> tuple[Array | None, dict[str, float]]:
    """Return the matrix fitted to all the pairs, if fitting is shown to help.

    It helps if a fit without the held-out pairs does better on them than no change does.
    """
    if len(pairs.alike) < FEWEST_PAIRS or len(set(pairs.alike)) < 2:
        return None, {}
    is_held = np.random.default_rng(0).permutation(len(pairs.alike)) < held_out * len(pairs.alike)
    trial = unit(vectors @ fit(vectors, pairs.only(~is_held), penalty))
    before, after = (_cross_entropy(each, pairs.only(is_held)) for each in (vectors, trial))
    report = {"held_out_loss_before": before, "held_out_loss_after": after}
    return (fit(vectors, pairs, penalty) if after < before else None), report
