"""The keys of `params.yaml` and the values that each may take. Each game adds its own."""

import difflib
import reprlib
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, ValidationError, create_model

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.schema import Count, NonNegative, Positive, Strict, Text
from boardlab.core.base.stage import Params

_UPGRADING = (
    "If an earlier release made this workspace, bring its conf/ up to date: see Upgrading, "
    "in boardlab's CHANGELOG.md."
)


class Download(Strict):
    timeout: Positive
    tries: Count
    backoff: NonNegative


class Trainer(Strict):
    """Any other key is an argument of Lightning's Trainer; `settings.targets` checks its name."""

    model_config = ConfigDict(extra="allow")
    accelerator: Literal["auto", "cpu", "gpu", "cuda", "mps", "tpu"]
    precision: (
        Annotated[str, Field(pattern=r"^(bf16|16|32|64|transformer-engine)\b")]
        | Literal[16, 32, 64]
    )
    launcher: Text


@cache
def _whole_schema() -> type[Strict]:
    modules = {name: import_module(game.settings) for name, game in GAMES.items()}
    sources: dict[str, Any] = {name: module.Sources for name, module in modules.items()}
    games: dict[str, Any] = {name: module.Settings for name, module in modules.items()}
    data = create_model("Data", __base__=Strict, profile=Text, **sources)
    shared: dict[str, Any] = {"threads": Count | None, "download": Download, "trainer": Trainer}
    return create_model("Settings", __base__=Strict, **shared, **games, data=data)


def unknown_key(key: str, known: list[str]) -> str:
    nearest = difflib.get_close_matches(key, known, 1, 0)
    return f"{key} is not a setting" + (f"; the nearest is {nearest[0]}" if nearest else "")


def flatten(tree: Any, prefix: str = "") -> dict[str, Any]:
    """Return a nest of settings as dotted keys."""
    if not isinstance(tree, dict) or not tree:
        return {prefix[:-1]: tree}
    return {k: v for key, node in tree.items() for k, v in flatten(node, f"{prefix}{key}.").items()}


def _key(place: tuple[int | str, ...]) -> str:
    """Pydantic puts the member of a union among the keys, and ours are named in brackets."""
    return ".".join(str(part) for part in place if not str(part).startswith("("))


def validate(params: Params) -> None:
    try:
        _whole_schema().model_validate(params)
    except ValidationError as error:
        faults = {_key(fault["loc"]): fault for fault in error.errors()}
        extra = tuple(key for key, fault in faults.items() if fault["type"] == "extra_forbidden")
        known = [key for key in (*flatten(params), *faults) if not key.startswith(extra)]
        lines = [unknown_key(key, known) for key in extra] or [
            f"{key} is missing"
            if fault["type"] == "missing"
            else f"{key} is {reprlib.repr(fault['input'])}: {fault['msg'].lower()}"
            for key, fault in faults.items()
        ]
        is_lacking = any(fault["type"] == "missing" for fault in faults.values())
        if is_lacking and (not extra or faults.keys() & _whole_schema().model_fields.keys()):
            lines.append(_UPGRADING)
        raise BoardlabError("\n".join(lines)) from None
