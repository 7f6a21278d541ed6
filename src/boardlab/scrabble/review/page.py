"""A review as one self-contained HTML page."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from boardlab.scrabble import rules
from boardlab.scrabble.game import Turn
from boardlab.scrabble.review.games import STATIC, Replayed
from boardlab.scrabble.review.summaries import Review
from boardlab.scrabble.review.text import LEGEND
from boardlab.scrabble.review.verdicts import Verdict


def _tiles(board: bytes, before: bytes = rules.EMPTY) -> list[tuple[int, int, str]]:
    """The column, row and letter of each tile that `before` lacks."""
    return [
        (square % rules.SIZE, square // rules.SIZE, chr(tile))
        for square, tile in enumerate(board)
        if tile and not before[square]
    ]


def _boards(turn: Turn, verdict: Verdict) -> dict[str, list[tuple[int, int, str]]]:
    best = turn.board
    if verdict.best_location and verdict.best_move:
        best = rules.play(turn.board, verdict.best_location, verdict.best_move).board
    return {
        "before": _tiles(turn.board),
        "played": _tiles(turn.play.board, turn.board) if turn.play else [],
        "best": _tiles(best, turn.board),
    }


def render(result: Review, games: list[Replayed]) -> str:
    environment = Environment(
        loader=PackageLoader("boardlab.scrabble.review", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["zip"] = zip
    shown = [
        (
            game,
            [(v, _boards(t, v)) for t, v in zip(turns, verdicts, strict=True) if t.event.is_choice],
        )
        for (game, turns), verdicts in zip(games, result.games, strict=True)
    ]
    template = environment.get_template("page.html")
    return template.render(
        review=result, games=shown, premiums=rules.PREMIUMS, notes=[LEGEND, STATIC]
    )
