"""How a stage reads its settings and runs as a program."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import made_by

Params = dict[str, Any]
"""`params.yaml`, or a part of it. The check stage has held it to `boardlab.settings.schema`."""
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def load_params(root: Path = Path()) -> Params:
    path = root / "params.yaml"
    try:
        params = yaml.load(path.read_bytes(), yaml.CSafeLoader)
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


def build(node: Params, *args: Any) -> Any:
    """Call a config's `_target_` with `args` and its other keys.

    The call is made here, since Hydra would wrap an error that is meant for the user.
    """
    return built(node | {"_partial_": True})(*args)


def is_estimator(network: Params) -> bool:
    """Say whether a model's `network` has scikit-learn's methods, and so is no Lightning module."""
    try:
        made = build(network)
    except TypeError as error:
        raise BoardlabError(
            f"{network['_target_']} does not take these settings: {error}"
        ) from None
    return hasattr(made, "fit") and hasattr(made, "predict")


def built(settings: Params) -> Any:
    """Return the settings, with an object in place of each `_target_`."""
    from hydra.errors import InstantiationException
    from hydra.utils import instantiate

    try:
        return instantiate(settings, _convert_="all")
    except InstantiationException as error:
        raise BoardlabError(f"a setting's _target_ cannot be built. {error}") from None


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


@contextmanager
def after_earlier_stages() -> Iterator[None]:
    """Name the stage that makes a missing input."""
    try:
        yield
    except FileNotFoundError as error:
        path = str(error.filename or error)
        if not (command := made_by(path)):
            raise
        raise BoardlabError(f"{path} is missing. Run the stage that makes it: {command}") from None


@contextmanager
def on_threads(count: int | None) -> Iterator[None]:
    """Hold the numerical libraries to some threads, whether they are loaded yet or not."""
    if count is None:
        yield
        return
    from threadpoolctl import threadpool_limits

    os.environ |= dict.fromkeys(_THREAD_VARIABLES, str(count))
    with threadpool_limits(count):
        yield


@contextmanager
def as_program() -> Iterator[None]:
    """Run the whole of a program, which is a stage or a command."""
    # The libraries' modules are millions of objects that never become garbage. Looking through
    # them again and again, and once more at exit, would take a quarter of the time of importing.
    gc.set_threshold(100_000)
    try:
        with plain_errors():
            yield
    finally:
        gc.freeze()


def main(run: Callable[..., None]) -> None:
    """Run a stage on the current folder's settings. A per-model stage gets the model's name."""
    with as_program(), after_earlier_stages():
        params = load_params()
        with on_threads(params.get("threads")):
            run(params, *sys.argv[1:])
