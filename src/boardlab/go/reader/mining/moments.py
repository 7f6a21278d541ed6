"""Problems from whole games: the moments at which one local move decided the fate of stones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from boardlab.core.base.errors import BadRecord
from boardlab.go import tasks
from boardlab.go.formats.record_files import Entry
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.mining import life_and_death, losses, scanning, tactics
from boardlab.go.reader.mining.findings import Finding, Question
from boardlab.go.reader.mining.scanning import Suspect
from boardlab.go.reader.reader import Reader
from boardlab.go.reader.variations import Variation, tree_of
from boardlab.go.record import NAMES, Record
from boardlab.go.rules import Colour, Point, bit, grow

MOST_MOVES = 1000
TRIES = 2
"""How many missed moments of one fight are checked, and how many others, before it is given up."""
SAME_MOMENT = 4
"""Problems about the same stones must be more than this many moves apart."""
USUAL_RANKS = {"Capture": 19, "Net": 20, "Ladder": 22}
"""The median ranks of the training books' problems that have the same proof, as measured by
benchmarks/tactic_grades.py. The reader's grades are fitted to harder problems, and it does not see
which stones are marked, so a tactic is graded halfway between its estimate and these."""
CREDIT = "found and checked by the model"
PLAYED = "This was played in the game."

_CHECKS = {
    "capture": tactics.check,
    "search": life_and_death.by_search,
    "enclosure": life_and_death.by_proof,
    "loss": losses.check,
}


@dataclass(frozen=True)
class Moment:
    record: Record
    """The problem, cut out of the game, with its right and wrong lines."""
    kind: tasks.Kind
    move: int
    played: Point | None
    missed: bool
    chance: float
    """The chance that the first of the answers is right."""
    group: int
    """The stones at stake."""
    rank: int
    is_proved: bool
    """Whether every line after the answer was read."""


def colours_of(entry: Entry, player: str | None) -> set[Colour]:
    """Return the sides that `player` took, whatever the case of the name; both, for no player."""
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


def mine(
    reader: Reader, entry: Entry, player: str | None = None, is_review: bool = False
) -> list[Moment]:
    """Return one moment for each fight, a missed one if there is any.

    With `player`, only their misses. A review adds the lost groups that are too large, or have
    too many answers, to make a problem for a book.
    """
    line = short_enough(entry).record.main_line()
    sides = colours_of(entry, player)
    turns = list(replace(entry.record, tree=tuple(line)).replay())
    if reader.knows_ownership:
        evaluator_of = cache(partial(Evaluator, reader.network))
        suspects = list(scanning.by_ownership(evaluator_of, turns, sides))
        if is_review:
            suspects += scanning.by_hindsight(evaluator_of, turns, sides)
    else:
        suspects = list(scanning.by_proof(turns, sides))
    wanted = [each for each in suspects if each.is_missed or player is None]
    moments: list[Moment] = []
    for method in _CHECKS:
        for fight in _fights(each for each in wanted if each.method == method):
            for suspect in fight:
                number = entry.played + suspect.turn + 1
                if any(_is_about(each, suspect.stones, number) for each in moments):
                    continue
                moment = _moment(reader, turns[suspect.turn], number, suspect)
                if moment and (moment.missed or player is None):
                    moments += [] if _repeats(moment, moments) else [moment]
                    break
    return sorted(moments, key=lambda moment: moment.move)


def _is_about(moment: Moment, stones: int, number: int) -> bool:
    is_near = abs(moment.move - number) <= SAME_MOMENT
    return moment.move == number or (is_near and bool(moment.group & stones))


def _repeats(moment: Moment, known: Iterable[Moment]) -> bool:
    """A fight that both sides leave alone poses the same problem at each of a player's turns."""
    return any(
        each.group & moment.group
        and (each.record.to_play, each.missed) == (moment.record.to_play, moment.missed)
        and each.record.solutions()[0] in moment.record.solutions()
        for each in known
    )


def _fights(suspects: Iterable[Suspect]) -> list[list[Suspect]]:
    """Suspects that share stones are one fight. Its misses come first, the plainest first."""
    fights: dict[int, list[Suspect]] = {}
    for suspect in suspects:
        area = suspect.stones
        members = [suspect]
        for stones in [each for each in fights if each & suspect.stones]:
            area |= stones
            members += fights.pop(stones)
        fights[area] = members
    ranked = (sorted(each, key=lambda s: (-s.swing, -s.turn)) for each in fights.values())
    return [
        [s for s in each if s.is_missed][:TRIES] + [s for s in each if not s.is_missed][:TRIES]
        for each in ranked
    ]


def _moment(reader: Reader, turn: scanning.Turn, number: int, suspect: Suspect) -> Moment | None:
    before, (_, solver, played, *_), _ = turn
    found = _CHECKS[suspect.method](Question(reader, before, solver, suspect.stones, played))
    if not found:
        return None
    variations = _with_the_games_move(found, played, suspect.is_missed)
    outcome = next((each for each in variations if each.moves[0] == played), None)
    is_missed = suspect.is_missed and not (outcome.is_right if outcome else played is not None)
    position = found.fight.view.position
    prompt = tasks.prompt(found.kind, position, solver, suspect.stones)
    record = Record(position, solver, tree_of(solver, variations), prompt)
    rank = reader.grade(found.fight, record)
    rank = (rank + USUAL_RANKS.get(found.kind, rank)) // 2
    return Moment(
        record,
        found.kind,
        number,
        played,
        is_missed,
        found.chance,
        suspect.stones,
        rank,
        found.is_proved,
    )


def _with_the_games_move(found: Finding, played: Point | None, is_missed: bool) -> list[Variation]:
    """A move that was played far from the fight fails as a pass does."""
    variations = [
        each._replace(comment=PLAYED) if each.moves[0] == played else each
        for each in found.variations
    ]
    is_read = any(each.moves[0] == played for each in variations)
    if is_missed and played and not is_read and not bit(played) & grow(grow(found.fight.stones)):
        variations.append(Variation((played, *found.punishment), False, PLAYED))
    return variations
