"""Options and output that the commands share."""

import contextlib
import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError

STAGES = ("download", "clean", "encode", "train", "calibrate", "predict", "submit")
_PER_MODEL = ("encode", "train", "calibrate")

PATH = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and only JSON.")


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


def run_stage(workspace: Path, game: str, stage: str, model: str | None = None) -> None:
    from boardlab.core.base.stage import load_params
    from boardlab.settings.compose import validate

    params = load_params(workspace)
    validate(params, workspace)
    models = list(params[game]["models"])
    if model is not None and model not in models:
        raise BoardlabError(f"{game} has no model {model!r}; it has {', '.join(models)}")
    run = importlib.import_module(f"boardlab.{game}.stages.{stage}").run
    with contextlib.chdir(workspace):
        try:
            if stage not in _PER_MODEL:
                run(params)
            for name in ([model] if model else models) * (stage in _PER_MODEL):
                run(params, name)
        except FileNotFoundError as error:
            raise BoardlabError(f"{error}. Run the earlier stages: boardlab run {game}") from None


def add_stages(group: click.Group, stages: tuple[str, ...] = STAGES) -> None:
    """Give a game's group one command for each stage."""

    def add(stage: str) -> None:
        @workspace_option()
        def command(workspace: Path, model: str | None = None) -> None:
            run_stage(workspace, str(group.name), stage, model)

        if stage in _PER_MODEL:
            command = click.option("--model", help="Default: every model.")(command)
        group.command(stage, help=f"Stage: run {stage} alone, outside DVC.")(command)

    for stage in stages:
        add(stage)
