"""What a record tells without saying it: the last racks, and what each player knew on a turn."""

from dataclasses import replace

from boardlab.scrabble import rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.game import END, EXCHANGE, Game, Turn, replay, withdrawn


def with_last_racks(game: Game, turns: list[Turn]) -> tuple[Game, list[Turn]]:
    """Fill in the racks that were not recorded, from the turn on which the bag is empty.

    From there on a player's rack is the tiles that they go on to play, and those that they are left
    with.
    """
    last = [at for at, t in enumerate(turns) if t.event.is_choice and not rules.bag_size(t.board)]
    if all(turns[at].rack_known for at in last):
        return game, turns
    off = withdrawn(turns)
    placed = {at: play.tiles for at in last if (play := turns[at].play) and at not in off}

    def played_from(start: int, name: str) -> str:
        own = (at for at in placed if at >= start and turns[at].event.nickname == name)
        return "".join(placed[at] for at in own)

    anchor = _a_known_rack(turns, last)
    if anchor is None:
        return game, turns
    start, rack = anchor
    holder = turns[start].event.nickname
    events = list(game.events)
    for at in (at for at in last if not turns[at].rack_known):
        name = events[at].nickname
        held = rack if name == holder else rules.unseen(turns[start].board, rack)
        deduced = rules.without(held, played_from(start, name)) + played_from(at, name)
        events[at] = events[at]._replace(rack=deduced)
    filled = replace(game, events=events)
    replayed = replay(filled)
    is_sound = all(replayed[at].rack_known for at in last)
    return (filled, replayed) if is_sound else (game, turns)


def _a_known_rack(turns: list[Turn], last: list[int]) -> tuple[int, str] | None:
    """Return one of the last turns with its rack: one that was recorded, or the play out."""
    for at in last:
        if turns[at].rack_known:
            return at, turns[at].event.rack
    plays = [(at, play.tiles) for at in last if (play := turns[at].play)]
    went_out = any(turn.event.turn_type == END for turn in turns)
    return plays[-1] if plays and went_out else None


def positions(turns: list[Turn]) -> list[Position]:
    """Return the position before each event, as its player saw it."""
    off = withdrawn(turns)
    found = []
    shown = dict.fromkeys((turn.event.nickname for turn in turns), "")
    scoreless = 0
    for at, (event, board, lead, _, _, play) in enumerate(turns):
        known = "".join(tiles for name, tiles in shown.items() if name != event.nickname)
        is_possible = rules.holds(rules.unseen(board, event.rack), known)
        found.append(Position(board, event.rack, lead, known if is_possible else "", scoreless))
        if not event.is_choice:
            continue
        shown[event.nickname] = _still_shown(shown[event.nickname], turns[at], at in off)
        scoreless = 0 if play and at not in off else scoreless + 1
    choices = (each for each, turn in zip(found, turns, strict=True) if turn.event.is_choice)
    if any(
        each.scoreless >= rules.MOST_SCORELESS for each in choices
    ):  # The rule was not in force.
        return [each._replace(scoreless=0) for each in found]
    return found


def _still_shown(shown: str, turn: Turn, is_withdrawn: bool) -> str:
    """Return the tiles that a player is known to hold after a turn. A withdrawn play shows its."""
    if not turn.play:
        return "" if turn.event.turn_type == EXCHANGE else shown
    kept = rules.without(shown, turn.play.tiles)
    return "".join(sorted(kept + turn.play.tiles))[: rules.RACK_SIZE] if is_withdrawn else kept
