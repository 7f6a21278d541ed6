"""Twenty users at once against a club server on loopback, with 30,000 problems.

The index is a player's, repeated with jittered vectors. Each user starts with 200 attempts,
then asks for the next problem, the problem and its similar ones, and sends a result. On a share of
the problems they first play a random move in the fight, and wait for the reader's reply.
"""

import http.client
import json
import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from study_club import club

from boardlab.core.base.console import table
from boardlab.go.formats import columns
from boardlab.go.record import sgf_point
from boardlab.go.rules import grow, points
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.index import index_path
from boardlab.go.similarity.library import Library

PROBLEMS = 30_000
USERS = 20


def enlarge(folder: Path) -> None:
    index = Library().index
    rng = np.random.default_rng(0)
    copies = np.arange(PROBLEMS) % len(index.problems)
    rows = [index.problems[row] | {"id": f"{number:012x}"} for number, row in enumerate(copies)]
    blocks = {
        name: unit(block[copies] + rng.normal(0, 0.05, (PROBLEMS, block.shape[1])))
        for name, block in index.blocks.items()
    }
    replace(index, problems=rows, blocks=blocks).save(index_path(folder))
    (folder / "models").symlink_to(Path("models").resolve())


class Member:
    def __init__(self, port: int, code: str, number: int, times: dict[str, list[float]]) -> None:
        self.port = port
        self.times = times
        self.cookie = ""
        self.rng = random.Random(number)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        account = {"name": f"user{number}", "password": "benchmark", "join_code": code}
        self.call("", "account/register", account)
        attempts = [
            {
                "key": f"old{at}",
                "problem": f"{problem:012x}",
                "solved": at % 3 > 0,
                "rank": 28,
                "at": time.time(),
            }
            for at, problem in enumerate(self.rng.sample(range(PROBLEMS), 200))
        ]
        self.call(
            "", "history", {"format_version": 1, "rank": 28, "attempts": attempts, "votes": []}
        )
        self.call("", "me")
        self.connection.close()

    def call(self, label: str, path: str, body: dict | None = None) -> dict:
        headers = {"Cookie": self.cookie, "Content-Type": "application/json"}
        start = time.perf_counter()
        self.connection.request(
            "POST" if body else "GET", f"/api/{path}", body and json.dumps(body), headers
        )
        response = self.connection.getresponse()
        answer = response.read()
        self.times[label].append(time.perf_counter() - start)
        if response.status != 200:
            raise click.ClickException(f"{path}: {response.status} {answer!r}")
        self.cookie = response.getheader("set-cookie", self.cookie).split(";")[0]
        return json.loads(answer)

    def try_a_move(self, shown: dict) -> None:
        start = columns.start(shown)
        near = points(grow(start.black | start.white) & start.empty)
        move = self.rng.choice([point for point in near if start.allows(shown["to_play"], point)])
        self.call("reader", f"problems/{shown['id']}/reading", {"moves": [sgf_point(move)]})

    def study(self, rounds: int, pause: float, off_book: float) -> None:
        for number in range(rounds):
            time.sleep(self.rng.uniform(0, 2 * pause))
            self.connection.close()  # The server may have dropped it meanwhile.
            problem = self.call("next", "next")["id"]
            shown = self.call("problem", f"problems/{problem}")
            self.call("similar", f"problems/{problem}/similar")
            if self.rng.random() < off_book:
                self.try_a_move(shown)
            solved = self.rng.random() < 0.6
            self.call(
                "attempt", "attempts", {"key": str(number), "problem": problem, "solved": solved}
            )


@click.command(help=__doc__)
@click.option("--pause", default=0.0, show_default=True, help="Mean seconds spent on a problem.")
@click.option("--rounds", default=40, show_default=True, help="Problems for each user.")
@click.option("--off-book", default=0.25, show_default=True, help="The share that need the reader.")
def main(pause: float, rounds: int, off_book: float) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        enlarge(Path(folder))
        with club(Path(folder), Path(folder)) as (port, code), ThreadPoolExecutor(USERS) as pool:
            members = [Member(port, code, number, times) for number in range(USERS)]
            list(pool.map(lambda member: member.study(rounds, pause, off_book), members))
    rows = [(name, len(t), *np.percentile(t, [50, 95]) * 1000) for name, t in times.items() if name]
    click.echo(table(("request", "answered", "median ms", "95th percentile ms"), rows, 1))


if __name__ == "__main__":
    main()
