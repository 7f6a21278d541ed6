"""Remake the Scrabble demo's games, and the leave values of its bot. About 2 minutes.

`sample.gcg` is a game of the same simulator. It stays as it is, since the docs cite its turns.
"""

import json
import random
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import click
import numpy as np
from tqdm import trange

from boardlab.core.io.archives import members, pack
from boardlab.scrabble import rules
from boardlab.scrabble.demo.simulator import Player, Simulator
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.formats import competition
from boardlab.scrabble.formats.words import read_path
from boardlab.scrabble.game import BOT, HIDDEN, Event, Game, replay

CLOCKS = {"regular": 1200, "rapid": 600, "blitz": 300, "ultrablitz": 90}


def leave_values(words: set[str], rounds: int = 2, games: int = 1200) -> dict:
    """Regress the next two turns' points on the tiles kept, play with those values, and repeat."""
    zero = dict.fromkeys(rules.TILES, 0.0)
    values = {"tile": zero, "repeat": zero, "imbalance": 0.0}
    for seed in range(rounds):
        simulator = Simulator(words, words, leaves.simple(**values), seed)
        features = []
        later = []
        for _ in trange(games, desc="self-play"):
            turns = replay(simulator.play(Player("rival", 1.0)))
            own = [t for t in turns if t.event.nickname == BOT and t.event.is_choice]
            for now, then, last in zip(own, own[1:], own[2:], strict=False):
                if now.play and rules.bag_size(last.board):
                    kept = Counter(now.event.rack) - Counter(now.play.tiles)
                    counts = np.array([kept[tile] for tile in rules.TILES])
                    vowels = sum(kept[vowel] for vowel in "AEIOU")
                    balance = 2 * vowels - counts[1:].sum()
                    features.append([*counts, *np.maximum(counts - 1, 0), balance**2, 1])
                    later.append(then.event.points + last.event.points)
        x = np.array(features, float)
        y = np.array(later, float)
        ridge = np.diag([20.0] * 55 + [0.0])
        fitted = np.linalg.solve(x.T @ x + ridge, x.T @ y).round(1).tolist()
        tile, repeat = (dict(zip(rules.TILES, fitted[at:], strict=False)) for at in (0, 27))
        values = {"tile": tile, "repeat": repeat, "imbalance": fitted[54]}
    return values


def competition_games(simulator: Simulator, count: int) -> list[Game]:
    """As on Kaggle, every game outlasts turn 20, and the test games stop there."""
    rng = random.Random(0)
    players = [Player(f"sim{number:02}", rng.random()) for number in range(1, 24)]
    players.append(Player("NA", 0.5))
    games: list[Game] = []
    while len(games) < count:
        player = rng.choice(players)
        clock = rng.choice(list(CLOCKS))
        game = simulator.play(player)
        if len(game.events) <= 21:
            continue
        game.ratings = {BOT: round(rng.gauss(1780, 40))}
        if rng.random() > 0.08:
            game.ratings[player.nickname] = round(rng.gauss(1300 + 700 * player.skill, 60))
        game.details = {
            "time_control_name": clock,
            "initial_time_seconds": str(CLOCKS[clock]),
            "lexicon": "SCOWL",
            "rating_mode": rng.choice(["RATED", "RATED", "CASUAL"]),
        }
        if rng.random() < 0.25:
            asked = game.events[19]
            game.events[19:] = [Event(asked.nickname, asked.rack, "", "", 0, HIDDEN)]
        games.append(game)
    return games


@click.command(help=__doc__)
@click.option("--games", default=700, show_default=True)
@click.option("--out", default="src/boardlab/scrabble/demo", type=Path, show_default=True)
def main(games: int, out: Path) -> None:
    words, common = (read_path(out / f"{name}.txt.gz") for name in ("words", "common"))
    values = leave_values(words)
    (out / "leaves.json").write_text(json.dumps(values) + "\n")
    simulator = Simulator(words, common, leaves.simple(**values), seed=100)
    with tempfile.TemporaryDirectory() as scratch:
        played = competition_games(simulator, games)
        competition.write(Path(scratch), [(game, replay(game)) for game in played])
        pack(members(Path(scratch)), out / "competition.zip", zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
