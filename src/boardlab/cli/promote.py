"""`boardlab promote` and `verify`."""

from pathlib import Path

import click

from boardlab.core.base import programs
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import PUBLISHED
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    needs_pipeline,
    workspace_option,
)

_PACKAGED = [name for name in GAMES if GAMES[name].packaging]


@click.command()
@click.argument("game", type=click.Choice(_PACKAGED))
@click.option("--to", type=PATH, metavar="DIR", help="Write there, to try it before the package.")
@click.option("--only", metavar="MODEL", help="Replace this model, and keep the others.")
@workspace_option()
@json_option
@needs_pipeline
def promote(game: str, to: Path | None, only: str | None, workspace: Path, as_json: bool) -> None:
    """Copy a finished public run's models into the package, for every player to use."""
    from boardlab.core.base.stage import load_params
    from boardlab.promotion import promote as promotion
    from boardlab.promotion import published

    load_params(workspace)
    target = to or packaged_folder(game)
    if target.exists() and not _is_replaceable(target, game):
        raise BoardlabError(f"{target} holds other things than promoted models of {game}")
    with programs.alone_in(workspace):
        figures = promotion.promote(workspace, game, target, only)
        if to is None:
            published.record(workspace, game)
            note(f"Recorded the run's lock and metrics in {PUBLISHED}.")
    megabytes = sum(path.stat().st_size for path in target.rglob("*") if path.is_file()) / 1e6
    note(f"Wrote {megabytes:.1f} MB to {target}. Git keeps every version, so commit it only once.")
    rows = [figure._asdict() for figure in figures]
    answer(as_json, rows, table(("model", "on test", "the run", "packaged", "offline"), figures))


@click.command()
@click.argument("game", type=click.Choice(_PACKAGED), required=False)
@click.option("--from", "package", type=PATH, metavar="DIR", help="What `promote --to` wrote.")
@json_option
@needs_pipeline
def verify(game: str | None, package: Path | None, as_json: bool) -> None:
    """Score the packaged models on the public test data, and fail unless their figures hold."""
    from boardlab.promotion.verify import verify as checks_of

    if package and not game:
        raise BoardlabError("--from holds the models of one game: name it")
    checks = [each for name in ([game] if game else _PACKAGED) for each in checks_of(name, package)]
    header = ("game", "model", "as", "measure", "stated", "measured", "within", "")
    rows = [(*check[:-1], "holds" if check.holds else "FAILS") for check in checks]
    answer(as_json, [check._asdict() for check in checks], table(header, rows, decimals=4))
    if failed := sum(not check.holds for check in checks):
        note(f"error: {failed} of {len(checks)} figures are outside their tolerance")
        raise SystemExit(1)


def _is_replaceable(target: Path, game: str) -> bool:
    """Say whether a folder may be replaced.

    The folder is replaced whole, so it may hold only what an earlier promotion put there.
    """
    from boardlab.core.base.files import read_json
    from boardlab.core.io import first_use

    def is_promoted(path: Path) -> bool:
        card = read_json(path / "card.json") if (path / "card.json").is_file() else {}
        return "promoted" in card and card["model"].startswith(f"{game}/")

    if not target.is_dir():
        return False
    contents = list(target.iterdir())
    models = [path for path in contents if path.name not in ("index", first_use.FILE)]
    return not contents or (bool(models) and all(map(is_promoted, models)))
