"""How long commands take to answer, and how many times a bare Python's start that is.

Run it in a workspace that is up to date. Turns alternate, and the best of each is kept.
"""

import subprocess
import time

import click

from boardlab.core.base.console import table

TURNS = 5
COMMANDS = (
    "python -c pass",
    "boardlab --help",
    "boardlab go similar src/boardlab/go/demo/sample.sgf",
    "boardlab go solve src/boardlab/go/demo/sample.sgf",
    "boardlab scrabble review src/boardlab/scrabble/demo/sample.gcg",
    "dvc repro",
)


def seconds(command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command.split(), check=True, capture_output=True)
    return time.perf_counter() - start


@click.command(help=__doc__)
def main() -> None:
    turns = [[seconds(command) for command in COMMANDS] for _ in range(TURNS)]
    best = [min(each) for each in zip(*turns, strict=True)]
    rows = [(name, each, round(each / best[0])) for name, each in zip(COMMANDS, best, strict=True)]
    click.echo(table(("command", "seconds", "over bare Python"), rows, 2))


if __name__ == "__main__":
    main()
