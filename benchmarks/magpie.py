"""Runs MAGPIE with the workspace's open word list and leave values, for the benchmarks."""

import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from boardlab.scrabble import rules
from boardlab.scrabble.formats.lists import Lists

PROGRAM = click.Path(exists=True, resolve_path=True, path_type=Path)
SETTINGS = "-lex CSW00 -threads 1 -hr true -seed 1 -savesettings false"


def _write_data(data: Path, lists: Lists) -> None:
    """Its table of win chances is a stand-in, which serves only for timing."""
    klv = next(lists.leaves.glob("*.klv")).read_bytes()
    values_at = 8 + 4 * int.from_bytes(klv[:4], "little")
    values = (np.frombuffer(klv, "<i2", offset=values_at) / 256).astype("<f4")
    layout = rules.PREMIUMS.translate(str.maketrans(".dtDT", " '\"-="))
    tiles = zip(rules.TILES, rules.COUNTS, rules.VALUES, strict=True)
    files = {
        "lexica/CSW00.txt": lists.open.path.read_bytes(),
        "lexica/CSW00.klv2": klv[:values_at] + values.tobytes(),
        "layouts/standard15.txt": "\n".join(["7, 7", *re.findall(".{15}", layout)]).encode(),
        "letterdistributions/english.csv": "\n".join(
            f"{tile},{tile.lower()},{count},{value},{int(tile in 'AEIOU')}"
            for tile, count, value in tiles
        ).encode(),
        "strategy/winpct.csv": "\n".join([" ".join(map(str, [300, *range(601)]))] * 93).encode(),
    }
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)


@dataclass
class Magpie:
    binary: Path
    folder: str

    def run(self, *commands: str) -> tuple[float, str]:
        """The processor time, and what it printed."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            [self.binary, "set", "-mode", "sync"],
            cwd=self.folder,
            input="".join(f"{command}\n" for command in commands),
            capture_output=True,
            text=True,
        )
        if done.returncode or "error" in (done.stdout + done.stderr):
            raise click.ClickException(f"magpie {commands[0]}: {done.stdout}{done.stderr}")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout


@contextmanager
def prepared(binary: Path, lists: Lists) -> Iterator[Magpie]:
    with tempfile.TemporaryDirectory() as folder:
        _write_data(Path(folder, "data"), lists)
        magpie = Magpie(binary, folder)
        magpie.run("convert text2kwg CSW00")
        yield magpie


def position(board: bytes, rack: str, other: str = "") -> str:
    """The command that sets it up."""
    rows = (board[at : at + rules.SIZE].decode() for at in range(0, len(board), rules.SIZE))
    text = re.sub("\0+", lambda gap: str(len(gap[0])), "/".join(rows))
    return f"cgp {text} {rack}/{other} 0/0 0 {SETTINGS}"
