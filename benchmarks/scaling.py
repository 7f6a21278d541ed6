"""Each stage's processor time and private memory, on a tenth of the workspace's data and on all.

Run it after `boardlab run --data public`. Networks train for one epoch, on one thread, so that
early stopping has no say. Private memory leaves out the memory-mapped tensors, which the system
can drop at any time. Word lists, leave values and the 13 Go classes are the same in both runs.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import click
import psutil
import yaml

from boardlab.core.base.console import table
from boardlab.core.base.files import cache_folder
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import load_params
from boardlab.core.io.archives import Member, members, pack
from boardlab.go.formats import ballots

SOURCES = {"boards", "games", "books", "gogameguru", "generated", "club", "tournament"}


def thinned(files: list[Member], step: int) -> list[Member]:
    """Every `step`th record of a source, whatever holds them."""
    if len(files) > 2:
        return files[::step]
    return [Member(name, thinned_file(name, data, step)) for name, data in files]


def thinned_file(name: str, data: bytes, step: int) -> bytes:
    if name.endswith(".db"):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            database.deserialize(data)
            database.execute("DELETE FROM collection_tasks WHERE (id + idx) % ?", [step])
            return database.serialize()
    if name == "collections.json":
        return data
    if name.endswith(".json"):
        return json.dumps(dict(list(json.loads(data).items())[::step])).encode()
    return b"\n".join(data.splitlines()[::step])


def prepare(folder: Path, game: str, step: int) -> None:
    params = load_params()
    for source in (path for path in Layout(game).raw.iterdir() if path.is_dir()):
        path = source.resolve()
        if source.name in SOURCES:
            path = folder / f"{source.name}.zip"
            pack(thinned(list(members(source)), step), path)
        params["data"][game][source.name]["path"] = str(path)
    for model in params[game]["models"].values():
        model["train"]["epochs"] = 1
    (folder / "params.yaml").write_text(yaml.safe_dump(params))
    ballots.write(folder / ballots.PATH, [], {})
    (folder / "cache").mkdir()  # Compiled code is shared, and compiled word lists are not.
    (folder / "cache/numba").symlink_to(cache_folder("numba"))


def measure(folder: Path, game: str, stage: str, *model: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    env = os.environ | {"OMP_NUM_THREADS": "1", "BOARDLAB_CACHE": str(folder / "cache")}
    command = [sys.executable, "-m", f"boardlab.{game}.stages.{stage}", *model]
    process = psutil.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    peak = 0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            memory = process.memory_info()
            peak = max(peak, memory.rss - memory.shared)
        time.sleep(0.02)
    _, status, usage = ended
    if status:
        raise click.ClickException(f"{game} {stage} failed")
    return usage.ru_utime + usage.ru_stime, peak / 2**20


def run(game: str, step: int) -> dict[str, tuple[float, float]]:
    models = [[name] for name in load_params()[game]["models"]]
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder), game, step)
        return {
            " ".join([game, stage.name, *model]): measure(Path(folder), game, stage.name, *model)
            for stage in GAMES[game].stages
            for model in (models if stage.per_model else [[]])
        }


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(GAMES))
def main(games: tuple[str, ...]) -> None:
    rows = []
    for game in games or GAMES:
        tenth = run(game, 10)
        whole = run(game, 1)
        for name, (seconds, megabytes) in whole.items():
            few_seconds, few_megabytes = tenth[name]
            times = (few_seconds, seconds, seconds / few_seconds)
            sizes = (round(few_megabytes), round(megabytes), megabytes / few_megabytes)
            rows.append((name, *times, *sizes))
    header = ("stage", "tenth, s", "all, s", "ratio", "tenth, MB", "all, MB", "ratio")
    click.echo(table(header, rows, 2))


if __name__ == "__main__":
    main()
