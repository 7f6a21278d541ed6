"""Reviews, moves and endgames for the terminal."""

from collections.abc import Sequence

from boardlab.core.base.console import printable, table
from boardlab.scrabble import diagram, rules
from boardlab.scrabble.analysis.endgame.solver import Ending, other_rack
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.game import Game, Turn, is_finished
from boardlab.scrabble.review.choices import Option
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.situations import Situation
from boardlab.scrabble.review.study import Study, word
from boardlab.scrabble.review.summaries import Review, Summary
from boardlab.scrabble.review.verdicts import Suggestion, TurnReview

LEGEND = (
    "Find is the chance that the player makes that play. Tiles is the luck of the draws, in "
    "points. Play is the points from taking more of what was offered than a typical player does."
)
STATIC = "Equity is static: points plus the value of the tiles kept, with no simulation."
SIMULATED = "Win and spread are what each move leads to; worse means beyond the noise."
_SEARCHED = "A difference within the noise is no loss. Endgames are solved."
METHODS = {
    "quick": f"This is only a first look, which often blames a good move. {STATIC} "
    "Endgames are not judged.",
    "default": f"Late turns and doubtful ones are simulated. {_SEARCHED}",
    "deep": f"Every turn is simulated. {_SEARCHED}",
}
SHOWN_WORDS = 20


def said(board: bytes, move: Suggestion | TurnReview | Option | Move) -> str:
    return f"{move.location} {word(board, move.location, move.move)}".strip()


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def points(amount: float) -> str:
    shown = f"{round(amount, 1):g}"
    return f"{shown} point" if shown == "1" else f"{shown} points"


def cost(spread_lost: float | None, win_lost: float | None) -> str:
    """Say a loss in words. A share of a win that rounds to nothing is left out."""
    parts = [f"{percent(win_lost)} of a win"] if win_lost and win_lost >= 0.001 else []
    if spread_lost or not parts:
        parts.append(points(spread_lost or 0))
    return " and ".join(parts)


def chances(verdict: TurnReview) -> tuple[str, str]:
    """Return the chance of winning after the best move, and after the one played."""
    if verdict.win_chance is None or verdict.win_lost is None:
        return percent(verdict.win_chance), ""
    return percent(verdict.win_chance), percent(round(verdict.win_chance - verdict.win_lost, 3))


def standing(lead: int) -> str:
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"


def remarks(verdict: TurnReview) -> str:
    unlisted = f"not in the list: {' '.join(verdict.off_list)}" if verdict.off_list else ""
    return ", ".join(filter(None, [verdict.remark, unlisted, *verdict.slips]))


def result(game: Game, turns: list[Turn]) -> str:
    scores = dict.fromkeys(game.players, 0) | {turn.event.nickname: turn.score for turn in turns}
    ranked = sorted(scores.items(), key=lambda each: -each[1])
    if len(ranked) < 2:
        return ", ".join(f"{name} has {score}" for name, score in ranked)
    (first, high), (second, low) = ranked[:2]
    if not is_finished(turns):
        return f"{first} {high}, {second} {low}, unfinished"
    return f"{first} {'tied with' if high == low else 'beat'} {second}, {high} to {low}"


def _turn(judged: Judged) -> tuple[object, ...]:
    turn = judged.turn
    verdict = judged.verdict
    advice = judged.verdict.advice
    return (
        *(verdict.turn_number, verdict.nickname, verdict.rack),
        said(turn.board, verdict) if turn.event.is_choice else verdict.move or verdict.turn_type,
        *(verdict.points, turn.score),
        *((said(turn.board, advice), advice.points) if advice else (None, None)),
        *(percent(verdict.findable), verdict.spread_lost, *chances(verdict)),
        verdict.expected,
        None if verdict.low is None else f"{verdict.low}-{verdict.high}",
        remarks(verdict),
    )


def _totals(label: str, rows: list[tuple[str, Summary]]) -> str:
    header = (label, "turns judged", "their points", "expected", "missed bingos", "lost", "a turn")
    cells = [
        (
            *(name, s.turns, s.points, s.expected, s.missed_bingos),
            *(s.spread_lost, s.lost_per_turn, s.tiles, s.play),
        )
        for name, s in rows
    ]
    return table((*header, "tiles", "play"), cells, decimals=1)


