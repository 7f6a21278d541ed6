"""Twenty members at once against a club's server on loopback, at Scrabble.

Ten play the opponent, always with the move of highest equity. The other ten list and read their
games, check words, try plays, answer drills and look at their progress. Five of those have just
added more games than can be reviewed in the time, so reviews run from start to end.
"""

import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import click
import numpy as np
import requests
from study_club import club

from boardlab.core.base.console import note, table
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.engine import Engine
from boardlab.scrabble.formats import competition, gcg_writer
from boardlab.scrabble.formats.lists import PACKAGED
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.study.results import board_bytes

PLAYERS = 10
STUDENTS = 10
REVIEWERS = 5
GAMES_EACH = 20
OPENING = "#player1 me me\n#player2 you you\n>me: AEINRST 8G RAT +6 6\n>you: OO I8 .OO +4 4\n"
"""It is reviewed in a moment, and gives each student a drill of each kind."""
SEARCHES = ("the opponent's reply", "a play tried")
"""These wait for the engine to think. All else counts among the other requests."""

Times = dict[str, list[float]]


class Member:
    def __init__(self, port: int, code: str, number: int, times: Times) -> None:
        self.url = f"http://127.0.0.1:{port}/api"
        self.times = times
        self.rng = random.Random(number)
        self.session = requests.Session()
        self.session.trust_env = False
        account = {"name": f"member{number}", "password": "benchmark", "join_code": code}
        self.session.post(f"{self.url}/account/register", json=account).raise_for_status()
        self.call("", "PATCH", "me", json={"names": ["me"]})

    def call(self, label: str, method: str, path: str, **more) -> dict:
        start = time.perf_counter()
        reply = self.session.request(method, f"{self.url}/scrabble/{path}", timeout=300, **more)
        self.times[label].append(time.perf_counter() - start)
        if not reply.ok:
            raise click.ClickException(f"{path}: {reply.status_code} {reply.text}")
        return reply.json()

    def think(self, pause: float) -> None:
        time.sleep(self.rng.uniform(0, 2 * pause))
        self.session.close()  # The server may have dropped the connection meanwhile.

    def add(self, records: list[str]) -> None:
        files = [("files", (f"{at}.gcg", text)) for at, text in enumerate(records)]
        self.call("", "POST", "uploads", files=files)

    def waiting(self) -> int:
        self.session.close()
        return self.call("", "GET", "games")["waiting"]

    def play(self, engine: Engine, until: float, pause: float) -> None:
        game = {"is_over": True}
        while time.monotonic() < until:
            self.think(pause)
            if game["is_over"]:
                game = self.call(
                    "a new game", "POST", "play", json={"level": "Club", "first": "me"}
                )
            best = engine.best(board_bytes(game["board"]), game["rack"])
            move = f"{best.location} {best.move}" if best else "pass"
            action = {"version": game["version"], "kind": "move", "move": move}
            game = self.call("a move", "POST", f"play/{game['id']}/actions", json=action)
            while game["is_opponents_turn"]:
                game = self.call("the opponent's reply", "POST", f"play/{game['id']}/reply")

    def study(self, until: float, pause: float) -> None:
        jobs = [self.read_a_game, self.drill, self.check_a_word, self.try_a_play, self.see_progress]
        while time.monotonic() < until:
            self.think(pause)
            self.call("who I am", "GET", "me")
            self.rng.choices(jobs, [4, 4, 2, 1, 1])[0]()

    def read_a_game(self) -> None:
        games = self.call("my games", "GET", "games")["games"]
        self.call("a game", "GET", f"games/{self.rng.choice(games)['id']}")

    def drill(self) -> None:
        self.call("the next drill", "GET", "drills?kind=position")
        answer = {"token": str(self.rng.random()), "answer": "8G RAT"}
        self.call("an answer", "POST", f"drills/{self.question['id']}/answer", json=answer)

    def check_a_word(self) -> None:
        self.call("a word check", "GET", "words?words=RATINES")

    def try_a_play(self) -> None:
        path = f"games/{self.question['game']['id']}/ranking"
        self.call("a play tried", "POST", path, json={"turn": 1, "tried": "8H SIT"})

    def see_progress(self) -> None:
        self.call("progress", "GET", "progress")

    def prepare_to_study(self) -> None:
        self.add([OPENING])
        while self.waiting():
            time.sleep(0.2)
        self.question = self.call("", "GET", "drills?kind=position")["question"]


def demo_records(count: int) -> list[str]:
    games = islice(competition.read_path(PACKAGED / "competition.zip"), count)
    return [gcg_writer.text(game) for *_, game in games]


def engines(count: int) -> list[Engine]:
    lists = Forecaster.find().lists
    words = lexicon.load(lists.to_propose(""))
    return [Engine(words, leaves.read_path(lists.leaves)) for _ in range(count)]


def report(times: Times) -> str:
    others = {name: each for name, each in sorted(times.items()) if name not in ("", *SEARCHES)}
    rows = others | {"all of those": np.concatenate(list(others.values()))}
    rows |= {name: times[name] for name in SEARCHES if times[name]}
    figures = [(name, len(t), *np.percentile(t, [50, 95]) * 1000) for name, t in rows.items()]
    return table(("request", "answered", "median ms", "95th percentile ms"), figures, 1)


@click.command(help=__doc__)
@click.option("--seconds", default=120.0, show_default=True, help="How long the load lasts.")
@click.option("--pause", default=5.0, show_default=True, help="Mean seconds between two actions.")
def main(seconds: float, pause: float) -> None:
    times: Times = defaultdict(list)
    records = demo_records(GAMES_EACH)
    own_engines = engines(PLAYERS)
    with (
        tempfile.TemporaryDirectory() as folder,
        club(Path(folder), Path(folder)) as (port, code),
        ThreadPoolExecutor(PLAYERS + STUDENTS) as pool,
    ):
        members = [Member(port, code, number, times) for number in range(PLAYERS + STUDENTS)]
        players, students = members[:PLAYERS], members[PLAYERS:]

        def load(until: float) -> None:
            pairs = zip(players, own_engines, strict=True)
            running = [pool.submit(player.play, engine, until, pause) for player, engine in pairs]
            running += [pool.submit(student.study, until, pause) for student in students]
            for each in running:
                each.result()

        note("Starting the workers, under a load that is not counted.")
        list(pool.map(Member.prepare_to_study, students))
        load(time.monotonic() + seconds / 4)
        for student in students[:REVIEWERS]:
            student.session.close()
            student.add(records)
        times.clear()
        load(time.monotonic() + seconds)
        left = [student.waiting() for student in students[:REVIEWERS]]
    click.echo(report(times))
    done = REVIEWERS * GAMES_EACH - sum(left)
    click.echo(f"\n{done} games were reviewed, and {sum(map(bool, left))} members' still waited.")


if __name__ == "__main__":
    main()
