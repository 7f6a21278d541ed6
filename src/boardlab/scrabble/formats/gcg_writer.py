"""Writes a game as GCG, in the strict form that Macondo and MAGPIE read."""

import re
from collections import Counter

from boardlab.scrabble import rules
from boardlab.scrabble.game import END, Event, Game, Turn, replay

LONGEST_NICKNAME = 40


def nickname(name: str) -> str:
    """Return a name as an event's line can hold it: one word, with no colon."""
    return re.sub(r"[^\w.'()-]+", "_", name.strip())[:LONGEST_NICKNAME]


def text(game: Game) -> str:
    """The game's players must be named as `nickname` gives them."""
    lines = ["#character-encoding UTF-8"]
    if game.description:
        lines.append(f"#description {' '.join(game.description.split())}")
    if lexicon := game.details.get("lexicon"):
        lines.append(f"#lexicon {nickname(lexicon)}")
    for seat, name in enumerate(game.players, 1):
        lines.append(f"#player{seat} {name} {name.replace('_', ' ').strip() or name}")
    totals = Counter[str]()
    shown = ""
    for event, turn in zip(game.events, replay(game), strict=True):
        totals[event.nickname] += event.points
        shown = _least_rack(turn, shown)
        lines.append(_line(event, event.rack or shown, totals[event.nickname]))
    for seat, name in enumerate(game.players, 1):
        if rack := game.last_racks.get(name):
            lines.append(f"#rack{seat} {rack}")
    return "\n".join(lines) + "\n"


def _least_rack(turn: Turn, before: str) -> str:
    """Other programs want a rack on each line, so an unknown one is the tiles that the move shows.

    `before` is that of the event before, which a withdrawal shares.
    """
    event = turn.event
    if turn.play:
        return "".join(sorted(turn.play.tiles))
    if event.move == "--":
        return before
    exchanged = event.move[1:] if event.move.startswith("-") else ""
    return exchanged if rules.holds(rules.TILES * rules.RACK_SIZE, exchanged) else ""


def _line(event: Event, rack: str, total: int) -> str:
    """A challenge's line keeps the gap of a rack that is empty, as Macondo needs."""
    is_loss = event.points < 0 or event.move == "--" or event.move == f"({event.rack})"
    points = f"{'-' if is_loss else '+'}{abs(event.points)}"
    move = f"{event.location} {event.move}".strip()
    held = "" if event.turn_type == END else f"{rack} "
    return f">{event.nickname}: {held}{move} {points} {total}"
