"""The held-out games of the workspace's run, and a table of figures over games."""

from collections.abc import Mapping

import click
import numpy as np
import pandas as pd

from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.core.stats import intervals
from boardlab.scrabble.game import Event, Game, replay
from boardlab.scrabble.review import knowledge
from boardlab.scrabble.review.games import Replayed

split_option = click.option(
    "--split", type=click.Choice(["validation", "test"]), default="test", show_default=True
)


def held_out(split: str) -> list[Replayed]:
    """Return the games of a split in a fixed random order, with no `#lexicon` line."""
    turns = pd.read_parquet(Layout("scrabble").clean / "turns.parquet")
    columns = list(Event._fields[:-1])
    games = []
    for number, rows in turns[turns.split == split].groupby("game_id"):
        events = [Event(*row) for row in rows[columns].itertuples(index=False)]
        game = Game(f"game {number}", events, players=list(rows.nickname.unique()))
        games.append(knowledge.with_last_racks(game, replay(game)))
    return [games[at] for at in np.random.default_rng(0).permutation(len(games))]


def shares(figures: Mapping[str, pd.Series]) -> str:
    """Each figure is a series of yes or no, indexed by its game. Intervals allow for the games."""
    rows = []
    for name, cases in figures.items():
        if len(cases):
            interval = intervals.of_share(cases.to_numpy(float), cases.index.to_numpy())
            rows.append((name, len(cases), float(cases.mean()), interval["low"], interval["high"]))
    return table(("", "cases", "share", "low", "high"), rows)
