"""The value of the tiles that a play leaves on the rack, as one table indexed by `rank`."""

import io
from math import comb
from pathlib import Path

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import members
from boardlab.core.io.json_files import parse_json
from boardlab.scrabble import rules
from boardlab.scrabble.engine.jit import jit

LONGEST = rules.RACK_SIZE - 1
TABLE_SIZE = comb(27 + LONGEST, LONGEST)

RANK_STEPS = np.array(
    [[comb(tile + 1 + at, at + 1) for tile in range(27)] for at in range(LONGEST)]
)
"""A leave, sorted and padded in front to six, is ranked by summing `RANK_STEPS[place, tile]`."""
_VOWELS = np.array([tile in "AEIOU" for tile in rules.TILES])
_STEPS_A_POINT = 256
_MALFORMED = (ValueError, TypeError, LookupError, OverflowError, RecursionError, EOFError)


@jit
def rank(tiles: Array, length: int) -> int:
    """Return the table's index for the first `length` sorted `tiles`. The blank is 0."""
    index = 0
    for at in range(length):
        index += RANK_STEPS[LONGEST - length + at, tiles[at]]
    return index


def read_path(path: Path) -> Array:
    """Read a file that `write` made, a Woogles `.klv`, or a `.json` of simple values."""
    for file in members(path, (".npy", ".klv", ".json")):
        try:
            if file.name.lower().endswith(".npy"):
                return _from_npy(file.data)
            if file.name.lower().endswith(".json"):
                return simple(**parse_json(file))
            return _from_klv(file.data)
        except _MALFORMED as error:
            raise BoardlabError(f"{file.name} is not a file of leave values: {error}") from None
    raise BoardlabError(f"{path} holds no .klv or .json file of leave values")


def write(path: Path, table: Array) -> None:
    np.save(path, np.round(table * _STEPS_A_POINT).astype("<i2"))


def _from_npy(data: bytes) -> Array:
    steps = np.load(io.BytesIO(data), allow_pickle=False).reshape(TABLE_SIZE)
    return steps.astype(np.float32) / _STEPS_A_POINT


def simple(tile: dict[str, float], repeat: dict[str, float], imbalance: float) -> Array:
    """Return a table that adds up simple values.

    There is one for each tile, one for each repeat of it, and one for (vowels - consonants)².
    """
    values = [np.array([each[name] for name in rules.TILES], float) for each in (tile, repeat)]
    if any(each.ndim != 1 for each in values):
        raise ValueError("a tile has several values")
    table = _tabulate(values[0], values[1], float(imbalance))
    if not np.isfinite(table).all():
        raise ValueError("a value is not finite")
    return table


@jit
def _tabulate(tile: Array, repeat: Array, imbalance: float) -> Array:
    table = np.zeros(TABLE_SIZE, np.float32)
    leave = np.zeros(LONGEST + 1, np.int64)
    length = 1
    while length:
        total = 0.0
        balance = 0
        for at in range(length):
            total += tile[leave[at]] + (
                repeat[leave[at]] if at and leave[at] == leave[at - 1] else 0
            )
            balance += 1 if _VOWELS[leave[at]] else -1 if leave[at] else 0
        table[rank(leave, length)] = total + imbalance * balance**2
        if length < LONGEST:
            leave[length] = leave[length - 1]
            length += 1
            continue
        while length and leave[length - 1] == 26:
            length -= 1
        leave[length - 1] += 1
    return table


def _from_klv(data: bytes) -> Array:
    """Read a `.klv` file.

    It holds a little-endian count and the trie's nodes, then a count and the values in 1/256
    points.
    """
    nodes = np.frombuffer(data, "<u4", int(np.frombuffer(data, "<u4", 1)[0]), 4)
    at = 4 + nodes.nbytes
    values = np.frombuffer(data, "<i2", int(np.frombuffer(data, "<u4", 1, at)[0]), at + 4)
    if len(data) != at + 4 + values.nbytes:
        raise ValueError("its values are not 16 bits each; a .klv2 file cannot be read")
    table = np.zeros(TABLE_SIZE, np.float32)
    if not len(nodes) or _walk(nodes.astype(np.int64), values / _STEPS_A_POINT, table) != len(
        values
    ):
        raise ValueError("its trie and its values do not match")
    return table


@jit
def _walk(nodes: Array, values: Array, table: Array) -> int:
    """Fill the table in depth-first order; the number of leaves, or -1 for a broken trie.

    A node holds its first child in bits 0-21, "last sibling" in bit 22, "accepts" in bit 23 and
    its tile from bit 24. Siblings must ascend, so no leave is visited twice, even in a cycle.
    """
    path = np.zeros(LONGEST, np.int64)
    leave = np.zeros(LONGEST, np.int64)
    path[0] = nodes[0] & 0x3FFFFF
    depth = found = 0
    while depth >= 0:
        if path[depth] >= len(nodes):
            return -1
        node = nodes[path[depth]]
        leave[depth] = node >> 24
        if leave[depth] > 26 or (depth and leave[depth] < leave[depth - 1]):
            return -1
        if node >> 23 & 1:
            if found == len(values):
                return -1
            table[rank(leave, depth + 1)] = values[found]
            found += 1
        if node & 0x3FFFFF and depth + 1 < LONGEST:
            depth += 1
            path[depth] = node & 0x3FFFFF
            continue
        while depth >= 0 and nodes[path[depth]] >> 22 & 1:
            depth -= 1
        if depth >= 0:
            path[depth] += 1
            if path[depth] < len(nodes) and nodes[path[depth]] >> 24 <= leave[depth]:
                return -1
    return found
