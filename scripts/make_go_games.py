"""Remake the demo's 9x9 games with GNU Go (Debian's `gnugo`). About 20 minutes on one core."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import click
from tqdm import trange

COLUMNS = "ABCDEFGHJ"
OPENING = [f"{column}{row}" for column in COLUMNS[2:7] for row in range(3, 8)]
MOST_MOVES = 90


def play(program: str, seed: int) -> str:
    """One game as SGF. Three random opening moves keep the games distinct."""
    opening = random.Random(seed).sample(OPENING, 3)
    command = [program, "--mode", "gtp", "--level", "0", "--boardsize", "9", "--seed", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as gtp:

        def ask(line: str) -> str:
            assert gtp.stdin and gtp.stdout
            print(line, file=gtp.stdin, flush=True)
            answer: str = gtp.stdout.readline()
            gtp.stdout.readline()
            return answer.removeprefix("=").strip().upper()

        nodes = []
        for number in range(MOST_MOVES):
            colour = "BW"[number % 2]
            if number < len(opening):
                vertex = opening[number]
                ask(f"play {colour} {vertex}")
            elif (vertex := ask(f"genmove {colour}")) in ("PASS", "RESIGN"):
                break
            point = chr(97 + COLUMNS.index(vertex[0])) + chr(97 + 9 - int(vertex[1]))
            nodes.append(f";{colour}[{point}]")
    return f"(;GM[1]FF[4]SZ[9]PB[GNU Go]PW[GNU Go]GC[synthetic]{''.join(nodes)})\n"


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True)
@click.option("--out", default="src/boardlab/go/demo/games.sgf", type=Path, show_default=True)
def main(games: int, out: Path) -> None:
    program = shutil.which("gnugo", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if program is None:
        raise click.ClickException("gnugo is not installed")
    out.write_text("".join(play(program, seed) for seed in trange(1, games + 1)))


if __name__ == "__main__":
    main()
