"""Who can be trusted, and so what the votes say of each pair."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, softmax
from sklearn.neighbors import NearestNeighbors

from boardlab.core.base.arrays import Array
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.votes.pairs import Pairs, logistic_line

_RELIABILITIES = np.array([0.1, 0.5, 0.9])
"""A contrary, a random and a careful voter are right with these chances."""
_SHARES = np.array([0.05, 0.1, 0.85])
"""Those three sorts of voter are this common."""


class Votes(NamedTuple):
    """An entry for each vote; `first` and `second` are rows of the vectors."""

    first: Array
    second: Array
    voter: Array
    up: Array


def _nearby(vectors: Array, votes: Votes) -> list[csr_array]:
    """Return, for each vote, weights that average other voters' votes on similar pairs.

    One set of weights covers a few such votes, and the other covers many.
    """
    middles = unit(vectors[votes.first] + vectors[votes.second])
    search = NearestNeighbors(n_neighbors=min(60, len(middles)), algorithm="brute").fit(middles)
    near = search.kneighbors(middles, return_distance=False)
    pair = np.minimum(votes.first, votes.second) * len(vectors) + np.maximum(
        votes.first, votes.second
    )
    others = (votes.voter[near] != votes.voter[:, None]) & (pair[near] != pair[:, None])
    rows = np.indices(near.shape)[0].ravel()
    shape = (len(near),) * 2
    weights = (others * np.exp(-np.arange(near.shape[1]) / reach) / reach for reach in (4, 30))
    return [csr_array((each.ravel(), (rows, near.ravel())), shape) for each in weights]


def weigh(vectors: Array, votes: Votes, by_reliability: bool = True) -> tuple[Pairs, Array]:
    """Return each pair's verdict with its weight, and each voter's chance of being right.

    This is Dawid and Skene's EM over three types of voter. Few pairs get two votes, so the cosine
    and the votes on like pairs are witnesses too. A random voter ends with no weight, and a
    contrary one's votes are turned round.
    """
    ends, pair = np.unique(
        np.sort([votes.first, votes.second], axis=0), axis=1, return_inverse=True
    )
    cosines = (vectors[ends[0]] * vectors[ends[1]]).sum(1)
    voter = np.unique(votes.voter, return_inverse=True)[1]
    sign = np.where(votes.up, 1, -1)
    types = np.tile(_SHARES, (voter.max() + 1, 1))
    prior = np.zeros(len(cosines))
    nearby = _nearby(vectors, votes)
    for _ in range(20 if by_reliability else 0):
        said = sign * logit(types @ _RELIABILITIES)[voter]
        heard = np.tanh(said / 2)
        local = [np.bincount(pair, each @ heard) / np.bincount(pair) for each in nearby]
        witnesses = np.column_stack([cosines, *local])
        line = logistic_line(
            witnesses, expit(prior + np.bincount(pair, said)), np.ones(len(cosines))
        )
        prior = line[0] + witnesses @ line[1:]
        # Each vote is judged by what everything but that vote says of its pair.
        sound = expit(sign * ((prior + np.bincount(pair, said))[pair] - said))[:, None]
        likely = np.log(sound * _RELIABILITIES + (1 - sound) * (1 - _RELIABILITIES))
        by_voter = np.column_stack([np.bincount(voter, column) for column in likely.T])
        types = softmax(np.log(_SHARES) + by_voter, axis=1)
    right = types @ _RELIABILITIES
    evidence = np.bincount(pair, sign * logit(right)[voter])
    return Pairs(ends[0], ends[1], evidence > 0, np.tanh(np.abs(evidence) / 2) ** 2), right
