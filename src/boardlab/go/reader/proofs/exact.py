"""Proves the fate of a small group that a safe wall encloses, by retrograde analysis.

It lists every position that play inside the wall can reach, and then works backwards from those in
which the group is captured. A position is lost if the attacker has one move to a lost position, or
if all of the defender's moves lead to one. This is done twice. If the group is lost even though the
defender may retake a ko at once, it is dead. If it is lost only when they may not, it is a ko.
Otherwise it is alive.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from boardlab.go.reader.proofs.benson import pass_alive
from boardlab.go.rules import (
    Colour,
    IllegalMove,
    Point,
    Position,
    chain,
    chains,
    grow,
    largest_chain,
    other,
    points,
)

MOST_POINTS = 8
"""The room may have this many points, counting the empty ones and the attacker's stones."""
MOST_STATES = 6000
SAFE_LIBERTIES = 3
DEAD, KO, ALIVE = -1, 0, 1
"""A seki is alive."""

T = TypeVar("T", bound=Hashable)
State = tuple[Position, Colour]
"""A position and the side to move."""


def forced(moves: Mapping[T, Iterable[T]], chooses: set[T], goals: Iterable[T]) -> dict[T, int]:
    """Return the states from which the side that chooses can force a goal, and how soon."""
    sources = defaultdict(list)
    escapes = dict.fromkeys(moves, 0)
    for state, afters in moves.items():
        for after in afters:
            sources[after].append(state)
            escapes[state] += 1
    distance = dict.fromkeys(goals, 0)
    queue = deque(distance)
    while queue:
        after = queue.popleft()
        for state in sources[after]:
            escapes[state] -= 1
            if state not in distance and (state in chooses or not escapes[state]):
                distance[state] = distance[after] + 1
                queue.append(state)
    return distance


class Enclosure(NamedTuple):
    defender: Colour
    area: int
    """The group and its room."""
    group: int

    def has_safe_wall(self, position: Position) -> bool:
        """Say whether the wall has two eyes, or no enemy near it but the group itself.

        Otherwise the defender may win a race against it, by moves that a proof does not read.
        """
        attacker = other(self.defender)
        rivals = position.stones(attacker) & ~self.area
        exposed = chain(grow(self.area) & rivals, rivals) & ~pass_alive(position, attacker)
        return not grow(grow(exposed)) & position.stones(self.defender) & ~self.area


def enclosures(position: Position, most: int = MOST_POINTS) -> Iterator[Enclosure]:
    """An attacker's chain is part of the wall if it has three liberties outside, or two eyes."""
    empty = position.empty
    for defender in ("B", "W"):
        own = position.stones(defender)
        rivals = position.stones(other(defender))
        regions = list(chains(own | empty))
        pockets = sum(each for each in regions if not each & own and each.bit_count() <= 2)
        for region in regions:
            if not region & own or (region & empty).bit_count() > most:
                continue
            area = region
            walls = 0
            for rival in (each for each in chains(rivals) if grow(each) & region):
                outside = grow(rival) & empty & ~region
                if (
                    outside.bit_count() >= SAFE_LIBERTIES
                    or len(list(chains(outside & pockets))) > 1
                ):
                    walls += 1
                elif outside & ~pockets:
                    break
                else:
                    area |= rival | chain(outside, pockets)
            else:
                if walls and (area & ~own).bit_count() <= most:
                    yield Enclosure(defender, area, region & own)


