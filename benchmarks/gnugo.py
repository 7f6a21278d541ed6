"""GNU Go as a judge of life and death. It has no network, so it shares no error with the reader."""

import subprocess
from typing import Literal, Self

import click

from boardlab.go.record import coordinate
from boardlab.go.rules import Point, Position, points

Result = Literal["fails", "succeeds", "ko"]
RESULTS: dict[str, Result] = {"0": "fails", "1": "succeeds"}
"""Its other codes are for the two kinds of ko."""

gnugo_option = click.option(
    "--gnugo", default="gnugo", show_default=True, help="Debian's is /usr/games/gnugo."
)


class GnuGo:
    """One running program, which is spoken to in the Go Text Protocol."""

    def __init__(self, program: str) -> None:
        try:
            self._process = subprocess.Popen(
                [program, "--mode", "gtp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        except OSError as error:
            raise click.UsageError(f"{program} cannot be run, so give --gnugo: {error}") from None
        self._position: Position | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate("quit\n")

    def attack(self, position: Position, stone: Point, reader: str = "owl_") -> Result:
        """Say how an attack on a stone ends. An empty `reader` is the tactical one."""
        return self._read(position, f"{reader}attack", stone)

    def defend(self, position: Position, stone: Point, reader: str = "owl_") -> Result:
        """Say how its defence ends, with its owner to play."""
        return self._read(position, f"{reader}defend", stone)

    def is_critical(self, position: Position, stone: Point) -> bool:
        """Say whether the side that plays first gets its way outright."""
        return all(read(position, stone) == "succeeds" for read in (self.attack, self.defend))

    def _read(self, position: Position, command: str, stone: Point) -> Result:
        self._set_up(position._replace(ko=None))
        code, *_ = self._ask(f"{command} {coordinate(stone, position.size)}").split()
        return RESULTS.get(code, "ko")

    def _set_up(self, position: Position) -> None:
        if position == self._position:
            return
        self._ask(f"boardsize {position.size}")
        self._ask("clear_board")
        for side in ("B", "W"):
            for point in points(position.stones(side)):
                self._ask(f"play {side} {coordinate(point, position.size)}")
        self._position = position

    def _ask(self, command: str) -> str:
        print(command, file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        self._process.stdout.readline()  # A blank line ends each reply.
        if not reply.startswith("="):
            raise click.ClickException(f"GNU Go answered {reply!r} to {command!r}")
        return reply[1:]
