"""A point as a set of flags, which the `reading` encoding writes and the reader's network reads."""

FLAGS = 11
(
    INSIDE,
    MINE,
    THEIRS,
    ONE_LIBERTY,
    TWO_LIBERTIES,
    THREE_LIBERTIES,
    KO,
    LAST_MOVE,
    LADDERED,
    LADDER_MOVE,
    CUT_EDGE,
) = range(FLAGS)
"""The number of each flag's bit. On a cut edge the window ends, but the board goes on."""
