"""How much better each rack was than those that the same draw might have given.

A rack is worth the equity of its best move. The racks that it is set beside keep the same tiles
from the turn before, and fill up from the bag as it then was. So luck averages zero, and neither
a good leave nor an open board counts as luck.
"""

import random
from collections.abc import Iterator

from boardlab.scrabble import rules
from boardlab.scrabble.analysis.static import on_offer
from boardlab.scrabble.engine.engine import Engine
from boardlab.scrabble.game import EXCHANGE, Turn, withdrawn

RACKS = 32


def of_turn(engine: Engine, turns: list[Turn], at: int) -> float | None:
    """Return the luck of a known rack in points, or None if the record hides what was kept."""
    turn = turns[at]
    draw = _draw(turns, at)
    if draw is None:
        return None
    kept, bag = draw
    drawn = rules.without(turn.event.rack, kept)
    if not (rules.holds(turn.event.rack, kept) and rules.holds(bag, drawn)):
        return None
    if len(drawn) in (0, len(bag)):
        return 0.0
    rng = random.Random(turn.board + turn.event.rack.encode())
    racks = (kept + "".join(rng.sample(bag, len(drawn))) for _ in range(RACKS))
    usual = sum(on_offer(engine, turn.board, rack)[1] for rack in racks) / RACKS
    return on_offer(engine, turn.board, turn.event.rack)[1] - usual


def _draw(turns: list[Turn], at: int) -> tuple[str, str] | None:
    """Return the tiles that the player kept before this rack, and the bag that they drew from."""
    name = turns[at].event.nickname
    earlier = [before for before in range(at) if turns[before].event.is_choice]
    own = [before for before in earlier if turns[before].event.nickname == name]
    since = [turns[before] for before in earlier if not own or before > own[-1]]
    others = next(_held(since), "")
    if not own:
        return "", rules.unseen(rules.EMPTY, others)
    last = turns[own[-1]]
    used = _used(last, own[-1] in withdrawn(turns))
    if not last.rack_known or not rules.holds(last.event.rack, used):
        return None
    return rules.without(last.event.rack, used), rules.unseen(last.board, last.event.rack + others)


def _held(turns: list[Turn]) -> Iterator[str]:
    """Yield what the record shows of each turn's rack."""
    for turn in turns:
        yield turn.event.rack if turn.rack_known else turn.play.tiles if turn.play else ""


def _used(turn: Turn, is_withdrawn: bool) -> str:
    if turn.play:
        return "" if is_withdrawn else turn.play.tiles
    return turn.event.move[1:] if turn.event.turn_type == EXCHANGE else ""
