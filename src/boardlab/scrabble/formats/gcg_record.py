"""The lines of one GCG record, put together as a game."""

import re
from collections.abc import Iterable

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble.formats import gcg_lines
from boardlab.scrabble.game import END, EXCHANGE, MAX_EVENTS, PASS, PLAY, SIX_ZERO, Event, Game

Line = tuple[int, str]
"""A line's number, and its fields one space apart."""
_MOVE_MARKS = re.compile(r" ([+-][0-9]|[0-9]{1,2}[A-Oa-o] |[A-Oa-o][0-9]{1,2} )")


class _Record:
    """A game as far as its lines have been read."""

    def __init__(self, name: str) -> None:
        self.game = Game(name, [])
        self.seats: dict[str, str] = {}
        """A seat's number, and its nickname followed by the full name."""
        self.racks: dict[str, tuple[str, int]] = {}
        """A seat's number, or "" for whoever is to move; the rack, and the events before it."""
        self.movers: dict[str, None] = {}
        self.in_note = False

    def pragma(self, line: str, place: str) -> None:
        pragma, _, value = line[1:].partition(" ")
        pragma = pragma.lower()
        self.in_note = True
        if pragma == "note" and not self.game.events and re.fullmatch(r"\w+: \w+", value):
            pragma, value = value.lower().split()
        gcg_lines.require_english(pragma, value, place)
        if re.fullmatch(r"player[0-9]", pragma) and value:
            self.seats[pragma[-1]] = value[: gcg_lines.LONGEST_EVENT]
            self.in_note = False
        elif re.fullmatch(r"rack[0-9]|incomplete", pragma) and (rack := gcg_lines.rack(value)):
            seat = pragma[-1] if pragma.startswith("rack") else ""
            self.racks[seat] = (rack, len(self.game.events))
            self.in_note = False
        elif pragma == "lexicon" and value:
            self.game.details["lexicon"] = value.upper()
        elif pragma in ("title", "description", "date"):
            self.game.description = f"{self.game.description} {value}"[-1000:]

    def event(self, line: str, number: int, place: str) -> None:
        """In a note, a line is an event only if it looks more like one than like a quotation."""
        parts = gcg_lines.match(line)
        if parts and (parts["points"] or not self.in_note or self._may_move(parts["name"])):
            if len(self.game.events) == MAX_EVENTS:
                raise BadRecord("too large", f"{place}: the game has over {MAX_EVENTS} events")
            self.game.events.append(gcg_lines.event(parts, number, place))
            if parts["total"]:
                self.game.totals[number] = int(parts["total"])
            self.movers[parts["name"]] = None
            self.in_note = False
        elif not self.in_note or (
            line.startswith(">")
            and self._may_move(re.split(":? ", line[1:].lstrip(), maxsplit=1)[0])
            and _MOVE_MARKS.search(line)
        ):
            raise gcg_lines.unreadable(line, place)

    def _may_move(self, name: str) -> bool:
        known = [*self.seats.values(), *self.movers]
        return max(len(self.seats), len(self.movers)) < 2 or any(_begins(k, name) for k in known)

    def finish(self) -> Game:
        game = self.game
        nicknames = {seat: self._nickname(self.seats[seat]) for seat in sorted(self.seats)}
        seated = list(nicknames.values())
        if len(seated) > 2:
            raise BadRecord("not two players", f"{game.name} has {len(seated)} players")
        if len(set(seated)) < len(seated) and len(self.movers) < 2:
            raise BadRecord("not two players", f"{game.name}: both players are called {seated[0]}")
        game.players = seated if set(self.movers) <= set(seated) else list(self.movers)
        owners = dict(zip("12", game.players, strict=False)) | nicknames | {"": game.to_move}
        for seat, (rack, before) in sorted(self.racks.items()):
            if owners.get(seat) and before in (0, len(game.events)):
                game.last_racks[owners[seat]] = rack
        game.events = _with_endings(game.events)
        if not (game.events or game.last_racks):
            raise BadRecord("no turns", f"{game.name} holds no GCG turns")
        return game

    def _nickname(self, seated: str) -> str:
        """Only the events show where a nickname with spaces ends."""
        fitting = [name for name in self.movers if _begins(seated, name)]
        ranked = sorted(fitting, key=lambda name: (seated.startswith(name), len(name)))
        return ranked[-1] if ranked else seated.split()[0]


def _with_endings(events: list[Event]) -> list[Event]:
    """A rack that the other player gains, or that is lost after a last play, is no Six-Zero."""
    gains = {event.points for event in events if event.turn_type == END and event.points > 0}
    moves = [event.turn_type for event in events if event.turn_type in (PLAY, PASS, EXCHANGE)]
    went_out = not gains and moves[-1:] == [PLAY]
    return [
        event._replace(turn_type=END, rack="")
        if event.turn_type == SIX_ZERO and (went_out or -event.points in gains)
        else event
        for event in events
    ]


def _begins(text: str, name: str) -> bool:
    return f"{text} ".casefold().startswith(f"{name} ".casefold())


def parse(name: str, lines: Iterable[Line]) -> Game:
    record = _Record(name)
    for number, line in lines:
        if line.startswith("#"):
            record.pragma(line, f"{name}, line {number}")
        else:
            record.event(line, number, f"{name}, line {number}")
    return record.finish()
