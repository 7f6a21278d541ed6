"""The player behind each level: the policy at a fitted strength, or the engine at the top."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from boardlab.scrabble.analysis.analyst import Analyst, Effort
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.analysis.win_chance import WinChances
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.opponent import matches, policy
from boardlab.scrabble.opponent.options import Describer
from boardlab.scrabble.prediction.forecaster import Forecaster

BRISK = Effort(early=4000, late=2000, one_in_the_bag=10_000, two_in_the_bag=10_000, endgame=20_000)
"""These budgets keep the engine's reply within a second."""


class Simulating:
    """A player who simulates its moves, and solves the endgame."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst

    def choose(self, positions: Sequence[Position], rng: np.random.Generator) -> list[Move]:
        return [self._analyst.rank(position, None, BRISK)[0].move for position in positions]


class Opponents:
    """The players who know one word list. `model` is the packaged one, which the policy fits."""

    def __init__(self, model: Forecaster, words: WordList) -> None:
        self._model = model
        self._describer = Describer(model, words)
        self._policy = policy.Policy.from_json(policy.packaged())

    @cached_property
    def _simulating(self) -> Simulating:
        by_lead = WinChances.of_model(self._model.folder.calibration).by_lead
        return Simulating(Analyst(self._describer.engine, by_lead))

    def at(self, points: int | None) -> matches.Player:
        """Return the player who averages these points against itself, or else the engine."""
        if points is None:
            return self._simulating
        strengths, scores = np.array(policy.packaged()["points_by_strength"]).T
        strength = matches.dial_for(points, strengths, scores)
        return policy.HumanLike(self._describer, self._policy, strength)
