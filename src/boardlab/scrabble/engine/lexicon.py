"""A word list compiled for move generation: a minimal GADDAG, and the words by their anagrams.

The GADDAG holds each word once for each of its letters: the letters up to that one reversed,
then, if any remain, a separator (0) and the rest. Letters are 1 to 26. An edge is one integer,
so a step costs one load: the letters that may follow in bits 0-26, WORD and COMMON in bits 27
and 28, and the index of the first following edge from bit 32. Edge 0 leads to the root.
"""

import hashlib
from collections.abc import Set
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble.engine.cache import cached
from boardlab.scrabble.engine.jit import count_bits, jit, wrapping_product
from boardlab.scrabble.formats.lists import WordList

SEPARATOR = 1
LETTERS = (1 << 27) - 2
WORD = 1 << 27
COMMON = 1 << 28

TILE_KEYS = np.frombuffer(hashlib.shake_128(b"tiles").digest(27 * 8), "<i8") >> 5
"""Summed over a word's tiles, these give all its anagrams one key. The blank is tile 0."""
_FILTER_WORDS = 1 << 19


class Lexicon(NamedTuple):
    edges: Array
    anagrams: Array
    """A Bloom filter of every word's key, with and without one blank."""
    buckets: Array
    """Where each bucket of keys starts in the next two."""
    keys: Array
    spellings: Array
    """Each word has 15 letters, padded with 0, and a flag that says whether it is common."""


@jit
def step(edges: Array, edge: int, letter: int) -> int:
    """Return the edge that `letter` takes from `edge`, or 0 if no word goes that way."""
    if not edge >> letter & 1:
        return 0
    return edges[np.uint64((edge >> 32) + count_bits(edge & ((1 << letter) - 1)))]


@jit
def may_be_word(anagrams: Array, key: int) -> bool:
    probe = 1 << (key >> 19 & 63) | 1 << (key >> 25 & 63)
    return anagrams[bucket(key)] & probe == probe


@jit
def bucket(key: int) -> int:
    return key & (_FILTER_WORDS - 1)


def holds(lexicon: Lexicon, word: str) -> bool:
    letters, found = _bucket_of(lexicon, word)
    return bool((found == letters).all(1).any())


def anagrams_of(lexicon: Lexicon, word: str) -> list[str]:
    """Return the lexicon's words that have exactly these letters, in order."""
    letters, found = _bucket_of(lexicon, word)
    same = found[(np.sort(found) == np.sort(letters)).all(1)]
    return sorted((each[: len(word)] + 64).tobytes().decode() for each in same)


def _bucket_of(lexicon: Lexicon, word: str) -> tuple[Array, Array]:
    """Return a word's letters, and the spellings among which are all of its anagrams."""
    letters = np.frombuffer(word.encode().ljust(15, b"\0"), np.uint8) & 31
    at = int(TILE_KEYS[letters[: len(word)]].sum()) % _FILTER_WORDS
    return letters, lexicon.spellings[lexicon.buckets[at] : lexicon.buckets[at + 1], :15]


def compile_words(words: Set[str], common: Set[str] = frozenset()) -> Lexicon:
    """Return the lexicon of `words`, with those also in `common` flagged."""
    ordered = sorted(words)
    letters = np.array(ordered, "S16").view(np.uint8).reshape(-1, 16) & 31
    flags = np.array([WORD | COMMON * (word in common) for word in ordered], np.int64)
    paths, path_flags, anagrams = _expand(letters, flags)
    order = np.lexsort(paths.view(">u8").astype(np.uint64).T[::-1])
    edges = _minimise(paths[order], path_flags[order]).copy()
    keys = np.where(letters, TILE_KEYS[letters], 0).sum(1)
    letters[:, -1] = flags & COMMON != 0
    order = np.argsort(places := keys % _FILTER_WORDS, kind="stable")
    buckets = np.searchsorted(places[order], np.arange(_FILTER_WORDS + 1)).astype(np.int32)
    return Lexicon(edges, anagrams, buckets, keys[order], letters[order])


def load(words: WordList) -> Lexicon:
    """Return the lexicon of a list, compiled only the first time."""
    return Lexicon(**cached([words.digest], lambda: compile_words(words.words)._asdict()))


@jit
def _expand(letters: Array, flags: Array) -> tuple[Array, Array, Array]:
    """Return every GADDAG path, each symbol plus one so that 0 ends it, and the anagram filter."""
    total = np.count_nonzero(letters)
    paths = np.zeros((total, 16), np.uint8)
    path_flags = np.zeros(total, np.int64)
    anagrams = np.zeros(_FILTER_WORDS, np.int64)
    row = 0
    for index in range(len(letters)):
        word = letters[index]
        length = 0
        key = 0
        while word[length]:
            key += TILE_KEYS[word[length]]
            length += 1
        for split in range(length):
            for at in range(length):
                paths[row, split - at if at <= split else at + 1] = word[at] + 1
            paths[row, split + 1] = split + 1 < length
            path_flags[row] = flags[index]
            row += 1
            for each in (key, key - TILE_KEYS[word[split]] + TILE_KEYS[0]):
                anagrams[bucket(each)] |= 1 << (each >> 19 & 63) | 1 << (each >> 25 & 63)
    return paths, path_flags, anagrams


@jit
def _minimise(paths: Array, flags: Array) -> Array:
    """Build the graph from sorted paths by Daciuk's method, which stores equal runs once."""
    edges = np.zeros(np.count_nonzero(paths) // 2 + 1024, np.int64)
    slots = 1024
    while slots < 4 * len(paths):
        slots *= 2
    stored = np.zeros(slots, np.int32)
    runs = np.zeros((18, 27), np.int64)
    lengths = np.zeros(18, np.int64)
    masks = np.zeros(18, np.int64)
    used = 1
    depth = 0
    for row in range(len(paths) + 1):
        shared = 0 if row < len(paths) else -1
        while 0 <= shared < depth and paths[row, shared] == paths[row - 1, shared]:
            shared += 1
        while depth > shared:
            length = lengths[depth]
            base = 0
            if length:
                slot = length
                for at in range(length):
                    slot = wrapping_product(slot ^ runs[depth, at], 0x2545F4914F6CDD1D)
                    slot ^= slot >> 29
                while base == 0 and stored[slot & (slots - 1)]:
                    base = stored[slot & (slots - 1)]
                    for at in range(length):
                        if base + at >= used or edges[base + at] != runs[depth, at]:
                            base = 0
                            break
                    slot += 1
                if base == 0:
                    if used + length > len(edges):
                        edges = np.concatenate((edges, edges))
                    base = used
                    for at in range(length):
                        edges[base + at] = runs[depth, at]
                    stored[slot & (slots - 1)] = base
                    used += length
            if depth:
                runs[depth - 1, lengths[depth - 1] - 1] |= masks[depth] | base << 32
            else:
                edges[0] = masks[0] | base << 32
            lengths[depth] = masks[depth] = 0
            depth -= 1
        while row < len(paths) and depth < 16 and paths[row, depth]:
            masks[depth] |= 1 << (paths[row, depth] - 1)
            is_last = depth == 15 or not paths[row, depth + 1]
            runs[depth, lengths[depth]] = flags[row] if is_last else 0
            lengths[depth] += 1
            depth += 1
    return edges[:used]
