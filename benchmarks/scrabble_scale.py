"""Time and peak memory of Scrabble's clean and encode stages at the competition's size.

For `clean` and the reference's encoding, the workspace's games are repeated to 26,000 and made
distinct by swapping letters of equal value. Such words are nonsense, so the move features are
timed on the workspace's real turns instead, repeated to 700,000.
"""

import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import pandas as pd

from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.scrabble.formats.competition import TURN_COLUMNS

GAMES = 26_000
TURNS = 700_000
EQUAL_VALUES = ("AEIOULNRST", "BCMP", "FHVWY")


def write_competition(turns: pd.DataFrame, folder: Path) -> None:
    games = [game[list(TURN_COLUMNS)].to_numpy().tolist() for _, game in turns.groupby("game_id")]
    folder.mkdir(parents=True)
    with (folder / "turns_train.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(TURN_COLUMNS)
        for number in range(GAMES):
            before = "".join(EQUAL_VALUES)
            after = "".join(
                c for same in EQUAL_VALUES for c in random.Random(number).sample(same, len(same))
            )
            swap = str.maketrans(before + before.lower(), after + after.lower())
            for _, turn, name, rack, where, move, *rest in games[number % len(games)]:
                writer.writerow(
                    [number, turn, name, rack.translate(swap), where, move.translate(swap), *rest]
                )
    (folder / "games.csv").write_text("game_id\n")
    (folder / "scores.csv").write_text("game_id,nickname\n")


def measure(folder: Path, stage: str, *model: str) -> tuple[str, int, float, float]:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", f"boardlab.scrabble.stages.{stage}", *model], cwd=folder
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{stage} failed")
    seconds = time.perf_counter() - start
    rows = len(pd.read_parquet(Layout("scrabble", folder).clean / "turns.parquet", columns=["bag"]))
    return " ".join([stage, *model]), rows, seconds, usage.ru_maxrss / 2**20


@click.command(help=__doc__)
def main() -> None:
    here = Layout("scrabble")
    turns = pd.read_parquet(here.clean / "turns.parquet").query("split != 'asked'")
    turns = turns[
        turns.groupby("game_id").usable.transform("all")
    ]  # as on Kaggle: every rack known
    with tempfile.TemporaryDirectory() as scratch:
        there = Layout("scrabble", Path(scratch))
        shutil.copy("params.yaml", scratch)
        write_competition(turns, there.raw / "competition")
        shutil.copy(here.raw / "profile", there.raw)
        for name in ("words", "american", "vetted", "common", "spelling"):
            shutil.copytree(here.raw / name, there.raw / name)
        shutil.copytree(here.data / "leaves", there.data / "leaves")
        rows = [measure(there.root, "clean"), measure(there.root, "encode", "reference")]
        step = turns.game_id.max() + 1
        copies = [
            turns.assign(game_id=turns.game_id + n * step) for n in range(1 + TURNS // len(turns))
        ]
        pd.concat(copies).head(TURNS).to_parquet(there.clean / "turns.parquet", index=False)
        del copies
        rows.append(measure(there.root, "encode", "best"))
    click.echo(table(("stage", "turns", "seconds", "peak GB"), rows, 2))


if __name__ == "__main__":
    main()
