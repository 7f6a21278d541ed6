"""Runs MAGPIE with one of our word lists and our leave values, for the benchmarks."""

import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations_with_replacement
from pathlib import Path

import click
import numpy as np

from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame.solver import other_rack
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.review.study import word

FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
SETTINGS = "-lex CSW00 -threads 1 -hr true -seed 1 -savesettings false -ttfraction 0.001"
PLIES = {7: 10, 14: 4, 86: 2}
"""How far a simulation looks, by the most tiles in the bag. The first reaches the game's end."""

_MOVE = r"(pass|\(exch [A-Z?]+\)|\d+[A-O] \S+|[A-O]\d+ \S+)"
_SIMULATED = re.compile(rf"^ *\d+: +{_MOVE} +[A-Z?]* +(\d+) +\S +([\d.]+) +\S+ +(\S+)", re.M)
_SOLVED = re.compile(rf"^.*?\d+ +{_MOVE} +[\d.]+ +[\d.]+ +[\d.]+ +([\d.]+) +([-+][\d.]+)", re.M)


def program_arguments(command: click.decorators.FC) -> click.decorators.FC:
    """WINPCT is MAGPIE's table of win chances, `data/strategy/winpct.csv` in MAGPIE-DATA."""
    command = click.argument("winpct", type=FILE)(command)
    return click.argument("binary", type=FILE, metavar="MAGPIE")(command)


def _leaves_csv(path: Path) -> str:
    values = leaves.read_path(path)
    lines = []
    for size in range(1, leaves.LONGEST + 1):
        tiles = np.array(list(combinations_with_replacement(range(len(rules.TILES)), size)))
        repeats = (tiles[:, :, None] == tiles[:, None, :]).sum(2)
        tiles = tiles[(repeats <= np.array(rules.COUNTS)[tiles]).all(1)]
        places = np.arange(leaves.LONGEST - size, leaves.LONGEST)
        worths = values[leaves.RANK_STEPS[places, tiles].sum(1)]
        names = np.array(list(rules.TILES))[tiles].view(f"U{size}").ravel()
        lines += [f"{name},{worth:.3f}\n" for name, worth in zip(names, worths, strict=True)]
    return "".join(lines)


def _write_data(data: Path, words: WordList, values: Path, winpct: Path) -> None:
    layout = rules.PREMIUMS.translate(str.maketrans(".dtDT", " '\"-="))
    tiles = zip(rules.TILES, rules.COUNTS, rules.VALUES, strict=True)
    files = {
        "lexica/CSW00.txt": "".join(f"{each}\n" for each in sorted(words.words)),
        "lexica/CSW00.csv": _leaves_csv(values),
        "layouts/standard15.txt": "\n".join(["7, 7", *re.findall(".{15}", layout)]),
        "letterdistributions/english.csv": "\n".join(
            f"{tile},{tile.lower()},{count},{value},{int(tile in 'AEIOU')}"
            for tile, count, value in tiles
        ),
        "strategy/winpct.csv": winpct.read_text(),
    }
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(content)


@dataclass
class Magpie:
    binary: Path
    folder: str

    def run(self, *commands: str) -> tuple[float, str]:
        """Return the processor time, and what it printed."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            [self.binary, "set", "-mode", "sync"],
            cwd=self.folder,
            input="".join(f"{command}\n" for command in commands),
            capture_output=True,
            text=True,
        )
        if done.returncode or "error" in (done.stdout + done.stderr):
            raise click.ClickException(f"magpie {commands}: {done.stdout}{done.stderr}")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout

    def simulate(
        self, position: Position, leading: int, added: Sequence[Move], draws: int
    ) -> list[Outcome]:
        """Give its `leading` moves and the `added` ones so many draws each. The best is first."""
        commands = [f"{set_up(position)} -wmp true"]
        commands += [f"gen -numplays {leading}"] * bool(leading)
        if added:
            commands.append(f"addmoves {', '.join(_written(position, each) for each in added)}")
        plies = next(plies for bag, plies in PLIES.items() if position.bag <= bag)
        iterations = f"-iterations {draws * (leading + len(added))} -minplayiterations {draws}"
        options = f"-plies {plies} -scond none -sr rr {iterations} -hr false -maxnumdplays 999"
        commands.append(f"sim {position.known} {options}")
        _, said = self.run(*commands)
        outcomes = [
            Outcome(_read(position, move), float(win) / 100, position.lead + float(gain))
            for move, _, win, gain in _SIMULATED.findall(said)
        ]
        return sorted(outcomes, key=lambda each: -each.worth)

    def pre_endgame(
        self, position: Position, moves: Sequence[Move], seconds: float, stages: str
    ) -> tuple[list[Outcome], bool]:
        """Return its solver's ranking of the moves, and whether every stage finished in time."""
        only = ",".join(_written(position, each).replace(" ", ".") for each in moves)
        options = f"-pegonly {only} -pegtopk {stages} -pegtlim {seconds} -pegoutcomes false"
        _, said = self.run(f"{set_up(position)} -wmp true", f"peg {options}")
        outcomes = [
            Outcome(_read(position, move), float(win) / 100, float(spread))
            for move, win, spread in _SOLVED.findall(said)
        ]
        is_finished = f"last completed stage {stages.count(',') + 1}" in said
        return sorted(outcomes, key=lambda each: -each.worth), is_finished

    def ending(self, position: Position, seconds: float) -> tuple[Move, int | None]:
        """Return its endgame move, and the gain if the search reached the end in time."""
        _, said = self.run(f"{set_up(position)} -wmp false", f"endgame -eplies 25 -etlim {seconds}")
        header, row = re.findall(r"depth: \d+,.*\n(.*)\n(.*)", said)[-1]
        is_finished = re.search(r"depth: 25,.*finished\)", said)
        gain = int(row[header.index(" V ") :].split()[0]) if is_finished else None
        return _read(position, re.findall(_MOVE, row)[0]), gain


@contextmanager
def prepared(binary: Path, winpct: Path, words: WordList, values: Path) -> Iterator[Magpie]:
    """`values` is the path of the leave values."""
    with tempfile.TemporaryDirectory() as folder:
        _write_data(Path(folder, "data"), words, values, winpct)
        magpie = Magpie(binary, folder)
        magpie.run("convert text2kwg CSW00", "convert csv2klv CSW00")
        magpie.run("convert text2wordmap CSW00 -threads 1")
        yield magpie


def set_up(position: Position) -> str:
    """Return the command that sets a position up."""
    board = position.board
    rack = position.rack
    rows = (board[at : at + rules.SIZE].decode() for at in range(0, len(board), rules.SIZE))
    tiles = re.sub("\0+", lambda gap: str(len(gap[0])), "/".join(rows))
    other = "" if position.bag else other_rack(board, rack)
    scores = f"{max(position.lead, 0)}/{max(-position.lead, 0)}"
    return f"cgp {tiles} {rack}/{other} {scores} {position.scoreless} {SETTINGS}"


def _written(position: Position, move: Move) -> str:
    if move.location:
        return f"{move.location} {word(position.board, move.location, move.move)}"
    return f"ex {move.move[1:]}" if move.move[1:] else "pass"


def _read(position: Position, text: str) -> Move:
    """Its equity is left out."""
    if text == "pass" or text.startswith("("):
        tiles = "".join(sorted(re.findall("[A-Z?]", text)))
        return Move("", f"-{tiles}", 0, 0.0, len(tiles), True)
    location, letters = re.sub("[()]", "", text).split()
    play = rules.play(position.board, location, letters)
    return Move(location, play.move, play.points, 0.0, len(play.tiles), True)
