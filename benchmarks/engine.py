"""Time the move generator beside MAGPIE, on one thread, with one word list and one set of leaves.

Each side finds the top-equity play on every turn of its own self-play games. MAGPIE's time also
covers drawing and placing tiles; ours covers working out the cross-words afresh each turn.
The workspace must be on the public profile.
"""

import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import click
import numpy as np

from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.scrabble import rules
from boardlab.scrabble.demo.simulator import self_play
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.best import best_move
from boardlab.scrabble.engine.engine import Engine, counts
from boardlab.scrabble.engine.search import all_moves, workspace
from boardlab.scrabble.formats.lists import Lists

REPEATS = 3


def ours(lists: Lists, games: int) -> dict[str, float]:
    engine = Engine(lexicon.load(lists.open), leaves.read_path(lists.leaves))
    positions = [
        (np.frombuffer(board, np.uint8).copy(), counts(rack))
        for seed in range(games)
        for board, rack in self_play(engine, seed)
    ]
    work, seconds = workspace(), {}
    for name, function in (("best play", best_move), ("every play", all_moves)):
        function(engine.lexicon, engine.leaves, *positions[0], work)
        runs = []
        for _ in range(REPEATS):
            start = time.process_time()
            for board, rack in positions:
                function(engine.lexicon, engine.leaves, board, rack, work)
            runs.append(time.process_time() - start)
        seconds[f"boardlab, {name}"] = min(runs) / len(positions)
    return seconds


def write_magpie_data(data: Path, lists: Lists) -> None:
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
    }
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)


def theirs(binary: Path, lists: Lists, games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_magpie_data(Path(folder, "data"), lists)

        def run(command: str) -> tuple[float, str]:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            words = [str(binary), *command.split()]
            done = subprocess.run(words, cwd=folder, input="", capture_output=True, text=True)
            if done.returncode or "error" in (done.stdout + done.stderr).lower():
                raise click.ClickException(f"magpie {command}: {done.stdout}{done.stderr}")
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout

        def play(count: int, word_map: str) -> tuple[float, int]:
            options = f"-lex CSW00 -threads 1 -hr true -seed 1 -wmp {word_map} -numplays 1"
            runs = [run(f"autoplay games {count} {options}") for _ in range(REPEATS)]
            return min(runs)[0], int(re.findall(r"Turns Played: (\d+)", runs[0][1])[0])

        run("convert text2kwg CSW00")
        run("convert text2wordmap CSW00 -threads 1")
        seconds = {}
        for name, word_map in (("MAGPIE", "false"), ("MAGPIE with its word map", "true")):
            (loading, few), (total, many) = play(1, word_map), play(games, word_map)
            seconds[name] = (total - loading) / (many - few)
        return seconds


@click.command(help=__doc__)
@click.argument("magpie", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--games", default=500, show_default=True)
def main(magpie: Path, games: int) -> None:
    lists = Lists(Layout("scrabble").clean)
    seconds = ours(lists, games) | theirs(magpie, lists, games)
    best = seconds["boardlab, best play"]
    rows = [(name, each * 1e6, best / each) for name, each in seconds.items()]
    click.echo(table(("", "µs a turn", "our best play's time over it"), rows, 2))


if __name__ == "__main__":
    main()