@dataclass(frozen=True)
class Proof:
    """The group is dead once its largest chain is taken. Play stays within the enclosure."""

    enclosure: Enclosure
    moves: dict[State, dict[Point | None, State]]
    """A state keeps a ko ban only against the defender, for whom `moves` lists the retake too."""

    @classmethod
    def of(cls, position: Position, enclosure: Enclosure) -> "Proof | None":
        """List every state of an enclosure, or return None if there are too many."""
        defender = enclosure.defender
        core = largest_chain(enclosure.group)
        start = position._replace(ko=None)
        pending: list[State] = [(start, "B"), (start, "W")]
        moves: dict[State, dict[Point | None, State]] = {}
        for state in pending:
            now, mover = state
            if state in moves or not now.stones(defender) & core:
                continue
            if len(moves) == MOST_STATES:
                return None
            free = now._replace(ko=None)
            moves[state] = {}
            for point in (*points(enclosure.area & now.empty), None):
                with suppress(IllegalMove):
                    then = free.play(mover, point)
                    if then.ko and mover == defender:
                        then = then._replace(ko=None)
                    moves[state][point] = (then, other(mover))
            pending += moves[state].values()
        return cls(enclosure, moves)

    def _captures(self, may_retake: bool) -> dict[State, int]:
        def allowed(state: State) -> list[State]:
            ban = next(points(state[0].ko[1])) if state[0].ko and not may_retake else ()
            return [after for point, after in self.moves[state].items() if point != ban]

        taken = [s for each in self.moves.values() for s in each.values() if s not in self.moves]
        attacks = {state for state in self.moves if state[1] != self.enclosure.defender}
        return forced({state: allowed(state) for state in self.moves}, attacks, taken)

    @cached_property
    def _dead(self) -> dict[State, int]:
        return self._captures(may_retake=True)

    @cached_property
    def _dead_or_ko(self) -> dict[State, int]:
        return self._captures(may_retake=False)

    def result(self, state: State, side: Colour) -> int:
        """Return 1 if `side` gets its way outright, 0 for a ko and -1 if it fails."""
        fate = DEAD if state in self._dead else KO if state in self._dead_or_ko else ALIVE
        return fate if side == self.enclosure.defender else -fate

    def best(self, state: State) -> list[Point | None]:
        """Return the moves that get the mover's best result; none once the group is taken."""
        results = {p: self.result(then, state[1]) for p, then in self.moves.get(state, {}).items()}
        return [point for point in results if results[point] == max(results.values())]

    def is_urgent(self, state: State) -> bool:
        """Say whether passing would cost the mover something."""
        return state in self.moves and None not in self.best(state)

    def forcing(self, state: State) -> list[Point | None]:
        """Return the best moves where the mover must play, and else those that must be answered."""
        if self.is_urgent(state):
            return self.best(state)
        is_lost = self.result(state, state[1]) < 0
        return [
            p for p in self.best(state) if is_lost and p and self.is_urgent(self.moves[state][p])
        ]

    def is_settled(self, state: State) -> bool:
        """Say whether neither side has a move that matters."""
        passed = self.moves.get(state, {}).get(None, state)
        return not self.forcing(state) and not self.forcing(passed)

    def is_seki(self, state: State) -> bool:
        """Say whether a group that lives can never make two eyes against the best attack."""
        return state not in self._two_eyes

    @cached_property
    def _two_eyes(self) -> dict[State, int]:
        defender = self.enclosure.defender
        core = largest_chain(self.enclosure.group)
        area = self.enclosure.area

        @cache
        def has_two_eyes(position: Position) -> bool:
            own = position.stones(defender) & area
            eyes = list(chains(area & ~own))
            return len(eyes) > 1 and bool(pass_alive(position, defender) & core)

        goals = [state for state in self.moves if has_two_eyes(state[0]._replace(ko=None))]
        defences = {state for state in self.moves if state[1] == defender}
        return forced({s: each.values() for s, each in self.moves.items()}, defences, goals)

    def takes_first(self, state: State) -> Colour | None:
        """Return the side that first captures in a ko, if the attacker presses on from `state`."""
        distance = self._dead_or_ko
        while distance.get(state):
            before, mover = state
            if before.ko:
                return other(mover)
            lengths = {point: distance[self.moves[state][point]] for point in self.best(state)}
            longest_or_shortest = max if mover == self.enclosure.defender else min
            move = longest_or_shortest(lengths, key=lengths.__getitem__)
            if before.play(mover, move).ko:
                return mover
            state = self.moves[state][move]
        return None

    def follow(self, state: State, played: Iterable[Point | None]) -> State | None:
        """A move outside the enclosure is a pass. None if that move may have weakened the wall."""
        start = state[0]
        rivals = start.stones(other(self.enclosure.defender))
        wall = chain(grow(self.enclosure.area) & rivals, rivals)
        near = set(points(grow(wall) & ~self.enclosure.area))
        for point in played:
            if state not in self.moves:
                break
            if point in near and state[1] == self.enclosure.defender:
                liberties = (
                    grow(each) & start.empty & ~self.enclosure.area for each in chains(wall)
                )
                if any(0 < each.bit_count() <= SAFE_LIBERTIES for each in liberties):
                    return None
            state = self.moves[state].get(point, self.moves[state][None])
        return state
