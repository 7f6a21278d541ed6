"""A shortlisted play as bytes, which the `choices` encoding writes and its network reads."""

from enum import IntEnum


class Feature(IntEnum):
    """Each one's place. Values are scaled to fit a byte, and counts of plays are logarithms."""

    POINTS = 0
    TILES = 1
    """The number of tiles played, which is 0 where the list has no play."""
    IS_FAMILIAR = 2
    BELOW_BEST = 3
    """How far its equity is below the best of all plays."""
    BELOW_BEST_OF_KIND = 4
    """How far its equity is below the best of the familiar plays, or the best of the rest."""
    LEAVE = 5
    WAYS_TO_SCORE_THIS = 6
    IS_BINGO = 7
    BLANKS = 8
    LENGTH = 9
    CROSS_WORDS = 10
    PREMIUMS = 11
    IN_COMMON = 12
    PLAYS_BY_AMATEURS = 13
    PLAYS_BY_EXPERTS = 14
    TIMES_WITHDRAWN = 15
    PLAYS_BY_THIS_PLAYER = 16
    PLAYS_LESS_LAST_LETTER = 17
    PLAYS_OF_STEM = 18
    PLAYS_OF_RAREST_CROSS_WORD = 19
    CROSS_WORDS_NEW_TO_PLAYER = 20
    LETTER_RARITY = 21
    IN_SPELLING = 22
    IN_LEXICON = 23
    PLAYS_OF_BEGINNING = 24
    ENDS_IN_S = 25
    PLAYS_OF_ENDING = 26
    DOUBTFUL_CROSS_WORDS = 27


class Detail(IntEnum):
    """The places in a second row of bytes, about a play's tiles and where they lie."""

    VOWELS_KEPT = 0
    CONSONANTS_KEPT = 1
    REPEATS_KEPT = 2
    BLANKS_KEPT = 3
    DEAREST_KEPT = 4
    ESSES_PLAYED = 5
    VALUE_PLAYED = 6
    WORD_BONUS = 7
    BEST_TILE = 8
    """What its most rewarding tile scores, with the premium squares and the cross-word."""
    OPENS_TRIPLE = 9
    """How many triple-word squares its tiles bring within the other player's reach."""
    VOWELS_BESIDE_PREMIUMS = 10
    USES_LAST_PLAY = 11
    IS_DOWN = 12
    WAYS_TO_PLAY_TILES = 13
    BELOW_BEST_WITH_TILES = 14
    BELOW_BEST_IN_LINE = 15
    PLAYS_OF_BEST_KNOWN_BINGO = 16
    """How often the best known of the bingos of this kind and score has been played."""
