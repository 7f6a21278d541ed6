"""A move as a player types it: `8G WORD`, `exchange QV`, `-QV` or `pass`."""

import re
from itertools import combinations
from typing import NamedTuple

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.game import EXCHANGE, PASS, PLAIN_MARKS, PLAY, Turn

_PLAY = re.compile(r"([0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})\s+([A-Za-z.()\[\]]{1,45})")
_EXCHANGE = re.compile(r"(?i)(?:-|exch(?:ange)?\s+)([A-Z?]{1,7})")


class TypedMove(NamedTuple):
    """Its location and its move are written as the engine writes them."""

    turn_type: str
    location: str
    move: str
    play: rules.Play | None = None


def read(text: str, board: bytes, rack: str) -> TypedMove:
    """Return the move, if the rules let the rack make it. Its words are not looked up."""
    text = text.translate(PLAIN_MARKS).strip()
    if text.lower() in ("pass", "-"):
        return TypedMove(PASS, "", "-")
    try:
        if exchanged := _EXCHANGE.fullmatch(text):
            return _exchange(exchanged[1].upper(), board, rack)
        if placed := _PLAY.fullmatch(text):
            word = re.sub(r"[()\[\]]", "", placed[2])
            where, word = _whole(board, placed[1].upper(), word)
            play = _with_blanks(board, where, word.upper() if text.islower() else word, rack)
            return TypedMove(PLAY, where, play.move, play)
    except rules.IllegalPlay as error:
        raise BoardlabError(f"{text} cannot be played: {error}") from None
    raise BoardlabError(
        f"{text[:60]!r} is not a move. Write 8G WORD for across, G8 WORD for down, "
        "exchange and the tiles, or pass"
    )


def made_in(turn: Turn, text: str) -> Turn:
    """Return a turn as it would be with this move in the place of its own."""
    kind, where, move, play = read(text, turn.board, turn.event.rack)
    event = turn.event._replace(location=where, move=move, turn_type=kind)
    return turn._replace(event=event, play=play)


def _exchange(tiles: str, board: bytes, rack: str) -> TypedMove:
    if not rules.holds(rack, tiles):
        raise rules.IllegalPlay(f"the rack {rack} lacks {rules.without(tiles, rack)}")
    if (bag := rules.bag_size(board)) < rules.RACK_SIZE:
        raise rules.IllegalPlay(f"an exchange needs seven tiles in the bag, which has {bag}")
    return TypedMove(EXCHANGE, "", f"-{''.join(sorted(tiles))}")


def _whole(board: bytes, where: str, word: str) -> tuple[str, str]:
    """Take in the letters that the word touches at either end, which players often leave out."""
    after = rules.play(board, where, word).board
    start, down = rules.LOCATIONS[where]
    first, whole = rules.word_at(after, start, down)
    return rules.location(first, down), whole.decode()


def _with_blanks(board: bytes, where: str, word: str, rack: str) -> rules.Play:
    """A lower-case letter is a blank, if the rack can make the play so.

    Otherwise case is ignored: blanks stand for what the rack lacks, where that scores most.
    """
    as_typed = rules.play(board, where, word)
    if rules.holds(rack, as_typed.tiles):
        return as_typed
    plain = rules.play(board, where, word.upper())
    lacking = rules.without(plain.tiles, rack)
    if len(lacking) > rack.count("?"):
        raise rules.IllegalPlay(f"the rack {rack} lacks {lacking}")
    places = [at for at, letter in enumerate(plain.move) if letter != "."]
    plays = []
    for blanks in combinations(places, len(lacking)):
        letters = (tile.lower() if at in blanks else tile for at, tile in enumerate(plain.move))
        plays.append(rules.play(board, where, "".join(letters)))
    held = (play for play in plays if rules.holds(rack, play.tiles))
    return max(held, key=lambda play: play.points)
