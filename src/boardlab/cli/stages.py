"""`boardlab <game> <stage>`: one stage, outside DVC."""

import contextlib
import importlib
import shlex
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name

import click

from boardlab.core.base import imports, programs
from boardlab.core.base.description import CALIBRATE, PREDICT, TRAIN, Game, Stage
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import Layout
from boardlab.core.commands.options import needs_pipeline, workspace_option


def _sources(package: Path) -> dict[Path, bytes]:
    return {path.relative_to(package): path.read_bytes() for path in package.rglob("*.py")}


@needs_pipeline
def run_stage(workspace: Path, game: str, stage: Stage, model: str | None = None) -> None:
    """Run it in this process, unless it has a launcher or the workspace has code of its own."""
    from boardlab.core.base.stage import after_earlier_stages, on_threads
    from boardlab.report import headlines, outdated
    from boardlab.settings import code, reconcile

    plan = reconcile.for_repro(workspace)
    reconcile.adopt(workspace, plan)
    params = plan.params
    models = list(params[game]["models"])
    if model is not None and model not in models:
        raise BoardlabError(f"{game} has no model {model!r}; it has {', '.join(models)}")
    calls = [[name] for name in models if model in (None, name)] if stage.per_model else [[]]
    module = f"boardlab.{game}.stages.{stage.name}"
    launcher = params["trainer"]["launcher"] if stage.is_launched else "python"
    is_this_code = _sources(workspace / "src/boardlab") == _sources(Path(str(files("boardlab"))))
    for arguments in calls:
        needed = code.files(params, imports.Graph(workspace), game, stage, *arguments)
        has_others = any(not path.is_relative_to("src/boardlab") for path in needed)
        if launcher != "python" or has_others or not is_this_code:
            programs.run(
                workspace, *shlex.split(launcher), "-m", module, *arguments, PYTHONPATH="src"
            )
        else:
            with contextlib.chdir(workspace), after_earlier_stages(), on_threads(params["threads"]):
                importlib.import_module(module).run(params, *arguments)
        if stage.name in (TRAIN.name, CALIBRATE.name, PREDICT.name):
            outdated.remove(workspace, game, *arguments)
    if stage.name == PREDICT.name:
        headlines.write(Layout(game, workspace))


def group_of(game: Game) -> click.Group:
    """Return a game's own commands, with one added for each stage that they do not cover."""
    group: click.Group = (
        resolve_name(game.commands) if game.commands else click.Group(game.name, help=game.title)
    )
    for stage in game.stages:
        if stage.name not in group.commands:
            group.add_command(_command(game, stage))
    return group


def _command(game: Game, stage: Stage) -> click.Command:
    @click.command(stage.name, help=f"Stage: run {stage.name} alone, outside DVC.")
    @workspace_option()
    def command(workspace: Path, model: str | None = None) -> None:
        run_stage(workspace, game.name, stage, model)

    if stage.per_model:
        command.params.append(click.Option(["--model"], help="Default: every model."))
    return command
