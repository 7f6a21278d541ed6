"""Learning from votes: who can be trusted, and a map that pulls like problems together."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, logit, softmax
from sklearn.neighbors import NearestNeighbors

from boardlab.core.tensors import Array
from boardlab.go.benchmark import unit

FEWEST_PAIRS = 40
STEPS = 6
"""Of L-BFGS. Stopping this early generalises better than converging under any penalty tried."""
DIAGONAL = 10.0
"""Rescaling a dimension is this much freer than mixing two."""
NEGATIVES = 10
"""How many random pairs are pushed apart for each pair that is pulled together."""
_RELIABILITIES, _SHARES = np.array([0.1, 0.5, 0.9]), np.array([0.05, 0.1, 0.85])
"""Contrary, random and careful voters: their chance of being right, and how common each is."""


class Votes(NamedTuple):
    """An entry for each vote; `first` and `second` are rows of the vectors."""

    first: Array
    second: Array
    voter: Array
    up: Array


class Pairs(NamedTuple):
    first: Array
    second: Array
    alike: Array
    weight: Array

    def only(self, chosen: Array) -> "Pairs":
        return Pairs(*(part[chosen] for part in self))

    def cosines(self, vectors: Array) -> Array:
        return (vectors[self.first] * vectors[self.second]).sum(1)


def _line(cosines: Array, alike: Array, weight: Array) -> Array:
    """Newton's method for the logistic curve from cosines to the chance of being alike."""
    design = np.column_stack([np.ones(len(cosines)), cosines])
    line = np.zeros(design.shape[1])
    for _ in range(12):
        chance = expit(design @ line)
        curvature = (design.T * weight * chance * (1 - chance)) @ design + 0.01 * np.eye(len(line))
        line += np.linalg.solve(curvature, design.T @ (weight * (alike - chance)) - 0.01 * line)
    return line


def _nearby(vectors: Array, votes: Votes) -> list[csr_array]:
    """For each vote, averaging weights over other voters' votes on like pairs: a few, and many."""
    middles = unit(vectors[votes.first] + vectors[votes.second])
    search = NearestNeighbors(n_neighbors=min(60, len(middles)), algorithm="brute").fit(middles)
    near = search.kneighbors(middles, return_distance=False)
    pair = np.minimum(votes.first, votes.second) * len(vectors) + np.maximum(
        votes.first, votes.second
    )
    others = (votes.voter[near] != votes.voter[:, None]) & (pair[near] != pair[:, None])
    rows, shape = np.indices(near.shape)[0].ravel(), (len(near),) * 2
    weights = (others * np.exp(-np.arange(near.shape[1]) / reach) / reach for reach in (4, 30))
    return [csr_array((each.ravel(), (rows, near.ravel())), shape) for each in weights]


def weigh(vectors: Array, votes: Votes, by_reliability: bool = True) -> tuple[Pairs, Array]:
    """Each pair's verdict with its weight, and each voter's chance of being right.

    This is Dawid and Skene's EM over three types of voter. Few pairs get two votes, so the
    cosine and the votes on like pairs are witnesses too. A random voter ends with no weight, and a
    contrary one's votes are turned round.
    """
    ends, pair = np.unique(
        np.sort([votes.first, votes.second], axis=0), axis=1, return_inverse=True
    )
    cosines = (vectors[ends[0]] * vectors[ends[1]]).sum(1)
    voter = np.unique(votes.voter, return_inverse=True)[1]
    sign, types = np.where(votes.up, 1, -1), np.tile(_SHARES, (voter.max() + 1, 1))
    prior, nearby = np.zeros(len(cosines)), _nearby(vectors, votes)
    for _ in range(20 if by_reliability else 0):
        said = sign * logit(types @ _RELIABILITIES)[voter]
        heard = np.tanh(said / 2)
        local = [np.bincount(pair, each @ heard) / np.bincount(pair) for each in nearby]
        witnesses = np.column_stack([cosines, *local])
        line = _line(witnesses, expit(prior + np.bincount(pair, said)), np.ones(len(cosines)))
        prior = line[0] + witnesses @ line[1:]
        # Each vote is judged by what everything but that vote says of its pair.
        sound = expit(sign * ((prior + np.bincount(pair, said))[pair] - said))[:, None]
        likely = np.log(sound * _RELIABILITIES + (1 - sound) * (1 - _RELIABILITIES))
        by_voter = np.column_stack([np.bincount(voter, column) for column in likely.T])
        types = softmax(np.log(_SHARES) + by_voter, axis=1)
    right = types @ _RELIABILITIES
    evidence = np.bincount(pair, sign * logit(right)[voter])
    return Pairs(ends[0], ends[1], evidence > 0, np.tanh(np.abs(evidence) / 2) ** 2), right


def _with_negatives(pairs: Pairs) -> Pairs:
    """Votes are only ever cast on near neighbours, so they alone would not keep others apart."""
    rng, liked = np.random.default_rng(0), pairs.only(pairs.alike)
    these = np.resize(np.concatenate([liked.first, liked.second]), NEGATIVES * len(liked.first))
    those = rng.choice(np.concatenate([pairs.first, pairs.second]), len(these))
    drawn = (these, those, np.zeros(len(these), bool), np.tile(liked.weight, NEGATIVES))
    return Pairs(*map(np.concatenate, zip(pairs, drawn, strict=True)))


def fit(vectors: Array, pairs: Pairs, penalty: float) -> Array:
    """A matrix near the identity under which the pairs' cosines best predict their verdicts.

    The loss is word2vec's: logistic, on pairs that belong together and pairs that do not.
    """
    pairs, width = _with_negatives(pairs), vectors.shape[1]
    used, ends = np.unique([pairs.first, pairs.second], return_inverse=True)
    points, (first, second) = vectors[used].astype(np.float32), ends.reshape(2, -1)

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
        surprise = pairs.weight @ (np.logaddexp(0, score) - pairs.alike * score)
        return surprise + penalty * (free[2:] @ free[2:]), gradient

    start = np.zeros(2 + width + width**2)
    start[:2] = _line(pairs.cosines(vectors), pairs.alike, pairs.weight)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return matrix(found.x)


def _surprise(vectors: Array, pairs: Pairs) -> float:
    cosines = pairs.cosines(vectors)
    intercept, slope = _line(cosines, pairs.alike, pairs.weight)
    score = intercept + slope * cosines
    return float(
        np.average(np.logaddexp(0, score) - pairs.alike * score, weights=pairs.weight + 1e-9)
    )


def adapt(
    vectors: Array, pairs: Pairs, penalty: float, held_out: float
) -> tuple[Array | None, dict[str, float]]:
    """The matrix from all the pairs, if one from the rest beats no change on the held-out ones."""
    if len(pairs.alike) < FEWEST_PAIRS or len(set(pairs.alike)) < 2:
        return None, {}
    is_held = np.random.default_rng(0).permutation(len(pairs.alike)) < held_out * len(pairs.alike)
    trial = unit(vectors @ fit(vectors, pairs.only(~is_held), penalty))
    before, after = (_surprise(each, pairs.only(is_held)) for each in (vectors, trial))
    report = {"held_out_loss_before": before, "held_out_loss_after": after}
    return (fit(vectors, pairs, penalty) if after < before else None), report
