"""How a stage reads its settings and runs as a program."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError

Params = dict[str, Any]
"""`params.yaml`, or a part of it. The check stage has held it to `boardlab.settings.schema`."""


def load_params(root: Path = Path()) -> Params:
    path = root / "params.yaml"
    try:
        params = yaml.safe_load(path.read_bytes())
    except FileNotFoundError:
        raise BoardlabError(
            f"{root.resolve()} has no params.yaml, so it is not a boardlab workspace. "
            "Change to one, or name it with --workspace or BOARDLAB_WORKSPACE."
        ) from None
    except yaml.YAMLError as error:
        raise BoardlabError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(params, dict):
        raise BoardlabError(f"{path} holds no settings. Run `boardlab configure`.")
    return params


def build(node: Params, *args: Any, **kwargs: Any) -> Any:
    """Call a config's `_target_` with its other keys.

    Unlike Hydra's `instantiate`, this passes arguments untouched and lets errors through as
    they are, so that a message meant for the user reaches them.
    """
    module, _, name = node["_target_"].rpartition(".")
    options = {key: value for key, value in node.items() if key != "_target_"}
    return getattr(importlib.import_module(module), name)(*args, **options | kwargs)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn bad input, and trouble with a file, into one message and exit status 2."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (BoardlabError, OSError) as error:
        note(f"error: {error}")
        raise SystemExit(2) from None


def main(run: Callable[..., None]) -> None:
    """Run a stage on the current folder's settings. A per-model stage gets the model's name."""
    with plain_errors():
        run(load_params(), *sys.argv[1:])
