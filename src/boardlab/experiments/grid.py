"""The runs that a sweep is made of."""

import hashlib
import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException

from boardlab.core.base import imports
from boardlab.core.base.description import SUBMIT
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import Params
from boardlab.experiments import metrics
from boardlab.settings import code, compose, schema, targets

SEEDS = 3


class Trial(NamedTuple):
    name: str
    overrides: list[str]
    message: str
    """Its commit's: the game, and a digest of the settings and code, by which it is known again."""
    last_stage: str = SUBMIT.name


class Plan(NamedTuple):
    name: str
    model: str
    """The one whose seed changes."""
    trials: list[Trial]
    """Each seed of every group before the next seed."""


def plan(
    root: Path, game: str, sweeps: Sequence[str], seeds: int, name: str | None, model: str | None
) -> Plan:
    """The first group is the workspace's own settings, whether or not the grid holds them."""
    current = compose.composed(root)
    axes = [_values(sweep, game, current) for sweep in sweeps]
    points = [list(point) for point in itertools.product(*axes)]
    groups = {json.dumps(checked(root, point), sort_keys=True): point for point in points}
    base = json.dumps(current, sort_keys=True)
    groups = {base: groups.get(base, [])} | groups
    settings = [json.loads(each) for each in groups]
    keys = metrics.varying([schema.flatten(each) for each in settings])
    model = model_for(keys, game, current, model)
    digests = [digest_of(root, game, each) for each in settings]
    name = name_for(name, sweeps, [digests, model])
    first = current[game]["models"][model]["train"]["seed"]
    numbered = dict(enumerate(groups.values(), 1))
    return Plan(name, model, seeded(root, game, model, name, numbered, range(first, first + seeds)))


def model_for(keys: Sequence[str], game: str, current: Params, named: str | None) -> str:
    """Return the model that is named, or else the one that some keys are about."""
    models = list(current[game]["models"])
    model = named or metrics.model_of(keys, game, models)
    if model not in models:
        raise BoardlabError(f"{game} has no model {model!r}; it has {', '.join(models)}")
    return model


def name_for(given: str | None, sweeps: Sequence[str], identity: object) -> str:
    """By default a sweep is named by its first key, and by a digest of all that it depends on."""
    label = re.split(r"\W+", sweeps[0].partition("=")[0])[-1]
    name = given or f"{label}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:4]}"
    if not re.fullmatch(r"\w[\w-]*", name):
        raise BoardlabError(f"a sweep's name has letters, digits, - and _, unlike {name!r}")
    return name


def message(root: Path, game: str, model: str, overrides: list[str]) -> str:
    return f"boardlab sweep {game} {model} {digest_of(root, game, checked(root, overrides))}"


def seeded(
    root: Path, game: str, model: str, name: str, groups: dict[int, list[str]], seeds: range
) -> list[Trial]:
    """Return a run for each seed of each group, which is given by its number and its overrides."""
    messages = {number: message(root, game, model, point) for number, point in groups.items()}
    return [
        Trial(
            f"{name}-{number}-seed{seed}",
            [*point, f"{game}.models.{model}.train.seed={seed}"],
            messages[number],
        )
        for seed in seeds
        for number, point in groups.items()
    ]


def parse(sweep: str, game: str, current: Params) -> Override:
    """Read an argument in Hydra's grammar. Its key must be one that a sweep can vary."""
    try:
        override = OverridesParser.create().parse_override(sweep)
    except HydraException:
        raise BoardlabError(f"{sweep!r} is not KEY=A,B, nor KEY=interval(LOW,HIGH)") from None
    key = override.key_or_group
    known = list(schema.flatten(current))
    if re.match(rf"data\b|{game}\.(split|benchmark)\b", key):
        raise BoardlabError(
            f"{key} changes the data or the split, so the runs could not be compared"
        )
    if metrics.is_seed(key):
        raise BoardlabError(f"{key} is set by --seeds")
    if re.split("[./]", key)[0] in {"download", *GAMES} - {game}:
        raise BoardlabError(f"{key} has no effect on the models of {game}")
    if (
        sweep[0] not in "+~"
        and "." in key
        and not any(f"{k}.".startswith(f"{key}.") for k in known)
    ):
        raise BoardlabError(schema.unknown_key(key, known))
    return override


def _values(sweep: str, game: str, current: Params) -> list[str]:
    """Return an override for each value, as `dvc exp run -S` takes it."""
    override = parse(sweep, game, current)
    if not override.is_sweep_override():
        return [sweep]
    if not override.is_discrete_sweep():
        raise BoardlabError(f"{sweep!r} has no end of values: list them, or use range()")
    return [f"{override.get_key_element()}={value}" for value in override.sweep_string_iterator()]


def checked(root: Path, overrides: list[str]) -> Params:
    params = compose.composed(root, overrides)
    compose.validate(params, root)
    targets.validate_installed(params, root)
    return params


def digest_of(root: Path, game: str, params: Params) -> str:
    """Return the digest of the settings and the code that a run of one game would use."""
    stages = code.by_stage(params, root).items()
    files = {path for stage, paths in stages if stage.startswith(f"{game}-") for path in paths}
    used = [params[game], params["trainer"], params["data"][game], imports.listing(files, root)]
    return hashlib.sha256(json.dumps(used, sort_keys=True).encode()).hexdigest()[:12]
