"""The four CSV files of Kaggle's `scrabble-point-value`, and its submission.

`NA` there is a missing value, a rack, a move, a turn type and perhaps a player, so each column
decides for itself.
"""

import csv
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from boardlab.core import tables
from boardlab.core.archives import Member, members
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import atomic
from boardlab.scrabble import game as events
from boardlab.scrabble.game import Event, Game, Turn

NA = "NA"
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
TRAIN_FILE, TEST_FILE = "turns_train", "turns_test"

_TYPES = {
    name.lower(): name
    for name in (
        *(events.PLAY, events.PASS, events.EXCHANGE, events.CHALLENGE),
        *(events.END, events.SIX_ZERO, events.TIMEOUT),
    )
}
_FIXED_MOVES = {events.PASS: "-", events.CHALLENGE: "(challenge)", events.TIMEOUT: "(time)"}
_WORD, _RACK = re.compile(r"[A-Za-z.]+"), re.compile(r"[A-Z?]*")


def read_path(path: Path) -> Iterator[tuple[int, bool, Game | BadRecord]]:
    """Each game's id, whether it is from `turns_test.csv`, and the game or its fault."""
    found = members(path, (".csv", ".tsv"))
    files = {PurePosixPath(file.name).stem.lower(): file for file in found}
    if missing := [name for name in (TRAIN_FILE, "games", "scores") if name not in files]:
        raise BoardlabError(f"the competition's files lack {'.csv, '.join(missing)}.csv")
    details = {
        _id(files["games"], line, cells[0]): {
            key: cell
            for key, cell in zip(GAME_COLUMNS, cells[1:], strict=True)
            if cell not in ("", NA)
        }
        for line, cells in tables.records(files["games"], ["game_id"], GAME_COLUMNS)
    }
    ratings = _ratings(files["scores"])
    seen: set[int] = set()
    for name in [name for name in (TRAIN_FILE, TEST_FILE) if name in files]:
        file, rows = files[name], defaultdict(list)
        required = [column for column in TURN_COLUMNS if column != "score"]
        for line, (game_id, *cells) in tables.records(file, required):
            rows[_id(file, line, game_id)].append((line, *map(sys.intern, cells)))
        if shared := seen & rows.keys():
            raise BoardlabError(f"{file.name}: game {min(shared)} is in {TRAIN_FILE}.csv too")
        seen |= rows.keys()
        for number in sorted(rows):
            game: Game | BadRecord
            try:
                found_events = _events(file.name, rows.pop(number), name == TEST_FILE)
                game = Game(file.name, found_events, details.get(number, {}), ratings[number])
                game.players = list(dict.fromkeys(event.nickname for event in found_events))
            except BadRecord as error:
                game = error
            yield number, name == TEST_FILE, game


def _whole(text: str) -> int:
    """An integer, perhaps with a spreadsheet's `.0` or thousands separators."""
    try:
        return int(text)
    except ValueError:
        plain = re.sub(r"[.,]0{1,2}$", "", text.replace("\N{MINUS SIGN}", "-"))
        return int(re.sub(r"[,.\s'](?=\d{3}\b)", "", plain))


def _id(file: Member, line: int, text: str) -> int:
    try:
        return _whole(text)
    except ValueError:
        raise BoardlabError(f"{file.name}, line {line}: game_id {text!r} is no number") from None


def _ratings(file: Member) -> dict[int, dict[str, float]]:
    ratings: dict[int, dict[str, float]] = defaultdict(dict)
    for line, (game_id, name, rating) in tables.records(file, ["game_id", "nickname"], ["rating"]):
        if rating.upper() not in ("", NA, "NAN", "NULL", "N/A", "#N/A"):
            # No rating is below 10, so `1,740` has a thousands separator and `1740,5` a decimal.
            plain = re.sub(r"^(\d)[,.\s'](?=\d{3}\b)", r"\1", rating).replace(",", ".")
            if not re.fullmatch(r"\d+(\.\d*)?", plain):
                raise BoardlabError(f"{file.name}, line {line}: rating {rating!r} is no number")
            ratings[_id(file, line, game_id)][tables.revive(name)] = float(plain)
    return ratings


