"""The four CSV files of Kaggle's `scrabble-point-value`."""

import csv
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.io import tables
from boardlab.core.io.archives import Member, members
from boardlab.scrabble import game as events
from boardlab.scrabble.formats import cells
from boardlab.scrabble.game import MAX_EVENTS, Event, Game, Turn

TURN_COLUMNS = (
    *("game_id", "turn_number", "nickname", "rack", "location", "move", "points", "score"),
    "turn_type",
)
GAME_COLUMNS = (
    *("first", "time_control_name", "game_end_reason", "winner", "created_at", "lexicon"),
    *("initial_time_seconds", "increment_seconds", "rating_mode", "max_overtime_minutes"),
    "game_duration_seconds",
)
SCORE_COLUMNS = ("game_id", "nickname", "score", "rating")
TRAIN_FILE = "turns_train"
TEST_FILE = "turns_test"

Row = tuple[Any, ...]
"""A line's number, then its cells."""


def read_path(path: Path) -> Iterator[tuple[int, bool, Game | BadRecord]]:
    """Yield each game's id, whether it is from `turns_test.csv`, and the game or its fault."""
    return read(members(path, (".csv", ".tsv", ".txt")))


def read(found: Iterable[Member]) -> Iterator[tuple[int, bool, Game | BadRecord]]:
    files = _named(found)
    details = _details(files["games"])
    ratings = _ratings(files["scores"])
    seen: set[int] = set()
    unmatched: list[str] = []
    for name in [name for name in (TRAIN_FILE, TEST_FILE) if name in files]:
        file = files[name]
        rows = _by_game(file, [column for column in TURN_COLUMNS[1:] if column != "score"])
        if shared := seen & rows.keys():
            raise BoardlabError(f"{file.name}: game {min(shared)} is in {TRAIN_FILE}.csv too")
        seen |= rows.keys()
        for number in sorted(rows):
            game: Game | BadRecord
            try:
                found_events = _events(file.name, rows.pop(number), name == TEST_FILE)
                game = Game(file.name, found_events, details.get(number, {}), ratings[number])
                game.players = list(dict.fromkeys(event.nickname for event in found_events))
                strangers = game.ratings.keys() - game.players
                if strangers and set(game.players) - game.ratings.keys():
                    unmatched.append(f"{min(strangers)!r} in game {number}")
            except BadRecord as error:
                game = error
            yield number, name == TEST_FILE, game
    if unmatched:
        note(
            f"warning: {files['scores'].name}: in {len(unmatched)} games a rating is unused, as "
            f"its nickname takes no turn. The first is {unmatched[0]}."
        )


def _named(found: Iterable[Member]) -> dict[str, Member]:
    files: dict[str, Member] = {}
    for file in found:
        name = PurePosixPath(file.name).stem.lower()
        if name in (TRAIN_FILE, TEST_FILE, "games", "scores"):
            first = files.setdefault(name, file)
            if first.data != file.data:
                raise BoardlabError(f"{first.name} and {file.name} differ: keep one of them")
    if missing := [name for name in (TRAIN_FILE, "games", "scores") if name not in files]:
        raise BoardlabError(f"the competition's files lack {'.csv, '.join(missing)}.csv")
    return files


