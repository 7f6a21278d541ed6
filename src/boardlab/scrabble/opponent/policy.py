"""How the opponent chooses a move, in two conditional logits.

The first gives the chance that a person of some strength makes each move. Drawing from it would
wander, since it spreads its chances over all that anyone might do. So the second leans towards the
moves that are likeliest, and then corrects the style until its averages are people's again.

Strength is a number that names nobody. It is 0 for a player who averages `MIDDLE` points a game,
and one more for each `STEP` points. It sets the history that the network is shown, and tilts the
weight of every feature.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.special import log_softmax, softmax

from boardlab.core.base.arrays import Array
from boardlab.core.base.files import read_json
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.opponent.options import FEATURES, STYLE, Describer, Options

MIDDLE = 380
STEP = 50
FITTED_STRENGTHS = (-1.3, 1.3)
_LEAN = 4
"""How hard each step beyond those strengths pushes the choice among the plays."""
SHARPNESS = 3
OBVIOUSNESS = 30
"""A move's appeal is its log chance times the first, plus its chance times the second.

The second keeps an obvious move from being missed, and so leaves the errors to the hard turns.
"""
FILE = Path(__file__).with_name("weights.json")
"""`scripts/fit_scrabble_opponent.py` writes it.

It is not in `packaged/`, since `boardlab promote` replaces that whole folder.
"""


def nominal_strength(points: Array) -> Array:
    return (points - MIDDLE) / STEP


def appeal(log_chances: Array) -> Array:
    return SHARPNESS * log_chances + OBVIOUSNESS * np.exp(log_chances)


@dataclass(frozen=True)
class Policy:
    rates: Array
    """Each of the history's rates at strength 0, and its rise with strength: (rates, 2)."""
    offered: Array
    """The chances that each rate rests on."""
    weights: Array
    """Each feature's weight at strength 0, and its rise with strength: (features, 2)."""
    corrections: Array
    """The same for the features of style, in the second logit."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        weights = [stored["weights"][name] for name in FEATURES]
        corrections = [stored["corrections"][name] for name in STYLE]
        return cls(*map(np.array, (stored["rates"], stored["offered"], weights, corrections)))

    def to_json(self) -> dict[str, Any]:
        return {
            "rates": self.rates.round(4).tolist(),
            "offered": self.offered.round(1).tolist(),
            "weights": dict(zip(FEATURES, self.weights.round(4).tolist(), strict=True)),
            "corrections": dict(zip(STYLE, self.corrections.round(4).tolist(), strict=True)),
        }

    def histories(self, strengths: Array) -> Array:
        """Return the tallies of a typical player of each strength, as (N, rates, 2)."""
        within = strengths.clip(*FITTED_STRENGTHS)[:, None]
        rates = (self.rates[:, 0] + within * self.rates[:, 1]).clip(0, 1)
        return np.stack([rates, np.ones_like(rates)], axis=2) * self.offered[:, None]

    def chances(self, options: Options, strength: float) -> Array:
        """Beyond the people who were fitted, only the choice among the plays goes on changing.

        A weaker player than any of them settles for fewer points, and a stronger one keeps nearer
        to the best equity.
        """
        features = options.features
        within = float(np.clip(strength, *FITTED_STRENGTHS))
        of_people = log_softmax(features @ (self.weights @ [1, within]))
        logits = appeal(of_people) + features[:, -len(STYLE) :] @ (self.corrections @ [1, within])
        chances: Array = softmax(logits)
        if plays := len(options.plays):
            shunned = FEATURES.index("log_points" if strength < within else "below_best")
            lean = _LEAN * abs(strength - within) * features[:plays, shunned]
            chances[:plays] = chances[:plays].sum() * softmax(logits[:plays] - lean)
        return chances


@cache
def packaged() -> dict[str, Any]:
    stored: dict[str, Any] = read_json(FILE)
    return stored


class HumanLike:
    """A player who draws each move by the policy. A `Position` is all that it is told."""

    def __init__(self, describer: Describer, policy: Policy, strength: float) -> None:
        self._describer = describer
        self._policy = policy
        self._strength = strength

    def chances(self, positions: Sequence[Position]) -> list[tuple[Options, Array]]:
        histories = self._policy.histories(np.full(len(positions), self._strength))
        described = self._describer.describe(positions, histories)
        return [(options, self._policy.chances(options, self._strength)) for options in described]

    def choose(self, positions: Sequence[Position], rng: np.random.Generator) -> list[Move]:
        weighed = self.chances(positions)
        return [options.move(rng.choice(len(chances), p=chances)) for options, chances in weighed]
