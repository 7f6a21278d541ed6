"""Problems from whole games: the moments at which one local move decided a group's life."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import HEIGHT, Window
from boardlab.go.encodings.views import View, after
from boardlab.go.formats.record_files import Entry
from boardlab.go.reader import scanning
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.fight import Fight
from boardlab.go.reader.reader import Reader, Solution
from boardlab.go.reader.variations import Variation, tree_of
from boardlab.go.record import NAMES, Record, coordinate
from boardlab.go.rules import Colour, Point, Position, bit, chain, grow, largest_chain, points

MOST_MOVES = 1000
MARGIN = 3
TRIES = 2
"""How many missed moments of one fight are checked, and how many others, before it is given up."""
VISITS = 16
READ, SECONDED = 0.3, 0.6
"""How far from 0 a group's ownership must be: after a search, and for the pretrained network."""
MOST_ANSWERS, MOST_CANDIDATES, TEMPTING = 3, 4, 0.04
LONGEST_LINE = 5
CREDIT = "found and checked by the model"
PLAYED = "This was played in the game."


@dataclass(frozen=True)
class Moment:
    record: Record
    """The problem, with its right and wrong lines."""
    move: int
    played: Point | None
    missed: bool
    chance: float
    """That the first of the answers is right."""
    group: int
    """The stones whose life is at stake."""
    rank: int


class _Finding(NamedTuple):
    solution: Solution
    variations: list[Variation]
    punishment: tuple[Point | None, ...]
    """The other side's move if the solver plays elsewhere, or nothing if it needs none."""


def colours_of(entry: Entry, player: str | None) -> set[Colour]:
    """The sides that `player` took, whatever the case of the name; both, for no player."""
    return {
        colour
        for colour in NAMES
        if player is None
        or entry.root.get(f"P{colour}", "").strip().casefold() == player.strip().casefold()
    }


def short_enough(entry: Entry) -> Entry:
    if (moves := len(entry.record.main_line())) > MOST_MOVES:
        message = f"{entry.name} has {moves} moves; a game may have {MOST_MOVES}"
        raise BadRecord("too large", message)
    return entry


def mine(reader: Reader, entry: Entry, player: str | None = None) -> list[Moment]:
    """One moment for each fight, a missed one if there is any. With `player`, only their misses."""
    line, sides = short_enough(entry).record.main_line(), colours_of(entry, player)
    turns = list(replace(entry.record, tree=tuple(line)).replay())
    if not turns or not sides:
        return []
    suspects = (
        scanning.by_ownership(reader.pretrained, turns, sides)
        if reader.is_pretrained
        else scanning.by_proof(turns, sides)
    )
    moments: list[Moment] = []
    for fight in _fights(each for each in suspects if each.is_missed or player is None):
        for suspect in fight:
            moment = _moment(reader, entry, turns[suspect.turn], suspect)
            if moment and (moment.missed or player is None):
                moments.append(moment)
                break
    return sorted(moments, key=lambda moment: moment.move)


def _fights(suspects: Iterable[scanning.Suspect]) -> list[list[scanning.Suspect]]:
    """Groups that overlap or touch are one fight. Its misses come first, the plainest first."""
    fights: dict[int, list[scanning.Suspect]] = {}
    for suspect in suspects:
        met = [stones for stones in fights if stones & grow(suspect.group)]
        area, members = suspect.group, [suspect]
        for stones in met:
            area, members = area | stones, members + fights.pop(stones)
        fights[area] = members
    ranked = (sorted(each, key=lambda s: (-s.swing, -s.turn)) for each in fights.values())
    return [
        [s for s in each if s.is_missed][:TRIES] + [s for s in each if not s.is_missed][:TRIES]
        for each in ranked
    ]


def _cut_out(position: Position, group: int) -> tuple[Position, Window]:
    """The chains near a group, or all of a small board."""
    if position.size <= HEIGHT:
        return position, Window.around(0, position.size)
    near = Window.around(group, position.size, MARGIN)
    black, white = (chain(s & near.area, s) for s in (position.black, position.white))
    return Position(position.size, black, white), near.focused(unpack([group], position.size)[0])


