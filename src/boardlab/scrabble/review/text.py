"""A review for the terminal."""

from boardlab.core.base.console import printable, table
from boardlab.scrabble.review.games import STATIC
from boardlab.scrabble.review.summaries import Review, Summary
from boardlab.scrabble.review.verdicts import Verdict

LEGEND = (
    "Tiles and play are points above a typical player's: from being offered better plays, and "
    "from taking more of what was offered."
)


def _turn(verdict: Verdict, verified: bool) -> tuple[object, ...]:
    best = f"{verdict.best_location} {verdict.best_move}{' ?' * (not verified)}"
    return (
        *(verdict.turn_number, verdict.nickname, verdict.rack),
        f"{verdict.location} {verdict.move}".strip() or verdict.turn_type,
        *(verdict.points, best if verdict.best_move else None, verdict.best, verdict.expected),
        None if verdict.low is None else f"{verdict.low}-{verdict.high}",
        *(verdict.difference, verdict.equity_lost, verdict.remark),
    )


def _totals(label: str, rows: list[tuple[str, Summary]]) -> str:
    header = (label, "turns", "points", "expected", "missed bingos", "equity lost", "a turn")
    return table(
        (*header, "tiles", "play"),
        [
            (
                name,
                s.turns,
                s.points,
                s.expected,
                s.missed_bingos,
                s.equity_lost,
                s.lost_per_turn,
                s.tiles,
                s.play,
            )
            for name, s in rows
        ],
        decimals=1,
    )


def review(result: Review) -> str:
    parts = []
    if len(result.games) == 1:
        header = ("turn", "player", "rack", "played", "pts", "best play", "pts", "expected")
        rows = [_turn(verdict, result.verified) for verdict in result.games[0]]
        parts.append(table((*header, "80% range", "diff", "lost", ""), rows, decimals=1))
    if result.trend:
        parts.append(_totals(f"{result.trend[0][1].nickname}'s games", result.trend))
        if drift := result.drift():
            parts.append(
                "Equity lost a turn: {:.1f} in the first half, {:.1f} in the second.".format(*drift)
            )
    parts.append(_totals("player", [(summary.nickname, summary) for summary in result.players]))
    parts.append(printable(f"{LEGEND}\n{STATIC}\nUsed {result.words}.\nModel: {result.model}."))
    return "\n\n".join(parts)
