"""A game's events as the rows of a list of moves, for Play and for the scoresheet."""

from pydantic import BaseModel

from boardlab.scrabble.game import (
    CHALLENGE,
    END,
    EXCHANGE,
    SIX_ZERO,
    WITHDRAWN,
    Game,
    Turn,
    replay,
)


class Row(BaseModel):
    seat: int
    line: int
    rack: str
    text: str
    points: int
    total: int
    squares: list[int]
    """The squares that a play filled."""


def rows(game: Game, hidden: str | None = None) -> list[Row]:
    """The racks of the player who is `hidden`, and the tiles that they exchange, are left out."""
    return [
        Row(
            seat=game.players.index(turn.event.nickname),
            line=turn.event.line,
            rack="" if turn.event.nickname == hidden else turn.event.rack,
            text=_said(turn, turn.event.nickname == hidden),
            points=turn.event.points,
            total=turn.score,
            squares=_filled(turn),
        )
        for turn in replay(game)
    ]


def _filled(turn: Turn) -> list[int]:
    after = turn.play.board if turn.play else turn.board
    return [square for square, tile in enumerate(after) if tile != turn.board[square]]


def _said(turn: Turn, is_hidden: bool) -> str:
    _, _, location, move, _, kind, _ = turn.event
    if turn.play:
        word = turn.play.words[0]
        letters = (own if own != "." else whole for own, whole in zip(move, word, strict=False))
        return f"{location} {''.join(letters)}"
    if move == WITHDRAWN:
        return "challenged off"
    if kind == EXCHANGE:
        return f"exchange {len(move) - 1 if is_hidden else move[1:]}"
    sayings = {CHALLENGE: "wrongly challenged", END: f"out {move}", SIX_ZERO: f"left with {move}"}
    return sayings.get(kind, "pass")
