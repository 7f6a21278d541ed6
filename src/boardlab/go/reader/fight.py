"""One position being read: where to look, what is at stake, and the searches from it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.io.inference import Network
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.reader import locating
from boardlab.go.reader.evaluator import Evaluator, NetworkOutput
from boardlab.go.reader.proofs import exact
from boardlab.go.reader.search import Search
from boardlab.go.reader.stakes import Stakes, swing
from boardlab.go.rules import Point, grow, largest_chain

MOST_STONES = 170
"""A reader that knows no ownership cannot find the fight among more stones than this."""
MOST_PROOFS = 4
LEAST_AT_STAKE = 0.25
"""This many stones must be at stake, each counted by how far its fate hangs on who plays first."""
LEAST_PROVED = 0.25
"""The share of it that a proof must be about."""
NO_FIGHT = "there is no fight in it: no group's fate depends on who plays next"
TOO_LARGE = "it is too large to read: give one fight, or a move of the game"


class FightReader:
    def __init__(
        self,
        network: Network,
        knows_ownership: bool,
        view: View,
        window: Window | None = None,
        group: int = 0,
    ) -> None:
        """By default the window holds every stone, or on a full board the largest fight.

        The network says what is at stake, unless a `group` is given.
        """
        self.view = view
        self.solver = view.mover
        self.knows_ownership = knows_ownership
        position = view.position
        self.group = group
        self._is_quiet = False
        if knows_ownership and not (window or group) and locating.fills_the_board(position):
            contested = locating.largest_fight(network, view)
            self._is_quiet = not contested
            window = locating.window_on(contested, position.size)
        self._whole = window or locating.window_for(position, group)
        self.stones = (position.black | position.white) & self._whole.area
        self._network = network
        self._wide = Evaluator(network, self._whole)

    def _occupied(self, window: Window) -> Array:
        return unpack([self.stones], window.size)[0][window.slices]

    def _first_look(self, evaluate: Evaluator) -> tuple[NetworkOutput, NetworkOutput]:
        """Return what the network makes of the position, and of it after a pass."""
        as_it_stands = evaluate.mean_over_symmetries(self.view, 8)
        after_a_pass = evaluate.mean_over_symmetries(after(self.view, None), 2)
        return as_it_stands, after_a_pass

    @cached_property
    def _at_stake(self) -> Array:
        """How much is at stake at each point of the whole board."""
        first, passed = self._first_look(self._wide)
        return self._whole.on_board(swing(first, passed) * self._occupied(self._whole))

    @cached_property
    def evaluate(self) -> Evaluator:
        if self.group:
            return self._wide
        at_stake = self._at_stake  # This takes the first look, whose policy is the one remembered.
        interest = self._whole.on_board(self._wide(self.view).policy)
        if self.knows_ownership:
            interest = at_stake / max(1, at_stake.sum()) + interest
        window = self._whole.focused(interest)
        if window == self._whole:
            return self._wide
        narrow = Evaluator(self._network, window)
        self._first_look(narrow)
        return narrow

    @cached_property
    def stakes(self) -> Stakes:
        window = self.evaluate.window
        if not self.knows_ownership:
            return Stakes.unknown(window)
        if self.group:
            return Stakes.of_group(self.group, window)
        first = self.evaluate(self.view)
        passed = self.evaluate(after(self.view, None))
        return Stakes.of_swing(first, passed, self._occupied(window))

    @cached_property
    def proofs(self) -> list[exact.Proof]:
        """A proof for each small enclosed group in view."""
        position = self.view.position
        seen = (each for each in exact.enclosures(position) if not each.group & ~self._whole.area)
        asked = (each for each in seen if each.group & self.group or not self.group)
        proofs = (exact.Proof.of(position, each) for each in islice(asked, MOST_PROOFS))
        return list(filter(None, proofs))

    @property
    def state(self) -> exact.State:
        return self.view.position._replace(ko=None), self.solver

    @cached_property
    def proof(self) -> exact.Proof | None:
        """Return the proof for the one small enclosed group that the solver decides, if any.

        A network that knows better overrules a ko, and a group that is beside the point.
        """
        urgent = [proof for proof in self.proofs if proof.is_urgent(self.state)]
        if len(urgent) != 1 or self.view.position.ko:
            return None
        (proof,) = urgent
        if not self.knows_ownership:
            return proof
        held = self._at_stake * unpack([proof.enclosure.group], self._whole.size)[0]
        is_named = bool(largest_chain(proof.enclosure.group) & self.group)
        is_the_point = is_named or held.sum() >= LEAST_PROVED * self._at_stake.sum()
        return proof if is_the_point and proof.result(self.state, self.solver) > 0 else None

    @cached_property
    def refusal(self) -> str:
        """The reason that there is nothing to answer, or nothing if there is an answer."""
        position = self.view.position
        area = self._whole.area
        if self.stones.bit_count() > MOST_STONES and not self.knows_ownership:
            return TOO_LARGE
        if self._is_quiet or not grow(grow(position.black & area)) & position.white & area:
            return NO_FIGHT
        if self.proof:
            return ""
        for proof in self.proofs:
            defender, _, group = proof.enclosure
            if not position.stones(defender) & area & ~group and not proof.is_urgent(self.state):
                return NO_FIGHT
        if not self.knows_ownership:
            return "" if self.evaluate is self._wide else TOO_LARGE
        return "" if self.group or self._at_stake.sum() >= LEAST_AT_STAKE else NO_FIGHT

    def views(self, played: Iterable[Point | None]) -> list[View]:
        """Return the start, and the position after each move."""
        views = [self.view]
        for point in played:
            views.append(after(views[-1], point, is_recorded=True))
        return views

    def search(self, view: View | None = None) -> Search:
        return Search(self.evaluate, self.stakes, self.solver, view or self.view)

    def policy(self, view: View) -> Array:
        """Return the network's chance of each move, laid out on the whole board."""
        return self.evaluate.window.on_board(self.evaluate(view).policy)

    def likeliest(self, view: View, among: Iterable[Point | None]) -> Point | None:
        """Return the move that the policy likes best.

        It is a pass only if there is nothing else.
        """
        policy = self.policy(view)
        return max(among, key=lambda point: -1 if point is None else policy[point])

    def first_guess(self) -> Point:
        """Return the network's first move, with no search."""
        row, column = np.unravel_index(self.policy(self.view).argmax(), (self._whole.size,) * 2)
        return int(row), int(column)