def _events(name: str, rows: list[tuple[Any, ...]], is_test: bool) -> list[Event]:
    numbered = {}
    for line, number, *cells in rows:
        try:
            numbered[_whole(number)] = _event(line, *cells)
        except ValueError as error:
            cause = re.sub(r"invalid literal.*: (.*)", r"\1 is no number", str(error))
            raise BadRecord("unreadable row", f"{name}, line {line}: {cause}") from None
    if sorted(numbered) != list(range(1, len(rows) + 1)):
        message = f"{name}, line {rows[0][0]}: the game's turns do not count up from 1"
        raise BadRecord("missing or repeated turn", message)
    found = [numbered[number] for number in sorted(numbered)]
    for event in found[: -1 if is_test else None]:
        if event.turn_type == events.HIDDEN:
            raise BadRecord("unreadable row", f"{name}, line {event.line}: the turn is blank")
    return found


def _event(line: int, name: str, rack: str, where: str, move: str, points: str, kind: str) -> Event:
    name, rack = tables.revive(name), rack.upper()
    where = "" if where == NA else where.upper()
    turn_type = _TYPES.get(kind.lower())
    if turn_type is None:
        if kind.upper() not in (NA, ""):
            raise ValueError(f"{kind!r} is not a turn type")
        turn_type = events.PLAY if where else events.HIDDEN
    if rack == NA and turn_type != events.PLAY:
        rack = ""
    if not _RACK.fullmatch(rack):
        raise ValueError(f"{rack!r} is not a rack")
    if turn_type == events.HIDDEN:
        if points not in (NA, ""):
            raise ValueError("the turn has points but no type")
        return Event(name, rack, "", "", 0, turn_type, line)
    scored = _whole(points)
    if turn_type == events.PLAY:
        if not _WORD.fullmatch(move):
            raise ValueError(f"{move!r} is not a play")
        if move in ("TRUE", "FALSE") and "?" in rack:  # A spreadsheet hides which was the blank.
            move = "".join(letter if letter in rack else letter.lower() for letter in move)
    elif turn_type == events.EXCHANGE:
        if scored < 0 or move in (events.WITHDRAWN, "\N{EN DASH}", "\N{EM DASH}"):
            move = events.WITHDRAWN
        elif not re.fullmatch(r"-([A-Z?]+|[1-7])", move := move.lstrip("='")):
            move = ""  # `-QO` has become `#NAME?`. Nothing depends on which tiles went back.
    else:
        move = _FIXED_MOVES.get(turn_type, move)
    return Event(name, rack, where, move, scored, turn_type, line)


def _write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows([NA if cell in ("", None) else cell for cell in row] for row in rows)


def write(folder: Path, games: Sequence[tuple[Game, list[Turn]]]) -> None:
    """Number the games from 1. Any that end in a hidden turn go to `turns_test.csv`."""
    turn_rows: dict[str, list[Sequence[Any]]] = {TRAIN_FILE: []}
    game_rows, score_rows = [], []
    for number, (game, turns) in enumerate(games, 1):
        is_test = turns[-1].event.turn_type == events.HIDDEN
        rows = turn_rows.setdefault(TEST_FILE if is_test else TRAIN_FILE, [])
        for index, (event, _, _, score, *_) in enumerate(turns, 1):
            known = (event.location, event.move, event.points, score, event.turn_type)
            shown = ("",) * 5 if event.turn_type == events.HIDDEN else known
            rows.append((number, index, tables.inert(event.nickname), event.rack, *shown))
        totals = dict.fromkeys(game.players, 0) | {t.event.nickname: t.score for t in turns}
        details = game.details | {"first": turns[0].event.nickname}
        game_rows.append([number, *(tables.inert(details.get(key, "")) for key in GAME_COLUMNS)])
        score_rows += [
            (number, tables.inert(name), None if is_test else total, game.ratings.get(name))
            for name, total in totals.items()
        ]
    for name, rows in turn_rows.items():
        _write_csv(folder / f"{name}.csv", TURN_COLUMNS, rows)
    _write_csv(folder / "games.csv", ("game_id", *GAME_COLUMNS), game_rows)
    _write_csv(folder / "scores.csv", SCORE_COLUMNS, score_rows)
