"""Options and output that the commands share."""

import functools
import json
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError

if TYPE_CHECKING:
    from boardlab.core.io.model_folder import ModelFolder

PATH = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and only JSON.")
model_option = click.option(
    "--model",
    help="A name, a folder or `packaged`. Default: your own if its data was real, else packaged.",
)


def _find_workspace(context: click.Context, _: click.Parameter, given: Path | None) -> Path:
    given = context.meta["workspace"] = given or context.meta.get("workspace")
    if given:
        return given
    here = Path.cwd()
    return next((p for p in (here, *here.parents) if (p / "params.yaml").exists()), here)


def workspace_option(**options: Any) -> Callable[[Any], Any]:
    return click.option(
        "--workspace",
        type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
        callback=_find_workspace,
        help="The folder with the models. Default: BOARDLAB_WORKSPACE, or the one you are in.",
        **options,
    )


def needs_pipeline(command: Callable[..., None]) -> Callable[..., None]:
    """Mark a command that the players' install, boardlab-play, cannot run."""

    @functools.wraps(command)
    def checked(*args: Any, **options: Any) -> None:
        if not all(map(find_spec, ("dvc", "hydra", "torch"))):
            raise BoardlabError(
                "this command runs the pipeline, which the players' install leaves out. In a clone "
                "of boardlab, `make run` installs it into .venv, and so does `pip install .` in an "
                "environment of your own."
            )
        command(*args, **options)

    return checked


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def answer(as_json: bool, value: Any, text: str) -> None:
    """Print a command's result, as JSON if that was asked for."""
    if as_json:
        print_json(value)
    else:
        click.echo(text)


def say_which(folder: "ModelFolder") -> None:
    note(f"Model: {folder.description}.")
