"""Options and output that the commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from boardlab.core.base.console import note

PATH = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and only JSON.")


def model_option(default: str | None = "best") -> Callable[[Any], Any]:
    otherwise = default or "the one that made the index"
    return click.option(
        "--model", default=default, help=f"A name or a folder. Default: {otherwise}."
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


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def warn_if_demo(profile: str) -> None:
    if profile == "demo":
        note(
            "note: this uses the demo model, trained on synthetic data. "
            "For the real one: boardlab run --data public"
        )
