"""Describes a listed play's tiles and its place on the board, and the bingos of a turn."""

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.scrabble import rules
from boardlab.scrabble.encodings.choices.vocabulary import extended
from boardlab.scrabble.engine.jit import jit
from boardlab.scrabble.engine.position import VALUES, crossing, in_part
from boardlab.scrabble.engine.search import Workspace
from boardlab.scrabble.formats.play_features import Detail

_VOWELS = sum(1 << rules.TILES.index(vowel) for vowel in "AEIOU")
_S = rules.TILES.index("S")


@jit
def main_word(work: Workspace, index: int) -> int:
    """Return the key of a play's main word."""
    move = work.moves[index]
    at = move.first + 0
    tiles = move.tiles
    key = 0
    while tiles or work.lines[move.line, at].tile:
        tile = work.lines[move.line, at].tile
        key = extended(key, (tile or tiles) & 31)
        tiles >>= 0 if tile else 8
        at += 1
    return key


@jit
def describe_tiles(rack: Array, work: Workspace, part: int, out: Array) -> None:
    """Fill in what a play takes from the rack, and what it keeps."""
    for tile in range(27):
        played = in_part(rack, work.strides, part, tile)
        kept = rack[tile] - played
        if not tile:
            out[Detail.BLANKS_KEPT] = 64 * kept
        elif kept:
            out[Detail.VOWELS_KEPT if _VOWELS >> tile & 1 else Detail.CONSONANTS_KEPT] += 32 * kept
            out[Detail.REPEATS_KEPT] += 40 * (kept - 1)
            out[Detail.DEAREST_KEPT] = max(out[Detail.DEAREST_KEPT], 16 * VALUES[tile])
        if tile == _S:
            out[Detail.ESSES_PLAYED] = 60 * played
    out[Detail.VALUE_PLAYED] = 5 * work.parts[part].value


@jit
def describe_place(work: Workspace, index: int, is_fresh: Array, out: Array) -> None:
    """Fill in where a play lies. `is_fresh` marks the squares of the play before it."""
    move = work.moves[index]
    lines = work.lines
    line = move.line + 0
    at = move.first + 0
    tiles = move.tiles
    word_bonus = 1
    best_tile = triples = vowels = 0
    while tiles or lines[line, at].tile:
        here = lines[line, at]
        across, middle = crossing(line, at)
        for beside in range(max(0, middle - 2), min(15, middle + 1)):
            square = 15 * beside + at - 1 if line < 15 else 15 * (at - 1) + beside
            if is_fresh[square]:
                out[Detail.USES_LAST_PLAY] = 96
        if not here.tile:
            tile = tiles & 255
            tiles >>= 8
            word_bonus *= here.word_bonus
            worth = VALUES[tile] * here.letter_bonus * here.word_bonus
            best_tile = max(best_tile, 2 * worth if here.cross >= 0 else worth)
            for place in range(1, 16):
                other = lines[across, place]
                distance = abs(place - middle)
                if distance and not other.tile:
                    triples += other.word_bonus == 3 and distance <= 7
                    if distance == 1 and _VOWELS >> (tile & 31) & 1:
                        vowels += other.letter_bonus + other.word_bonus - 2
        at += 1
    out[Detail.WORD_BONUS] = 48 * min(4, word_bonus - 1)
    out[Detail.BEST_TILE] = int(40 * np.log1p(best_tile))
    out[Detail.OPENS_TRIPLE] = 64 * min(3, triples)
    out[Detail.VOWELS_BESIDE_PREMIUMS] = 32 * min(6, vowels)
    out[Detail.IS_DOWN] = 64 * (line >= 15)
