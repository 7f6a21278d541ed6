"""Checks each `_target_`, and the Trainer's arguments, before any stage spends time on them.

The workspace's own networks are read from their source, since they may not be the installed ones.
"""

import ast
import inspect
from importlib.util import find_spec
from pathlib import Path

from boardlab.core.base import imports
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.stage import Params, is_estimator
from boardlab.settings.schema import unknown_key

_OPTIMIZER_KEYS = [
    *("lr", "betas", "eps", "weight_decay", "amsgrad", "momentum", "dampening", "nesterov"),
    *("alpha", "centered", "rho", "lr_decay", "initial_accumulator_value", "momentum_decay"),
    *("decoupled_weight_decay", "maximize", "foreach", "fused"),
]
_HYDRAS = {"_target_", "_args_", "_recursive_", "_convert_"}


def validate(params: Params, root: Path) -> None:
    _check_trainer(params["trainer"])
    for game in GAMES:
        for name, model in params[game]["models"].items():
            prefix = f"{game}.models.{name}"
            for part in model.keys() & {"encoding", "network"}:
                _check_call(model[part], f"{prefix}.{part}", root)
            for part, path in (model.get("code") or {}).items():
                if path and not (root / path).exists():
                    raise BoardlabError(f"{prefix}.code.{part} is {path}, which does not exist")
            optimizer = model["train"].get("optimizer")
            if optimizer and optimizer["_target_"].startswith("torch.optim."):
                _check_keys(optimizer, f"{prefix}.train.optimizer", _OPTIMIZER_KEYS)


def validate_installed(params: Params, root: Path) -> None:
    """Build each network that comes from a library, to see that it is an estimator, and may be.

    This imports those libraries, so it is done as settings are given, and not before each run.
    """
    for name, game in GAMES.items():
        for model, config in params[name]["models"].items():
            parts = imports.targets(config["network"])
            if any(imports.source_of(part.rpartition(".")[0], root) for part in parts):
                continue
            key = f"{name}.models.{model}.network"
            try:
                if is_estimator(config["network"]) and not game.task:
                    raise BoardlabError(f"a model of {name} must be a Lightning network")
            except BoardlabError as error:
                raise BoardlabError(f"{key}: {error}") from None


def _check_keys(call: Params, key: str, allowed: list[str]) -> None:
    for given in sorted(call.keys() - {*_HYDRAS, *allowed}):
        raise BoardlabError(unknown_key(f"{key}.{given}", [f"{key}.{name}" for name in allowed]))


def _check_trainer(settings: Params) -> None:
    if settings.keys() - {"accelerator", "precision", "launcher"}:
        from pytorch_lightning import Trainer  # It is slow to import, and so waits until needed.

        _check_keys(settings, "trainer", ["launcher", *inspect.signature(Trainer).parameters])


def _check_call(call: Params, key: str, root: Path) -> None:
    """A target in an installed library is checked only when it is built."""
    module, _, name = call["_target_"].rpartition(".")
    package = module.partition(".")[0]
    if not (source := imports.source_of(module, root)):
        if package in ("", "boardlab") or not find_spec(package):
            raise BoardlabError(f"{key}._target_: there is no module {module or name} under src/")
        return
    if (arguments := _arguments(root / source, name, key)) is None:
        return
    _check_keys(call, key, list(arguments))
    for given, value in call.items():
        kind = arguments.get(given)
        if kind in ("int", "float") and not (type(value).__name__ in ("int", kind) and value >= 0):
            raise BoardlabError(f"{key}.{given} is {value!r}: it takes a non-negative {kind}")


def _arguments(source: Path, name: str, key: str) -> dict[str, str] | None:
    """Return each argument's annotation.

    It returns None if a class inherits its arguments, or if the target takes any keyword.
    """
    try:
        body = ast.parse(source.read_bytes(), source).body
    except SyntaxError as error:
        raise BoardlabError(f"{key}._target_ cannot be read: {error}") from None
    found = [node for node in body if getattr(node, "name", None) == name]
    if not found:
        raise BoardlabError(f"{key}._target_: {source.as_posix()} does not define {name}")
    if isinstance(found[0], ast.ClassDef):
        found = [node for node in found[0].body if getattr(node, "name", None) == "__init__"]
    if not (found and isinstance(found[0], ast.FunctionDef)) or found[0].args.kwarg:
        return None
    return {
        each.arg: ast.unparse(each.annotation) if each.annotation else ""
        for each in (*found[0].args.args, *found[0].args.kwonlyargs)
        if each.arg != "self"
    }
