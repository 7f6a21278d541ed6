"""Holds each model's `_target_` to its source file, without the cost of importing it."""

import ast
from pathlib import Path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import GAMES
from boardlab.core.base.stage import Params
from boardlab.settings.schema import unknown_key

_OPTIMIZER_KEYS = [
    *("lr", "betas", "eps", "weight_decay", "amsgrad", "momentum", "dampening", "nesterov"),
    *("alpha", "centered", "rho", "lr_decay", "initial_accumulator_value", "momentum_decay"),
    *("decoupled_weight_decay", "maximize", "foreach", "fused"),
]


def validate(params: Params, root: Path) -> None:
    for game in GAMES:
        for name, model in params[game]["models"].items():
            prefix = f"{game}.models.{name}"
            for part, code in model["code"].items():
                _check_call(model[part], f"{prefix}.{part}", f"{prefix}.code.{part}", root, code)
            optimizer = model["train"]["optimizer"]
            if optimizer and optimizer["_target_"].startswith("torch.optim."):
                _check_keys(optimizer, f"{prefix}.train.optimizer", _OPTIMIZER_KEYS)


def _check_keys(call: Params, key: str, allowed: list[str]) -> None:
    for given in call.keys() - {"_target_", *allowed}:
        raise BoardlabError(unknown_key(f"{key}.{given}", [f"{key}.{name}" for name in allowed]))


def _check_call(call: Params, key: str, code_key: str, root: Path, code: str) -> None:
    module, _, name = call["_target_"].rpartition(".")
    source = Path("src", *module.split(".")).with_suffix(".py")
    if not source.is_relative_to(code):
        raise BoardlabError(
            f"{code_key} is {code}, but {key}._target_ is in {source.as_posix()}. "
            "They must agree, or DVC would miss an edit to the code."
        )
    try:
        body = ast.parse((root / source).read_bytes()).body
    except (OSError, SyntaxError) as error:
        raise BoardlabError(f"{key}._target_ cannot be read: {error}") from None
    found = [node for node in body if getattr(node, "name", None) == name]
    if not found:
        raise BoardlabError(f"{key}._target_: {source.as_posix()} does not define {name}")
    if isinstance(found[0], ast.ClassDef):
        found = [node for node in found[0].body if getattr(node, "name", None) == "__init__"]
    if found and isinstance(found[0], ast.FunctionDef) and not found[0].args.kwarg:
        arguments = {each.arg: each for each in (*found[0].args.args, *found[0].args.kwonlyargs)}
        _check_keys(call, key, [name for name in arguments if name != "self"])
        for given, value in call.items():
            annotation = arguments[given].annotation if given in arguments else None
            kind = annotation and ast.unparse(annotation)
            if kind in ("int", "float") and not (
                type(value).__name__ in ("int", kind) and value >= 0
            ):
                raise BoardlabError(f"{key}.{given} is {value!r}: it takes a non-negative {kind}")