def _moment(
    reader: Reader, entry: Entry, turn: scanning.Turn, suspect: scanning.Suspect
) -> Moment | None:
    before, (_, colour, played, *_), _ = turn
    position, window = _cut_out(before, suspect.group)
    fight = Fight(
        reader.network, reader.is_pretrained, View(position, colour), window, suspect.group
    )
    local = played if played and bit(played) & window.area else None
    found = _prove(reader, fight, local) if suspect.is_proved else _read(reader, fight, local)
    if not found:
        return None
    is_right = {each.moves[0]: each.is_right for each in found.variations}
    missed = suspect.is_missed and not is_right.get(local, local is not None)
    variations = [
        each._replace(comment=PLAYED) if each.moves[0] == local else each
        for each in found.variations
    ]
    if missed and played and not local and position.allows(colour, played):
        variations.append(Variation((played, *found.punishment), False, PLAYED))
    number, size = entry.played + suspect.turn + 1, position.size
    core = largest_chain(suspect.group)
    aim = "save" if suspect.group & position.stones(colour) else "kill"
    prompt = (
        f"{NAMES[colour]} to play and {aim} the group at {coordinate(next(points(core)), size)}.\n"
        f"From {entry.name}, move {number}. The problem was {CREDIT}."
    )
    record = Record(position, colour, tree_of(colour, variations), prompt)
    return Moment(
        record,
        number,
        played,
        missed,
        found.solution.chance,
        suspect.group,
        reader.grade(fight, record),
    )


def _variation(moves: Sequence[Point | None], is_right: bool) -> Variation:
    """A right line ends on the solver's move, and a wrong one on its refutation."""
    moves = moves[:LONGEST_LINE]
    return Variation(tuple(moves[: max(1, len(moves) - (len(moves) % 2 != is_right))]), is_right)


def _prove(reader: Reader, fight: Fight, played: Point | None) -> _Finding | None:
    if not fight.proof:
        return None
    solution, variations = reader.answer(fight), []
    for point in dict.fromkeys([solution.move, played, *fight.proof.moves[fight.state]]):
        if point:
            verdict = reader.judge(fight, [point])
            variations.append(_variation((point, *verdict.line), verdict.works))
    return _Finding(solution, variations, reader.judge(fight, [None]).line[:1])


def _read(reader: Reader, fight: Fight, played: Point | None) -> _Finding | None:
    """Passing must plainly fail and few moves plainly work, for the pretrained network too."""
    position, passed = fight.view.position, after(fight.view, None)
    core = largest_chain(fight.group)
    if (grow(core) & position.empty).bit_count() < 2 or fight.group & ~fight.evaluate.window.area:
        return None
    if fight.stakes.value(fight.evaluate(passed), is_solvers=False) > READ:
        return None
    second_opinion = Evaluator(reader.pretrained, fight.evaluate.window)

    def outcome(point: Point | None) -> Variation | None:
        """None for a ko, and where the two networks leave it open."""
        view = after(fight.view, point)
        reply = fight.search(view).run(VISITS)
        (line, is_ko), sign = reply.best_line(), 1 if reply.value > 0 else -1
        if is_ko or abs(reply.value) < READ:
            return None
        seconded = sign * fight.stakes.value(second_opinion(view), is_solvers=False)
        is_plain = seconded > (SECONDED if sign > 0 else 0)
        return _variation((point, *line), sign > 0) if is_plain else None

    search = fight.search().run(VISITS)
    solution = reader.conclude(fight, search)
    if not solution.move or search.value < READ or not (answer := outcome(solution.move)):
        return None
    if not answer.is_right or not (passing := outcome(None)) or passing.is_right:
        return None
    tempting = [n.move for n in search.root.ranked()[:MOST_CANDIDATES] if n.prior > TEMPTING]
    others = (p for p in dict.fromkeys([played, *tempting]) if p and p != solution.move)
    legal = (point for point in others if position.allows(fight.solver, point))
    variations = [answer, *filter(None, map(outcome, legal))]
    is_narrow = sum(each.is_right for each in variations) <= MOST_ANSWERS
    return _Finding(solution, variations, passing.moves[1:2]) if is_narrow else None
