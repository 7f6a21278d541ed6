"""Describes a problem by blocks of features, some from the network and some from the stones."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.core.io.inference import Network
from boardlab.core.io.tensors import Encoded
from boardlab.go.encodings import planes
from boardlab.go.encodings.fight import codes, examples, shape, technique
from boardlab.go.encodings.fight.contacts import contacts
from boardlab.go.encodings.protocols import Examination, Rows
from boardlab.go.encodings.views import View
from boardlab.go.formats import point_codes
from boardlab.go.record import Record
from boardlab.go.rules import SYMMETRIES, other, points, turn

LIKELY_MOVES = 6


class Outputs(NamedTuple):
    """A network's outputs on the whole board, averaged over symmetries."""

    codes: Array
    policy: Array
    outlook: Array
    features: Array
    summary: Array
    solution_blocks: Arrays = MappingProxyType({})
    """Any further blocks, which need the solution."""


def standard(record: Record) -> Record:
    """Return the orientation whose stones are nearest the top, and then the left, with Black to
    play.

    Ties fall to the stones and then to the solution, so that every image of a problem agrees.
    """
    start = record.start
    size = record.start.size
    sides = [list(points(start.stones(c))) for c in (record.to_play, other(record.to_play))]

    def order(symmetry: int) -> tuple[object, ...]:
        mine, theirs = (sorted(turn(point, symmetry, size) for point in side) for side in sides)
        rows, columns = (sum(point[axis] for point in mine + theirs) for axis in (0, 1))
        return rows, columns, mine, theirs

    keys = {symmetry: order(symmetry) for symmetry in SYMMETRIES}
    tied = [record.turned(s, record.to_play == "W") for s in keys if keys[s] == min(keys.values())]
    return min(tied, key=lambda each: [move.point or () for move in each.tree])


def read(network: Network, record: Record) -> Outputs:
    board = codes.encode([View(record.start, record.to_play)])[0]
    window = codes.crop(point_codes.is_stone(board))
    maps = []
    summaries = []
    for half in (SYMMETRIES[:4], SYMMETRIES[4:]):
        views = np.array([planes.turned(board[window], symmetry) for symmetry in half])
        out = network({"codes": views})
        joined = [out["logits"].reshape(*views.shape, 1), out["outlook"], out["features"]]
        for each, symmetry in zip(np.concatenate(joined, -1), half, strict=True):
            maps.append(planes.turned(each, symmetry, back=True))
        summaries.append(out["summary"])
    whole = np.zeros((*board.shape, maps[0].shape[-1]), np.float32)
    whole[..., :4] = -1e4
    whole[window] = np.mean(maps, axis=0)
    policy = np.exp(whole[..., 0] - whole[..., 0].max())
    outlook = expit(whole[..., 1:4])
    return Outputs(
        board, policy / policy.sum(), outlook, whole[..., 4:], np.mean(summaries, (0, 1))
    )


def average(values: Array, weights: Array) -> Array:
    return np.tensordot(weights, values, weights.ndim) / max(float(weights.sum()), 1e-6)


def _stacked(rows: list[dict[str, Array]]) -> dict[str, Array]:
    return {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}


class Describer(ABC):
    """It describes problems by what a trained network makes of them."""

    @abstractmethod
    def read(self, network: Network, record: Record) -> Outputs: ...

    def describe(self, network: Network, records: Sequence[Record]) -> dict[str, Array]:
        standards = map(standard, progress(records, "describing problems"))
        return _stacked([self._describe(self.read(network, each), each) for each in standards])

    def examine(self, network: Network, records: Sequence[Record]) -> Examination:
        known = []
        bare = []
        solved = []
        for record in map(standard, progress(records, "examining problems")):
            reading = self.read(network, record)
            known.append(self._describe(reading, record))
            bare.append(self._describe(reading, replace(record, tree=())))
            choice = divmod(int(reading.policy.argmax()), record.start.size)
            solved.append(choice in record.solutions())
        return Examination(_stacked(known), _stacked(bare), np.array(solved, float))

    def _describe(self, reading: Outputs, record: Record) -> dict[str, Array]:
        """Where the solution is unknown, the network's guesses stand in for its moves."""
        board = planes.stones(record)
        key = reading.policy
        later = reading.outlook[..., :2]
        if solutions := [point for point in record.solutions() if point]:
            key = np.zeros_like(key)
            later = np.zeros_like(later)
            key[tuple(np.transpose(solutions))] = 1
            plies = {-1: 0}
            for index, move in enumerate(record.tree):
                plies[index] = plies[move.parent] + 1
                if move.right and move.point and plies[index] > 1:
                    later[(*move.point, int(move.colour != record.to_play))] += 0.7 ** plies[index]
        likely = np.argsort(-key, axis=None, kind="stable")[:LIKELY_MOVES]
        touched = contacts(reading.codes, np.column_stack(np.divmod(likely, len(board))))
        features = reading.features
        known = 1 if record.tree else np.nan
        return shape.pictures(board) | {
            **{name: known * block for name, block in reading.solution_blocks.items()},
            "census": shape.census(board, reading.codes),
            "groups": np.concatenate([average(features, w) for w in (board > 0, board < 0)]),
            "summary": reading.summary,
            "key": average(features, key),
            "contacts": average(touched, key.ravel()[likely]),
            "sequel": np.concatenate([average(features, later[..., side]) for side in (0, 1)]),
            "course": technique.course(record),
        }


class Fight(Describer):
    """It makes a network's training examples, and describes problems with the trained network."""

    def __init__(self, game_moves: int, start_repeats: int) -> None:
        self.game_moves = game_moves
        self.start_repeats = start_repeats

    def examples(self, games: Rows, problems: Rows) -> Encoded:
        return examples.build(games, problems, self.game_moves, self.start_repeats)

    def read(self, network: Network, record: Record) -> Outputs:
        return read(network, record)
