"""What the checks of a suspect share: the question, the finding, and the reading of one move."""

from collections.abc import Sequence
from typing import NamedTuple

from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.reader import locating
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.reader import Reader
from boardlab.go.reader.variations import Variation
from boardlab.go.rules import Colour, Point, Position, bit, grow
from boardlab.go.tasks import Kind

VISITS = 16
READ = 0.3
"""How far from 0 the ownership of the stones at stake must be after a search."""
MOST_CANDIDATES = 4
TEMPTING = 0.04
"""The least prior of a move that a student might try."""
LONGEST_LINE = 5


class Question(NamedTuple):
    """Whether one move decides the fate of `stones`, in a position from a game."""

    reader: Reader
    position: Position
    solver: Colour
    stones: int
    played: Point | None

    @property
    def is_defence(self) -> bool:
        return bool(self.stones & self.position.stones(self.solver))

    @property
    def life_or_death(self) -> Kind:
        return "Live" if self.is_defence else "Kill"

    def fight_in(self, cut_out: Position) -> FightReader:
        return self._fight(cut_out, locating.window_for(cut_out, self.stones))

    def fight_in_game(self) -> FightReader:
        return self._fight(self.position, locating.window_on(self.stones, self.position.size))

    def _fight(self, position: Position, window: Window) -> FightReader:
        view = View(position, self.solver)
        return FightReader(
            self.reader.network, self.reader.knows_ownership, view, window, self.stones
        )


class Finding(NamedTuple):
    kind: Kind
    fight: FightReader
    """The fight on the cut-out."""
    chance: float
    """The chance that the first variation's move is right."""
    variations: list[Variation]
    punishment: tuple[Point | None, ...]
    """The other side's move if the solver plays elsewhere, or nothing if it needs none."""
    is_proved: bool = False
    """Whether every line after the answer was read."""


def variation(moves: Sequence[Point | None], is_right: bool) -> Variation:
    """A right line ends on the solver's move, and a wrong one on its refutation."""
    length = min(len(moves), LONGEST_LINE)
    if (length % 2 == 1) != is_right:
        length = max(1, length - 1)
    return Variation(tuple(moves[:length]), is_right)


def read_move(fight: FightReader, point: Point | None, plain: float = READ) -> Variation | None:
    """Return how a first move turns out, or None if it makes a ko or its value is under `plain`."""
    reply = fight.search(after(fight.view, point)).run(VISITS)
    line, is_ko = reply.best_line()
    if is_ko or abs(reply.value) < plain:
        return None
    return variation((point, *line), reply.value > 0)


def value_after(fight: FightReader, point: Point | None, visits: int = VISITS) -> float:
    """Return the solver's value after a move, by a search."""
    return fight.search(after(fight.view, point)).run(visits).value


def first_look(fight: FightReader, point: Point | None, images: int) -> float:
    """Return the solver's value after a move, with no search, as a mean over some symmetries."""
    seen = fight.evaluate.mean_over_symmetries(after(fight.view, point), images)
    return fight.stakes.value(seen, is_solvers=False)


def other_moves(
    fight: FightReader, played: Point | None, known: Sequence[Point | None]
) -> list[Point]:
    """Return the game's move, if it is in the fight, and the moves that look likeliest."""
    position = fight.view.position
    policy = fight.policy(fight.view)
    likeliest = policy.ravel().argsort()[::-1][:MOST_CANDIDATES].tolist()
    candidates = [divmod(at, position.size) for at in likeliest if policy.flat[at] > TEMPTING]
    if played and bit(played) & grow(grow(fight.stones)):
        candidates.insert(0, played)
    return [
        point
        for point in dict.fromkeys(candidates)
        if point not in known and position.allows(fight.solver, point)
    ]
