"""Fits the policy to people's turns, by maximum likelihood."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import logsumexp

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.scrabble import rules
from boardlab.scrabble.encodings.choices import history, vocabulary
from boardlab.scrabble.encodings.choices.encoding import Offers
from boardlab.scrabble.engine.engine import part, spelled
from boardlab.scrabble.opponent import people
from boardlab.scrabble.opponent.options import FEATURES, STYLE, Describer, Options
from boardlab.scrabble.opponent.policy import Policy, appeal
from boardlab.scrabble.prediction.forecaster import Forecaster

FOLDS = 5
TURNS_OF_HISTORY = 150
"""The network is shown a history of about ten games."""
_LEADING = 40
_LEADING_OTHERS = 8
_SAMPLED = 24
"""A fit sees the likeliest plays and exchanges of a turn, and a weighted sample of the rest."""
_ROWS = 1 + _LEADING + _LEADING_OTHERS + _SAMPLED
_BATCH = 200
_RIDGE = 0.1


class Cases(NamedTuple):
    """The turns to fit on. The move that was made is the first row of each."""

    features: Array
    log_weights: Array
    """How many options each row stands for."""
    strengths: Array


def typical_histories(model: Forecaster, turns: pd.DataFrame) -> Policy:
    """Return a policy with no weights yet, whose rates are lines through the turns' `strength`."""
    turns = turns.reset_index(drop=True)
    offers = Offers(turns, model.lists, is_stranger=True)
    offers.fill(np.ones(len(turns), bool), model.lists.open, model.resources.memory)
    taken, offered = history.tallies(turns, offers.totals).T
    lines = [
        np.polyfit(turns.strength, own / chances.clip(min=1), 1, w=np.sqrt(chances))[::-1]
        for own, chances in zip(taken, offered, strict=True)
    ]
    return Policy(np.array(lines), offered.mean(1) * TURNS_OF_HISTORY, np.empty(0), np.empty(0))


def rows_of(options: Options, location: str, move: str) -> list[int]:
    """Return the rows of a recorded move: none if it is off the list, two for mirror images."""
    board, rack = options.position[:2]
    if not location:
        wanted = "".join(sorted(move))
        others = enumerate(options.others, len(options.plays))
        return [row for row, other in others if "".join(sorted(other.move)) == wanted]
    made = rules.play(board, location, move)
    boards = {made.board, _mirrored(made.board)} if board == rules.EMPTY else {made.board}
    plays = options.plays
    alike = (plays["points"] == made.points) & (plays["part"] == part(rack, made.tiles))
    rows = np.flatnonzero(alike).tolist()
    return [row for row in rows if rules.play(board, *spelled(board, plays[row])).board in boards]


def _mirrored(board: bytes) -> bytes:
    return b"".join(board[column :: rules.SIZE] for column in range(rules.SIZE))


def cases(model: Forecaster, policy: Policy, turns: pd.DataFrame, taught: pd.DataFrame) -> Cases:
    """Describe the turns, each with the counts of words from the other folds of `taught`.

    The model's own counts would show each word as played before, by the very turn that is fitted.
    """
    rng = np.random.default_rng(0)
    formed = vocabulary.formed(taught)
    folds = taught.game_id[formed.index].to_numpy() % FOLDS
    found = []
    groups = turns.groupby([turns.game_id % FOLDS, "family"])
    for (fold, _), group in progress(groups, "describing turns", groups.ngroups):
        memory = vocabulary.learn(formed[folds != fold])
        for options, turn in _described(model, policy, group, memory):
            if made := rows_of(options, turn.location, turn.move):
                found.append((*_sampled(options, made[0], rng), turn.strength))
    return Cases(*(np.array(column, np.float32) for column in zip(*found, strict=True)))


def _described(
    model: Forecaster, policy: Policy, turns: pd.DataFrame, memory: Arrays
) -> Iterator[tuple[Options, pd.Series]]:
    describer = Describer(model, model.lists.to_propose("", turns.family.iloc[0]), memory)
    for start in range(0, len(turns), _BATCH):
        batch = turns[start : start + _BATCH]
        histories = policy.histories(batch.strength.to_numpy())
        described = describer.describe(people.positions(batch), histories)
        yield from zip(described, (turn for _, turn in batch.iterrows()), strict=True)


def _sampled(options: Options, made: int, rng: np.random.Generator) -> tuple[Array, Array]:
    count = len(options.plays)
    plays = np.argsort(-options.features[:count, FEATURES.index("findable")])[:_LEADING]
    others = np.arange(count, len(options.features))[:_LEADING_OTHERS]
    leading = np.setdiff1d(np.concatenate([plays, others]), [made])
    rest = np.setdiff1d(np.arange(len(options.features)), [made, *leading])
    sample = rng.permutation(rest)[:_SAMPLED]
    rows = np.concatenate([[made], leading, sample])
    log_weights = np.full(_ROWS, -np.inf)
    log_weights[: len(rows)] = 0
    log_weights[len(rows) - len(sample) : len(rows)] = np.log(max(1, len(rest) / _SAMPLED))
    return options.features[np.resize(rows, _ROWS)], log_weights


def fit(policy: Policy, turns: Cases) -> Policy:
    """At the maximum, each feature's mean over the policy's moves equals that over people's."""
    weights, of_people = _conditional_logit(turns.features, turns.log_weights, turns.strengths)
    counted = np.isfinite(turns.log_weights)
    own = np.subtract(of_people, turns.log_weights, out=np.zeros_like(of_people), where=counted)
    style = turns.features[..., -len(STYLE) :]
    corrections, _ = _conditional_logit(style, appeal(own) + turns.log_weights, turns.strengths)
    return replace(policy, weights=weights, corrections=corrections)


def _conditional_logit(features: Array, offsets: Array, strengths: Array) -> tuple[Array, Array]:
    """Return the weights that make each turn's first row likeliest, and all rows' log chances."""
    tilts = np.column_stack([np.ones(len(strengths)), strengths])
    features = np.ascontiguousarray(features, float)

    def log_chances(weights: Array) -> Array:
        logits = np.einsum("nkf,nf->nk", features, tilts @ weights.reshape(-1, 2).T) + offsets
        normalised: Array = logits - logsumexp(logits, axis=1, keepdims=True)
        return normalised

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        logs = log_chances(weights)
        excess = np.einsum("nk,nkf->nf", np.exp(logs), features) - features[:, 0]
        loss = -logs[:, 0].sum() + _RIDGE * weights @ weights / 2
        return loss, (excess.T @ tilts).ravel() + _RIDGE * weights

    def hessian(weights: Array) -> Array:
        chances = np.exp(log_chances(weights))[..., None]
        centred = features - (chances * features).sum(1, keepdims=True)
        covariances = (chances * centred).transpose(0, 2, 1) @ centred
        blocks = np.einsum("nfg,ns,nt->fsgt", covariances, tilts, tilts, optimize=True)
        summed: Array = blocks.reshape(len(weights), -1) + _RIDGE * np.eye(len(weights))
        return summed

    guess = np.zeros(2 * features.shape[2])
    result = minimize(loss_and_gradient, guess, jac=True, hess=hessian, method="trust-exact")
    return result.x.reshape(-1, 2), log_chances(result.x)