def _by_game(
    file: Member, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[int, list[Row]]:
    written: dict[str, list[Row]] = defaultdict(list)
    for line, (game_id, *row) in tables.records(file, ["game_id", *required], optional):
        written[game_id].append((line, *map(sys.intern, row)))
    if written and all(text.endswith((".000", ",000")) for text in written):
        raise BoardlabError(
            f"{file.name}: game_id {next(iter(written))!r} may have three decimals or a thousands "
            "separator. Save the column as plain numbers."
        )
    games: dict[int, list[Row]] = defaultdict(list)
    for text, rows in written.items():
        try:
            games[cells.game_id(text)] += rows
        except ValueError as error:
            raise BoardlabError(f"{file.name}, line {rows[0][0]}: {error}") from None
    return games


def _details(file: Member) -> dict[int, dict[str, str]]:
    details = {}
    for number, ((_, *row), *others) in _by_game(file, [], GAME_COLUMNS).items():
        if lines := [line for line, *other in others if other != row]:
            raise BoardlabError(f"{file.name}, line {lines[0]}: game {number} has another row")
        named = zip(GAME_COLUMNS, row, strict=True)
        details[number] = {key: cell for key, cell in named if not cells.is_missing(cell)}
    return details


def _ratings(file: Member) -> dict[int, dict[str, float]]:
    ratings: dict[int, dict[str, float]] = defaultdict(dict)
    for number, rows in _by_game(file, ["nickname"], ["rating"]).items():
        for line, name, text in rows:
            if cells.is_missing(text):
                continue
            try:
                rating = cells.rating(text)
                if ratings[number].setdefault(cells.nickname(name), rating) != rating:
                    raise ValueError(f"rating {text!r} is the player's second in game {number}")
            except ValueError as error:
                raise BoardlabError(f"{file.name}, line {line}: {error}") from None
    return ratings


def _events(name: str, rows: list[Row], is_test: bool) -> list[Event]:
    place = f"{name}, line {rows[0][0]}"
    if len(rows) > MAX_EVENTS:
        raise BadRecord("too large", f"{place}: the game has over {MAX_EVENTS} events")
    if not any(nickname for _, _, nickname, *_ in rows):
        raise BadRecord("unreadable row", f"{place}: the game's nicknames are blank")
    numbered = {}
    for line, number, *row in rows:
        try:
            numbered[cells.whole("turn_number", number)] = cells.event(line, *row)
        except ValueError as error:
            raise BadRecord("unreadable row", f"{name}, line {line}: {error}") from None
    if sorted(numbered) != list(range(1, len(rows) + 1)):
        message = f"{place}: the game's turns do not count up from 1"
        raise BadRecord("missing or repeated turn", message)
    found = [numbered[number] for number in sorted(numbered)]
    for event in found[: -1 if is_test else None]:
        if event.turn_type == events.HIDDEN:
            raise BadRecord("unreadable row", f"{name}, line {event.line}: the turn is blank")
    return found


def _write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows([cells.NA if cell in ("", None) else cell for cell in row] for row in rows)


def as_tables(
    games: Sequence[tuple[Game, list[Turn]]], text: Callable[[str], str] = str
) -> dict[str, list[Sequence[Any]]]:
    """Return each table's rows, its header first. Free text goes through `text`.

    The games are numbered from 1. Any that end in a hidden turn go to `turns_test`.
    """
    turn_rows: dict[str, list[Sequence[Any]]] = {TRAIN_FILE: [TURN_COLUMNS]}
    game_rows: list[Sequence[Any]] = [("game_id", *GAME_COLUMNS)]
    score_rows: list[Sequence[Any]] = [SCORE_COLUMNS]
    for number, (game, turns) in enumerate(games, 1):
        is_test = turns[-1].event.turn_type == events.HIDDEN
        rows = turn_rows.setdefault(TEST_FILE if is_test else TRAIN_FILE, [TURN_COLUMNS])
        for index, (event, _, _, score, *_) in enumerate(turns, 1):
            known = (event.location, event.move, event.points, score, event.turn_type)
            shown = ("",) * 5 if event.turn_type == events.HIDDEN else known
            rows.append((number, index, text(event.nickname), event.rack, *shown))
        totals = dict.fromkeys(game.players, 0) | {t.event.nickname: t.score for t in turns}
        details = game.details | {"first": turns[0].event.nickname}
        game_rows.append([number, *(text(details.get(key, "")) for key in GAME_COLUMNS)])
        score_rows += [
            (number, text(name), None if is_test else total, game.ratings.get(name))
            for name, total in totals.items()
        ]
    return turn_rows | {"games": game_rows, "scores": score_rows}


def write(folder: Path, games: Sequence[tuple[Game, list[Turn]]]) -> None:
    for name, (header, *rows) in as_tables(games, tables.inert).items():
        _write_csv(folder / f"{name}.csv", header, rows)