def _mistake(judged: Judged, is_folder: bool) -> tuple[object, ...]:
    board = judged.turn.board
    verdict = judged.verdict
    easier = verdict.likely if verdict.likely != verdict.advice else None
    return (
        *(verdict.game if is_folder else verdict.nickname, verdict.turn_number, verdict.rack),
        *(said(board, verdict), verdict.advice and said(board, verdict.advice)),
        *(percent(verdict.findable), easier and said(board, easier)),
        *(percent(verdict.win_lost), verdict.spread_lost, verdict.loss_kind),
    )


def _study(study: Study, is_folder: bool) -> list[str]:
    worst = [_mistake(each, is_folder) for each in study.worst[: None if is_folder else 3]]
    header = (
        *("to study", "turn", "rack", "played", "best", "find"),
        *("easier", "win lost", "lost", "kind"),
    )
    parts = [table(header, worst, 1)] if worst else []
    if is_folder and worst:
        losses = [(each.kind, each.turns, each.spread_lost) for each in study.losses]
        words = [(w.word, w.alphagram, w.times, w.spread_lost) for w in study.words[:SHOWN_WORDS]]
        parts.append(table(("kind", "turns", "lost"), losses, 1))
        parts.append(table(("missed word", "alphagram", "times", "lost"), words, 1))
    return parts


def review(found: Review, games: list[Replayed]) -> str:
    parts = []
    if len(games) == 1:
        header: tuple[str, ...]
        header = ("turn", "player", "rack", "played", "pts", "score", "best", "pts", "find", "lost")
        header += ("win", "after", "expected", "80% range", "")
        parts.append(printable(result(*games[0])))
        parts.append(table(header, map(_turn, found.games[0]), decimals=1))
    if found.by_game:
        rows = [(each.game, each.summary) for each in found.by_game]
        parts.append(_totals(f"{found.followed}'s games", rows))
    if drift := found.drift():
        parts.append(
            "Points lost a turn: {:.1f} in the earlier games, {:.1f} in the later.".format(*drift)
        )
    parts += _study(found.study, len(games) > 1)
    parts.append(_totals("player", [(summary.nickname, summary) for summary in found.players]))
    notes = (LEGEND, METHODS[found.depth], f"Used {found.words}.", f"Model: {found.model}.")
    return "\n\n".join([*parts, printable("\n".join(notes))])


def position(situation: Situation) -> str:
    return printable(f"{diagram.draw(situation.turn.board)}\n\n{situation.heading}")


def options(board: bytes, found: Sequence[Option], is_simulated: bool) -> str:
    if not found:
        return "No legal play."
    columns: dict[str, list[object]] = {
        "at": [each.location for each in found],
        "play": [word(board, each.location, each.move) for each in found],
        "points": [each.points for each in found],
        "equity": [each.equity for each in found],
        "find": [percent(each.findable) for each in found],
    }
    if is_simulated:
        columns["win"] = [percent(each.win_chance) for each in found]
        columns["spread"] = [each.spread for each in found]
    if any(each.tried for each in found):
        columns = {"rank": [each.rank for each in found], **columns}
    if any(marks := [_marks(each) for each in found]):
        columns[""] = list(marks)
    return table(tuple(columns), list(zip(*columns.values(), strict=True)), 1)


def _marks(option: Option) -> str:
    marks = {
        "yours": option.tried,
        "worse": option.is_worse,
        f"not in the list: {' '.join(option.off_list)}": option.off_list,
        f"not sure of: {' '.join(option.unsure)}": option.unsure,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def endgame(turn: Turn, ending: Ending) -> str:
    board = turn.board
    name = turn.event.nickname
    rows = []
    racks = [turn.event.rack, other_rack(board, turn.event.rack)]
    for ply, move in enumerate(ending.line):
        rows.append((racks[ply % 2], said(board, move), move.points))
        if move.location:
            play = rules.play(board, move.location, move.move)
            board = play.board
            racks[ply % 2] = rules.without(racks[ply % 2], play.tiles)
    outcome = (
        f"{name} gains {ending.spread:+d}, for a final spread of {turn.lead + ending.spread:+d}."
    )
    doubt = "Proven." if ending.exact else "That is an estimate, not proven: try more --nodes."
    return f"{table(('rack', 'best play', 'points'), rows)}\n\n{printable(outcome)} {doubt}"
