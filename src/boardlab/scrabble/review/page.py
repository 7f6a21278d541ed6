"""A review as pages that need no network: one for a game, or a folder's and one for each game."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, write_text
from boardlab.scrabble import rules
from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.game import Turn, is_finished
from boardlab.scrabble.review import text
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.study import Judged, study, word
from boardlab.scrabble.review.summaries import Review, summarise
from boardlab.scrabble.review.verdicts import Suggestion, Verdict

QUIZ_PLAYS, MOST_WORDS = 1000, 300


def games_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-games")


def require_room(path: Path) -> None:
    """The games' folder is replaced whole, so it may hold nothing but an earlier review's pages."""
    folder = games_folder(path)
    inside = folder.glob("[!.]*") if folder.is_dir() else [folder] * folder.exists()
    if not all(re.fullmatch(r"\d+\.html", file.name) for file in inside):
        raise BoardlabError(f"{folder} is needed for the games' pages, but holds other files")


def _tiles(board: bytes, before: bytes = rules.EMPTY) -> list[tuple[int, int, str]]:
    """The column, row and letter of each tile that `before` lacks."""
    return [
        (square % rules.SIZE, square // rules.SIZE, chr(tile))
        for square, tile in enumerate(board)
        if tile and not before[square]
    ]


def _placed(board: bytes, move: Suggestion | Verdict | None) -> list[tuple[int, int, str]]:
    if not (move and move.location):
        return []
    return _tiles(rules.play(board, move.location, move.move).board, board)


def _unseen(turn: Turn) -> str:
    return rules.unseen(turn.board, turn.event.rack)


def _quiz(found: Review, worst: list[Judged]) -> list[list[tuple[str, str, int, int]]]:
    """For each turn, its moves as a location, a word, points and a rank. The advice is first."""
    turns = []
    for game, (event, board, *_), verdict in worst:
        engine, advice = found.advisers[game].engine, verdict.advice
        moves = [*engine.plays(board, event.rack, QUIZ_PLAYS), *engine.exchanges(board, event.rack)]
        moves.sort(key=lambda move: -move.equity)
        firsts = [(advice.location, advice.move, advice.points, 1)] if advice else []
        others = [move for move in moves if not firsts or move[:2] != firsts[0][:2]]
        ranks = np.searchsorted(equities := [-move.equity for move in others], equities) + 2
        if verdict.method == "static" and others:
            ranks[np.equal(equities, -moves[0].equity)] = 1
        ranked = [*firsts, *((*move[:3], rank) for move, rank in zip(others, ranks, strict=True))]
        turns.append([(at, word(board, at, move), p, int(rank)) for at, move, p, rank in ranked])
    return turns


def _wins(turns: list[Turn], verdicts: list[Verdict], name: str) -> list[tuple[int, float]]:
    """One player's chance before each turn, and at the end."""
    chances = [
        (v.turn_number, v.win_chance if v.nickname == name else 1 - v.win_chance)
        for v in verdicts
        if v.win_chance is not None
    ]
    if chances and is_finished(turns):
        lead = sum(v.points if v.nickname == name else -v.points for v in verdicts)
        chances.append((chances[-1][0] + 1, win_chance.of_final(lead)))
    return chances


def _of_game(found: Review, games: list[Replayed], number: int) -> dict[str, Any]:
    (game, turns), verdicts = games[number], found.games[number]
    judged = [Judged(number, *pair) for pair in zip(turns, verdicts, strict=True)]
    worst = study(judged).worst[:3] if len(games) > 1 else found.study.worst
    mistakes = (each for each in judged if each.verdict.loss_kind)
    costliest = sorted(mistakes, key=lambda each: -(each.verdict.spread_lost or 0))[:3]
    worst = sorted(worst, key=lambda each: each in costliest)  # The page gives those away.
    return {
        "game": game,
        "title": text.result(game, turns),
        "turns": judged,
        "costliest": costliest,
        "wins": _wins(turns, verdicts, game.players[0]) if game.players else [],
        "players": [summarise([verdicts], name, found.typical) for name in game.players],
        "worst": worst,
        "quiz": _quiz(found, worst),
    }


def write(path: Path, found: Review, games: list[Replayed], skipped: list[str]) -> None:
    environment = Environment(
        loader=PackageLoader("boardlab.scrabble.review"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": text.percent, "remarks": text.remarks, "unseen": _unseen}
    environment.filters["grouped"] = lambda tiles: " ".join("".join(g) for _, g in groupby(tiles))
    environment.globals |= {"review": found, "premiums": rules.PREMIUMS, "most_words": MOST_WORDS}
    environment.globals |= {"said": text.said, "tiles": _tiles, "placed": _placed}
    environment.globals["notes"] = [text.LEGEND, text.METHODS[found.depth]]
    of_game = environment.get_template("game.html")
    if len(games) == 1:
        write_text(path, of_game.render(_of_game(found, games, 0), home=None, skipped=skipped))
        return
    with atomic_folder(games_folder(path)) as folder:
        for number in range(len(games)):
            page = of_game.render(_of_game(found, games, number), home=path.name, skipped=[])
            write_text(folder / f"{number + 1}.html", page)
    followed = found.trend[0][1].nickname
    summaries = iter(summary for _, summary in found.trend)
    listed = [
        (game.name, text.result(game, turns), next(summaries) if followed in game.players else None)
        for game, turns in games
    ]
    page = environment.get_template("folder.html").render(
        title=f"{followed}'s games",
        games=listed,
        folder=games_folder(path).name,
        skipped=skipped,
        worst=found.study.worst,
        quiz=_quiz(found, found.study.worst),
    )
    write_text(path, page)
