"""Where a record's figures differ from ours, and whether a scorer or another board is the cause."""

from itertools import product
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.scrabble import rules
from boardlab.scrabble.game import END, EXCHANGE, PASS, SIX_ZERO, WITHDRAWN, Game, Turn

FEWEST_SWAPPED = 2
"""The board is another if swapping doubles and triples explains this many wrong scores."""
SHARE_SWAPPED = 0.75
"""Those must be this share of the wrong scores, as a scorer's slips are mostly in the adding."""
FEWEST_FOREIGN = 5
"""The board is another, too, if this many scores are wrong for any reason."""
SHARE_FOREIGN = 1 / 3
"""The misscored plays must also be over this share of all the plays."""
_OTHER_SIZE = {"d": "t", "t": "d", "D": "T", "T": "D"}


class Slip(NamedTuple):
    line: int
    text: str

    def within(self, game: Game) -> str:
        return f"{game.name}, line {self.line}: {self.text}"


def of_game(game: Game, turns: list[Turn]) -> list[Slip]:
    return sorted([*misscored(turns), *misadded(game, turns)], key=lambda slip: slip.line)


def misscored(turns: list[Turn]) -> list[Slip]:
    """Return the plays whose recorded points are not what their tiles score."""
    return [
        _slip(event.line, f"{event.location} {event.move}", event.points, play.points)
        for event, *_, play in turns
        if play and play.points != event.points
    ]


def misadded(game: Game, turns: list[Turn]) -> list[Slip]:
    """Return the other entries, and the running totals, that the rest of the record belies."""
    found: list[Slip] = []
    totals: dict[str, int] = {}
    last_play = 0
    for turn in turns:
        name, rack, _, move, points, kind, line = turn.event
        due = [points]
        if turn.play:
            last_play = points
        elif kind in (PASS, EXCHANGE):
            due = [-last_play if move == WITHDRAWN else 0]
        elif kind in (END, SIX_ZERO) and move != "()":
            worth = rules.value(move)  # Some rules double it; others move it between the players.
            due = [-worth] if points < 0 else [2 * worth, worth]
        if points not in due:
            found.append(_slip(line, move, points, due[0]))
        swapped = move[1:] if kind == EXCHANGE and move[1:].replace("?", "A").isalpha() else ""
        if turn.rack_known and not rules.holds(rack, swapped):
            found.append(Slip(line, f"{swapped} is exchanged, but the rack is {rack}"))
        total = totals.get(name, 0) + points
        totals[name] = game.totals.get(line, total)
        if totals[name] != total:
            text = f"the total is recorded as {totals[name]} but comes to {total}"
            found.append(Slip(line, text))
    return found


def _slip(line: int, entry: str, recorded: int, due: int) -> Slip:
    return Slip(line, f"{entry} is recorded as {recorded} points but scores {due}")


def require_standard_board(game: Game, turns: list[Turn]) -> None:
    """Refuse a game whose scores show other tiles or another board, though no pragma names them."""
    plays = [turn for turn in turns if turn.play]
    wrong = misscored(plays)
    if not wrong:
        return
    swapped = sum(map(_fits_other_premiums, plays))
    if len(wrong) >= FEWEST_FOREIGN and len(wrong) > SHARE_FOREIGN * len(plays):
        cause = (
            f"{len(wrong)} of its {len(plays)} plays differ, so it is not English Scrabble on the "
            "standard board, or its tiles are in lower case, which means blanks"
        )
    elif swapped >= max(FEWEST_SWAPPED, SHARE_SWAPPED * len(wrong)):
        cause = (
            f"{swapped} of its plays score as if double and triple squares had changed places, so "
            "it was not played on the standard board"
        )
    else:
        return
    raise BadRecord("another variant", f"{wrong[0].within(game)}. {cause}")


def _fits_other_premiums(turn: Turn) -> bool:
    """Return whether a play's wrong score is right once some premiums under it change size."""
    event, board, *_, play = turn
    if not play or play.points == event.points:
        return False
    covered = [at for at, tile in enumerate(play.board) if tile != board[at]]
    sizes = [{rules.PREMIUMS[at], _OTHER_SIZE.get(rules.PREMIUMS[at], ".")} for at in covered]
    for chosen in product(*sizes):
        premiums = list(rules.PREMIUMS)
        for at, premium in zip(covered, chosen, strict=True):
            premiums[at] = premium
        if rules.play(board, event.location, event.move, premiums).points == event.points:
            return True
    return False
