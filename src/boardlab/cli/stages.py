"""`boardlab <game> <stage>`: one stage, outside DVC."""

import contextlib
import importlib
import shlex
from importlib.resources import files
from pathlib import Path

import click

from boardlab.cli.shared import needs_pipeline, workspace_option
from boardlab.core.base import programs
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import PER_MODEL

STAGES = ("download", "clean", "encode", "train", "calibrate", "predict", "submit")


def _sources(package: Path) -> dict[Path, bytes]:
    return {path.relative_to(package): path.read_bytes() for path in package.rglob("*.py")}


@needs_pipeline
def run_stage(workspace: Path, game: str, stage: str, model: str | None = None) -> None:
    """In this process, unless the workspace's code is not this package's or it has a launcher."""
    from boardlab.core.base.stage import after_earlier_stages
    from boardlab.report import outdated
    from boardlab.settings import code, reconcile

    plan = reconcile.for_repro(workspace)
    reconcile.adopt(workspace, plan)
    params = plan.params
    models = list(params[game]["models"])
    if model is not None and model not in models:
        raise BoardlabError(f"{game} has no model {model!r}; it has {', '.join(models)}")
    calls = [[name] for name in models if model in (None, name)] if stage in PER_MODEL else [[]]
    module = f"boardlab.{game}.stages.{stage}"
    is_launched = stage == "train" and game != "tictactoe"
    launcher = params["trainer"]["launcher"] if is_launched else "python"
    is_this_code = _sources(workspace / "src/boardlab") == _sources(Path(str(files("boardlab"))))
    for arguments in calls:
        needed = code.files(params, workspace, game, stage, *arguments)
        has_others = any(not path.is_relative_to("src/boardlab") for path in needed)
        if launcher != "python" or has_others or not is_this_code:
            programs.run(
                workspace, *shlex.split(launcher), "-m", module, *arguments, PYTHONPATH="src"
            )
        else:
            with contextlib.chdir(workspace), after_earlier_stages():
                importlib.import_module(module).run(params, *arguments)
        if stage in ("train", "calibrate", "predict"):
            outdated.remove(workspace, game, *arguments)


def add_stages(group: click.Group, stages: tuple[str, ...] = STAGES) -> None:
    """Give a game's group one command for each stage."""

    def add(stage: str) -> None:
        @workspace_option()
        def command(workspace: Path, model: str | None = None) -> None:
            run_stage(workspace, str(group.name), stage, model)

        if stage in PER_MODEL:
            command = click.option("--model", help="Default: every model.")(command)
        group.command(stage, help=f"Stage: run {stage} alone, outside DVC.")(command)

    for stage in stages:
        add(stage)
