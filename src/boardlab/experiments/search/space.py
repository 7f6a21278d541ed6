"""The ranges of a search, from Hydra's grammar to Optuna's distributions."""

import re
from collections.abc import Sequence
from typing import Any

from hydra.core.override_parser.types import IntervalSweep, Override, RangeSweep
from optuna import Trial
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params
from boardlab.experiments import grid

Space = dict[str, BaseDistribution]
"""Each key, with any + before it, and the values that it may take."""
DIGITS = 3
"""A fraction is rounded to this many significant digits, as it may end up in `conf/`."""


def parse(sweeps: Sequence[str], game: str, current: Params) -> Space:
    """`log(...)` may stand for Hydra's `tag(log, ...)`."""
    space: Space = {}
    for sweep in sweeps:
        override = grid.parse(re.sub(r"(?<=[=(])log\(", "tag(log,", sweep), game, current)
        if override.is_delete() or override.get_key_element() in space:
            raise BoardlabError(f"{sweep!r}: a search sets each of its keys once")
        try:
            space[override.get_key_element()] = _distribution(override)
        except ValueError as error:
            raise BoardlabError(f"{sweep!r} is no range: {error}") from None
    return space


def _distribution(override: Override) -> BaseDistribution:
    value: Any = override.value()
    if isinstance(value, IntervalSweep):
        if unknown := value.tags - {"log"}:
            raise ValueError(f"its only tag is log, and not {min(unknown)}")
        is_log = "log" in value.tags
        ends: tuple[Any, Any] = (value.start, value.end)
        is_whole = all(isinstance(end, int) for end in ends)
        return (IntDistribution if is_whole else FloatDistribution)(*ends, log=is_log)
    if not override.is_sweep_override():
        return CategoricalDistribution([override.get_value_element_as_str()])
    if not override.is_discrete_sweep():
        raise ValueError("list its values")
    values = [str(each) for each in override.sweep_string_iterator()]
    if isinstance(value, RangeSweep) and isinstance(value.step, int) and values:
        numbers = sorted(map(int, values))
        return IntDistribution(numbers[0], numbers[-1], step=abs(value.step))
    return CategoricalDistribution(values)


def extremes(space: Space) -> list[list[str]]:
    """Return sets of overrides that between them hold both ends of each range, and each choice."""
    ends = {key: _ends(distribution) for key, distribution in space.items()}
    return [
        [f"{key}={values[min(at, len(values) - 1)]}" for key, values in ends.items()]
        for at in range(max(map(len, ends.values())))
    ]


def _ends(distribution: Any) -> Sequence[Any]:
    if isinstance(distribution, CategoricalDistribution):
        return distribution.choices
    return distribution.low, distribution.high


def suggest(trial: Trial, space: Space) -> dict[str, Any]:
    """Return the sampler's next value for each key."""
    return {key: _suggest(trial, key, distribution) for key, distribution in space.items()}


def _suggest(trial: Trial, key: str, among: Any) -> Any:
    if isinstance(among, CategoricalDistribution):
        return trial.suggest_categorical(key, among.choices)
    if isinstance(among, IntDistribution):
        return trial.suggest_int(key, among.low, among.high, step=among.step, log=among.log)
    drawn = trial.suggest_float(key, among.low, among.high, log=among.log)
    is_narrow = among.high - among.low < 0.1 * abs(among.high)
    return drawn if is_narrow else min(max(float(f"{drawn:.{DIGITS}g}"), among.low), among.high)


def overrides(point: dict[str, Any]) -> list[str]:
    return [f"{key}={value}" for key, value in point.items()]
