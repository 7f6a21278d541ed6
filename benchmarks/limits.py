"""Hard inputs, and each search at its limit, under a cap on memory and time.

    python benchmarks/limits.py [WORKSPACE]

Each command is set beside the same command on an ordinary input. It may answer or refuse;
any other ending, such as a cap being hit, fails the run.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
from importlib import resources
from pathlib import Path

from boardlab.core.base.console import table
from boardlab.go.reader.mining.moments import MOST_MOVES
from boardlab.go.reader.reader import MOST_VISITS
from boardlab.go.record import sgf_point
from boardlab.go.rules import Position, other, points

MEMORY_BYTES = 2 << 30
CPU_SECONDS = 600
SETUP = "(;SZ[19]AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da]"
OPEN_FIGHT = "(;SZ[19]AB[bg][cg][dg][ef][ff][ge][gd][gc][hb][gf]AW[bf][cf][df][ee][fd][fc][fb])"
GAME = Path(str(resources.files("boardlab.scrabble.demo"))) / "sample.gcg"


def random_game(moves: int) -> str:
    rng = random.Random(0)
    board = Position(19)
    colour = "B"
    text = ""
    for _ in range(moves):
        empty = sorted(points(board.empty), key=lambda _: rng.random())
        point = next((point for point in empty if board.allows(colour, point)), None)
        text += f";{colour}[{sgf_point(point)}]"
        board = board.play(colour, point)
        colour = other(colour)
    return f"(;SZ[19]{text})"


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def command(workspace: str, arguments: list[object]) -> list[str]:
    return ["boardlab", "--workspace", workspace, *map(str, arguments)]


def run(workspace: str, arguments: list[object]) -> tuple[int, float, float]:
    """The exit status, the processor seconds and the peak megabytes."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        command(workspace, arguments), stdout=quiet, stderr=quiet, preexec_fn=cap
    )
    _, status, used = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main(workspace: str = ".") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["BOARDLAB_CACHE"] = str(folder / "cache")  # A kept simulation costs nothing.

        def file(name: str, text: str) -> Path:
            (folder / name).write_text(text)
            return folder / name

        embed = ["go", "embed", "--out", folder / "out.npz"]
        mine = ["go", "mine", "--out", folder / "out.sgf"]
        convert = ["scrabble", "convert", "--out", folder / "tables"]
        solve = ["go", "solve", file("open.sgf", OPEN_FIGHT)]
        endgame = ["scrabble", "endgame", GAME, "--turn", 27]
        moves = ["scrabble", "moves", GAME]
        plain = [*embed, file("plain.sgf", f"{SETUP};B[ba])")]
        comb = "(;B[];W[](;B[ba]TE[1])" * 5000 + ")" * 5000
        cases = {
            "15,000 pairs of passes": (
                plain,
                [*embed, file("a.sgf", f"{SETUP}{';B[];W[]' * 15_000})")],
            ),
            "5,000 right lines, nested": (plain, [*embed, file("b.sgf", f"{SETUP}{comb})")]),
            "32 MB of JSON zeros": (
                [*convert, GAME],
                [*convert, file("a.json", f"[{'0,' * 16_000_000}0]")],
            ),
            "499,000 JSON values": (
                [*convert, GAME],
                [*convert, file("b.json", f"[{'[],' * 249_500}0]")],
            ),
            f"the reader, {MOST_VISITS:,} visits": (solve, [*solve, "--visits", MOST_VISITS]),
            f"the miner, {MOST_MOVES:,} random moves": (
                [*mine, file("short.sgf", random_game(200))],
                [*mine, file("long.sgf", random_game(MOST_MOVES))],
            ),
            "the endgame solver, 5 million nodes": (endgame, [*endgame, "--nodes", 5_000_000]),
            "the simulator, every play listed": (
                [*moves, "--turn", 5],
                [*moves, "--turn", 5, "--simulate", "--top", 0],
            ),
        }
        if b"no answer" in subprocess.check_output(command(workspace, solve)):
            sys.exit("This reader sees no fight in the position, so it would not search.")
        run(workspace, [*moves, "--turn", 7, "--simulate"])  # It compiles the simulator.
        rows = []
        for case, (usual, hard) in cases.items():
            run(workspace, usual)  # It fills the caches.
            (_, seconds, memory) = run(workspace, usual)
            (status, *cost) = run(workspace, hard)
            ending = {0: "answers", 2: "refuses"}.get(status, f"FAILS ({status})")
            rows.append((case, ending, cost[0], cost[0] / seconds, cost[1], cost[1] / memory))
    print(table(("input", "ending", "CPU s", "x usual", "peak MB", "x usual"), rows, 1))
    sys.exit(any(row[1].startswith("FAILS") for row in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
