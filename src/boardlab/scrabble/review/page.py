"""A review as pages that need no network: one for a game, or a folder's and one for each game."""

from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from boardlab.core.base.console import progress
from boardlab.core.base.files import atomic_folder, write_text
from boardlab.scrabble import diagram, rules
from boardlab.scrabble.analysis import win_chance
from boardlab.scrabble.game import is_finished
from boardlab.scrabble.review import quiz, text
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.study import costliest
from boardlab.scrabble.review.summaries import Review, summarise
from boardlab.scrabble.review.verdicts import Suggestion, TurnReview

LISTED = 3
"""A game's page lists this many of the costliest turns."""
MOST_WORDS = 300
"""A folder's page lists this many missed words."""


def games_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-games")


def _placed(board: bytes, move: Suggestion | TurnReview | None) -> list[tuple[int, int, str]]:
    if not (move and move.location):
        return []
    return diagram.tiles(rules.play(board, move.location, move.move).board, board)


def _wins(judged: list[Judged], name: str) -> list[tuple[int, float]]:
    """Return one player's chance before each turn, and at the end."""
    verdicts = [each.verdict for each in judged]
    chances = [
        (v.turn_number, v.win_chance if v.nickname == name else 1 - v.win_chance)
        for v in verdicts
        if v.win_chance is not None
    ]
    if chances and is_finished([each.turn for each in judged]):
        lead = sum(v.points if v.nickname == name else -v.points for v in verdicts)
        chances.append((chances[-1][0] + 1, win_chance.of_final(lead)))
    return chances


def _questions(found: Review, worst: list[Judged]) -> list[dict[str, object]]:
    return [quiz.question(found.advisers[each.game], each) for each in worst]


def _of_game(found: Review, games: list[Replayed], number: int) -> dict[str, Any]:
    """The followed player's turns are listed and drawn, if they played in this game."""
    (game, turns) = games[number]
    judged = found.games[number]
    followed = found.followed if found.followed in game.players else None
    own = (each for each in judged if followed in (None, each.verdict.nickname))
    worst = costliest(own, found.depth)[: LISTED if len(games) > 1 else None]
    drawn = followed or next(iter(game.players), "")
    return {
        "game": game,
        "title": text.result(game, turns),
        "turns": judged,
        "costliest": worst[:LISTED],
        "drawn": drawn,
        "wins": _wins(judged, drawn),
        "players": [summarise([judged], name, found.usual_share) for name in game.players],
        "worst": worst,
        "quiz": _questions(found, worst),
    }


def _of_folder(found: Review, games: list[Replayed]) -> dict[str, Any]:
    summaries = iter(each.summary for each in found.by_game)
    listed = []
    for game, turns in games:
        summary = next(summaries) if found.followed in game.players else None
        listed.append((game.name, text.result(game, turns), summary))
    return {
        "title": f"{found.followed}'s games",
        "games": listed,
        "worst": found.study.worst,
        "quiz": _questions(found, found.study.worst),
    }


def _templates(found: Review) -> Environment:
    environment = Environment(
        loader=PackageLoader("boardlab.scrabble.review"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "chances": text.chances,
        "grouped": lambda tiles: " ".join("".join(same) for _, same in groupby(tiles)),
        "percent": text.percent,
        "points": text.points,
        "remarks": text.remarks,
        "standing": text.standing,
    }
    environment.globals |= {
        "unseen": rules.unseen,
        "cost": text.cost,
        "legend": text.LEGEND,
        "method": text.METHODS[found.depth],
        "most_words": MOST_WORDS,
        "placed": _placed,
        "premiums": rules.PREMIUMS,
        "review": found,
        "said": text.said,
        "tiles": diagram.tiles,
    }
    return environment


def write(path: Path, found: Review, games: list[Replayed], skipped: list[str]) -> None:
    templates = _templates(found)
    of_game = templates.get_template("game.html")
    if len(games) == 1:
        write_text(path, of_game.render(_of_game(found, games, 0), home=None, skipped=skipped))
        return
    with atomic_folder(games_folder(path)) as folder:
        for number in progress(range(len(games)), "writing pages"):
            page = of_game.render(_of_game(found, games, number), home=path.name, skipped=[])
            write_text(folder / f"{number + 1}.html", page)
    of_folder = templates.get_template("folder.html")
    inside = games_folder(path).name
    write_text(
        path, of_folder.render(_of_folder(found, games), home=None, folder=inside, skipped=skipped)
    )
