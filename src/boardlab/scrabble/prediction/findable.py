"""The chance that a player makes a play, or another of the same tiles for the same points.

The network gives a chance to the best play for each number of points. A logistic fit turns those
into a calibrated chance for every play.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import logit

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.core.stats import logistic
from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import Engine, part
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.play_features import Feature
from boardlab.scrabble.game import BOT

MOST_TURNS = 12_000
MOST_FITTED = 4000
_PARTS = 128
_MOST_POINTS = 255
_NEAR = 15
"""A fit sees every play within this much equity of the best."""
_SAMPLED = 10
"""Of the other plays, a fit sees one in this many."""


@dataclass(frozen=True)
class Shortlist:
    """One turn's: each play's points and part of the rack, and the network's chance of it."""

    points: Array
    parts: Array
    chances: Array


class Case(NamedTuple):
    """A turn's different plays, by equity."""

    game: int
    inputs: Array
    was_played: Array


def shortlists(arrays: Arrays, rows: Array, chances: Array) -> list[Shortlist]:
    points = arrays["candidates"][rows, :, Feature.POINTS]
    return [Shortlist(*each) for each in zip(points, arrays["parts"][rows], chances, strict=True)]


def _kind(points: Array, parts: Array) -> Array:
    return np.minimum(points, _MOST_POINTS).astype(int) * _PARTS + parts


def _describe(plays: Array, shortlist: Shortlist) -> tuple[Array, Array, Array]:
    """Return the distinct plays among `plays`, their inputs, and each play's row in them."""
    kinds, first, rows, ways = np.unique(_kind(plays["points"], plays["part"]), True, True, True)
    points = kinds // _PARTS
    equity = plays["equity"][first]
    own = (kinds[:, None] == _kind(shortlist.points, shortlist.parts)) @ shortlist.chances
    of_points = np.bincount(shortlist.points, shortlist.chances, _MOST_POINTS + 1)[points]
    np.maximum.at(tops := np.full(_MOST_POINTS + 1, -np.inf), points, equity)
    listed = own > 0
    rivals = np.log(np.bincount(points)[points])
    below = np.log1p(equity.max() - equity)
    behind = np.log1p(tops[points] - equity)
    if_listed = [np.ones(len(kinds)), logit(own.clip(1e-5, 0.999)), rivals, behind, np.log(ways)]
    if_not = [np.log(of_points + 1e-4), rivals, behind, np.log(ways)]
    inputs = np.column_stack([below, *listed * np.array(if_listed), *~listed * np.array(if_not)])
    return first, inputs, rows


class Findable:
    """One turn's chances. `plays` are `Engine.raw_plays`, with the words of the forecast."""

    def __init__(self, plays: Array, shortlist: Shortlist, weights: Sequence[float]) -> None:
        self._by_kind = np.zeros((_MOST_POINTS + 1) * _PARTS)
        if len(plays):
            _, inputs, rows = _describe(plays, shortlist)
            chances = logistic.chances(inputs, weights)[rows]
            self._by_kind[_kind(plays["points"], plays["part"])] = chances

    def of_plays(self, plays: Array) -> Array:
        return self._by_kind[_kind(plays["points"], plays["part"])]

    def of_play(self, rack: str, play: rules.Play) -> float:
        return float(self._by_kind[_kind(np.array(play.points), np.array(part(rack, play.tiles)))])


def cases(
    turns: pd.DataFrame, listed: Sequence[Shortlist], lists: Lists, most: int = MOST_TURNS
) -> Iterator[Case]:
    """Yield the cases to fit on, which are people's turns if there are any."""
    values = leaves.read_path(lists.leaves)
    engine = cache(lambda words: Engine(lexicon.load(words), values))
    people = np.flatnonzero((turns.nickname != BOT) | (turns.nickname == BOT).all())
    chosen = np.sort(np.random.default_rng(0).permutation(people)[:most])
    pairs = zip(turns.iloc[chosen].itertuples(), chosen, strict=True)
    for turn, at in progress(pairs, "listing plays", len(chosen)):
        plays = engine(lists.for_lexicon(turn.lexicon)).raw_plays(turn.board, turn.rack)
        if not len(plays):
            continue
        first, inputs, _ = _describe(plays, listed[at])
        tiles = rules.play(turn.board, turn.location, turn.move).tiles if turn.tiles else ""
        played = _kind(np.array(turn.points), np.array(part(turn.rack, tiles)))
        was_played = _kind(plays["points"], plays["part"])[first] == played
        yield Case(turn.game_id, inputs[np.argsort(first)], was_played[np.argsort(first)])


def fit(turns: pd.DataFrame, listed: Sequence[Shortlist], lists: Lists) -> list[float]:
    """Plays are sampled by their inputs alone, which leaves the chances unbiased."""
    inputs = []
    truth = []
    for case in cases(turns, listed, lists, MOST_FITTED):
        kept = (case.inputs[:, 0] < np.log1p(_NEAR)) | (np.arange(len(case.inputs)) % _SAMPLED == 0)
        inputs.append(case.inputs[kept])
        truth.append(case.was_played[kept])
    return logistic.fit_several(np.vstack(inputs), np.hstack(truth), "the plays that were made")
