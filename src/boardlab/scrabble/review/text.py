"""Reviews, moves and endgames for the terminal."""

from collections.abc import Sequence

from boardlab.core.base.console import printable, table
from boardlab.scrabble import diagram, rules
from boardlab.scrabble.analysis.endgame.solver import Ending, other_rack
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.game import Game, Turn, is_finished
from boardlab.scrabble.review.choices import Option
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.study import Study, word
from boardlab.scrabble.review.summaries import Review, Summary
from boardlab.scrabble.review.verdicts import Suggestion, Verdict

LEGEND = (
    "Find is the chance that the player makes that play. Tiles and play are points above a typical "
    "player's: from being offered better plays, and from taking more of what was offered."
)
STATIC = "Equity is static: points plus the value of the tiles kept, with no simulation."
SIMULATED = "Win and spread are what each move leads to; worse means beyond the noise."
METHODS = {
    "quick": f"{STATIC} Endgames are not judged.",
    "default": f"{STATIC} Endgames are solved.",
    "deep": "Turns are simulated; a difference within the noise is no loss. Endgames are solved.",
}
SHOWN_WORDS = 20


def said(board: bytes, move: Suggestion | Verdict | Option | Move) -> str:
    return f"{move.location} {word(board, move.location, move.move)}".strip()


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def remarks(verdict: Verdict) -> str:
    unlisted = f"not in the list: {' '.join(verdict.off_list)}" * bool(verdict.off_list)
    return ", ".join(filter(None, [verdict.remark, unlisted]))


def result(game: Game, turns: list[Turn]) -> str:
    scores = dict.fromkeys(game.players, 0) | {turn.event.nickname: turn.score for turn in turns}
    ranked = sorted(scores.items(), key=lambda each: -each[1])
    if len(ranked) < 2:
        return ", ".join(f"{name} has {score}" for name, score in ranked)
    (first, high), (second, low) = ranked[:2]
    if not is_finished(turns):
        return f"{first} {high}, {second} {low}, unfinished"
    return f"{first} {'tied with' if high == low else 'beat'} {second}, {high} to {low}"


def _turn(turn: Turn, verdict: Verdict, verified: bool) -> tuple[object, ...]:
    advice, is_choice = verdict.advice, turn.event.is_choice
    mark = " ?" * bool(advice and advice.location and not verified)
    return (
        *(verdict.turn_number, verdict.nickname, verdict.rack),
        said(turn.board, verdict) if is_choice else verdict.move or verdict.turn_type,
        *(verdict.points, turn.score),
        *((said(turn.board, advice) + mark, advice.points) if advice else (None, None)),
        *(percent(verdict.findable), verdict.spread_lost, percent(verdict.win_chance)),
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


def _study(study: Study, is_folder: bool) -> list[str]:
    worst = [
        (
            *((v.game, v.turn_number) if is_folder else (v.nickname, v.turn_number)),
            *(v.rack, said(board, v), v.advice and said(board, v.advice), percent(v.findable)),
            *(v.likely and said(board, v.likely), v.spread_lost, v.loss_kind),
        )
        for _, (_, board, *_), v in study.worst[: None if is_folder else 3]
    ]
    header = ("to study", "turn", "rack", "played", "best", "find", "likely find", "lost", "kind")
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
        header = ("turn", "player", "rack", "played", "pts", "score", "best", "pts", "find", "lost")
        pairs = zip(games[0][1], found.games[0], strict=True)
        rows = [_turn(*pair, found.verified) for pair in pairs]
        parts.append(printable(result(*games[0])))
        parts.append(table((*header, "win", "expected", "80% range", ""), rows, decimals=1))
    if found.trend:
        parts.append(_totals(f"{found.trend[0][1].nickname}'s games", found.trend))
        if drift := found.drift():
            parts.append(
                "Points lost a turn: {:.1f} in the first half, {:.1f} in the second.".format(*drift)
            )
    parts += _study(found.study, len(games) > 1)
    parts.append(_totals("player", [(summary.nickname, summary) for summary in found.players]))
    notes = (LEGEND, METHODS[found.depth], f"Used {found.words}.", f"Model: {found.model}.")
    return "\n\n".join([*parts, printable("\n".join(notes))])


def position(turn: Turn, number: int) -> str:
    event = turn.event
    return printable(
        f"{diagram.draw(turn.board)}\n\nTurn {number}: {event.nickname} holds {event.rack}"
    )


def options(board: bytes, found: Sequence[Option], verified: bool, is_simulated: bool) -> str:
    rows = [
        (
            *(each.location, word(board, each.location, each.move), each.points, each.equity),
            percent(each.findable),
            *(percent(each.win_chance), each.spread, "worse" * bool(each.is_worse)) * is_simulated,
            "?" * bool(each.location and not verified),
        )
        for each in found
    ]
    header = ("at", "play", "points", "equity", "find", *("win", "spread", "") * is_simulated, "")
    return table(header, rows, 1) if rows else "No legal play."


def endgame(turn: Turn, ending: Ending) -> str:
    board, name, rows = turn.board, turn.event.nickname, []
    racks = [turn.event.rack, other_rack(board, turn.event.rack)]
    for ply, move in enumerate(ending.line):
        rows.append((racks[ply % 2], said(board, move), move.points))
        if move.location:
            play = rules.play(board, move.location, move.move)
            board, racks[ply % 2] = play.board, rules.without(racks[ply % 2], play.tiles)
    outcome = (
        f"{name} gains {ending.spread:+d}, for a final spread of {turn.lead + ending.spread:+d}."
    )
    doubt = "Proven." if ending.exact else "That is an estimate, not proven: try more --nodes."
    return f"{table(('rack', 'best play', 'points'), rows)}\n\n{printable(outcome)} {doubt}"
