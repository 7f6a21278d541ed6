"""The opponent who plays as people do, beside held-out people and the usual weakened bots.

Run it in a workspace whose `clean` stage has the public games. The people are pooled in three
bands, over their games against players of like strength. Each bot plays itself, under the two
word lists in the same proportion as the band did, with its one dial set by points a game alone.
The real positions are from games that the network was not trained on. Intervals resample games.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import click
import numpy as np
import pandas as pd
import weakened_bots

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note, table
from boardlab.core.base.layout import Layout
from boardlab.core.io.model_search import PACKAGED
from boardlab.scrabble import rules
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.game import EXCHANGE, PASS, replay
from boardlab.scrabble.lexicons import Family
from boardlab.scrabble.live import LiveGame
from boardlab.scrabble.opponent import fitting, levels, matches, people, policy, strengths
from boardlab.scrabble.opponent.options import Describer
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import knowledge

BANDS = {"weak": (0, 360), "middling": (360, 400), "strong": (400, 1000)}
"""The points a game of each band's players."""
LIKE_STRENGTH = 50
"""Two players are of like strength if their averages are within this many points."""
DRAWS = 1000
BATCH = 200
OURS = "ours"
DISTRIBUTIONS = {"scores": 11, "lengths": 8, "rare": 2}
"""Turn scores go in tens up to 100, and words from 2 letters to 9. A rare word is not in CEL."""
AVERAGES = ("points", "bingos", "exchanges", "passes")
Bot = policy.HumanLike | weakened_bots.Overlooking


class Contender(NamedTuple):
    make: Callable[[Family, float], Bot]
    dials: Sequence[float]
    """The settings that are tried, from the weakest."""


def contenders(model: Forecaster) -> dict[str, Contender]:
    words = cache(lambda family: model.lists.to_propose("", family))
    describer = cache(lambda family: Describer(model, words(family)))
    fitted = policy.Policy.from_json(policy.packaged())
    return {
        OURS: Contender(
            lambda family, dial: policy.HumanLike(describer(family), fitted, dial),
            (-1.3, -0.4, 0.5, 1.3, 2.3),
        ),
        "cut list": Contender(
            lambda family, dial: weakened_bots.cut_list(model, words(family), round(2**dial)),
            (9, 10, 11, 12, 13, 14, 15, 16, 18.1),
        ),
        "random": Contender(
            lambda family, dial: weakened_bots.at_random(model, words(family), dial),
            (0.06, 0.1, 0.16, 0.25, 0.4, 0.6, 1.0),
        ),
    }


def sides(turns: pd.DataFrame, common: set[str]) -> dict[str, Array]:
    """Return each measure's counts, with a row for each game. `turns` are whole games."""
    stood = turns_table.stood(turns)
    words = turns.words.str.partition(" ")[0]
    turns = turns.assign(
        stood=stood,
        bingos=stood & (turns.tiles == rules.RACK_SIZE),
        exchanges=turns.is_choice & (turns.turn_type == EXCHANGE),
        passes=(turns.turn_type == PASS) & (turns.board.map(rules.tiles_left) > rules.RACK_SIZE),
        scores=(turns.points * stood // 10).clip(upper=10),
        lengths=words.str.len().clip(2, 9) - 2,
        rare=(~words.isin(common)).astype(int),
    )[turns.is_counted]
    by_game = turns.astype({"points": int}).groupby("game_id")
    counts = {name: by_game[name].sum().to_numpy() for name in AVERAGES}
    counts["sides"] = by_game.nickname.nunique().to_numpy()
    for name, size in DISTRIBUTIONS.items():
        rows = turns[turns.is_choice if name == "scores" else turns.stood]
        crossed = pd.crosstab(rows.game_id, rows[name])
        counts[name] = crossed.reindex(by_game.groups, columns=range(size), fill_value=0).to_numpy()
    return counts


def as_turns(games: Iterable[LiveGame]) -> pd.DataFrame:
    records = enumerate(game.record("") for game in games)
    rows = (row for at, game in records for row in turns_table.rows(at, game, replay(game), "", ""))
    return turns_table.frame(rows).assign(is_counted=True)


def resamplings(games: int, seed: int) -> Array:
    """Return how often each game is drawn. The first row is the sample as it is."""
    draws = np.random.default_rng(seed).multinomial(games, np.full(games, 1 / games), DRAWS)
    return np.vstack([np.ones(games), draws])


def figures(counts: dict[str, Array], seed: int) -> dict[str, Array]:
    """Return the averages and the distributions, for each resampling."""
    weights = resamplings(len(counts["sides"]), seed)
    sums = {name: weights @ each for name, each in counts.items()}
    averages = {name: sums[name] / sums["sides"] for name in AVERAGES}
    return averages | {
        name: sums[name] / sums[name].sum(1, keepdims=True) for name in DISTRIBUTIONS
    }


def with_interval(draws: Array, decimals: int = 2) -> str:
    low, high = np.quantile(draws[1:], [0.025, 0.975])
    return f"{draws[0]:.{decimals}f} ({low:.{decimals}f} to {high:.{decimals}f})"


def agreement(bots: dict[Family, Bot], turns: pd.DataFrame) -> Array:
    """Return the chance that the bot makes the person's very move, for each resampling."""
    chances = pd.Series(0.0, turns.index)
    for family, own in turns.groupby("family"):
        for start in range(0, len(own), BATCH):
            batch = own[start : start + BATCH]
            weighed = bots[family].chances(people.positions(batch))
            for turn, (options, each) in zip(batch.itertuples(), weighed, strict=True):
                chances[turn.Index] = each[fitting.rows_of(options, turn.location, turn.move)].sum()
    by_game = chances.groupby(turns.game_id)
    weights = resamplings(by_game.ngroups, 0)
    return weights @ by_game.sum().to_numpy() / (weights @ by_game.size().to_numpy())


def among_equals(turns: pd.DataFrame, averages: pd.Series, names: pd.Index) -> pd.DataFrame:
    """Return the games of these players against their like, with their own turns marked."""
    by_game = turns.player.map(averages).groupby(turns.game_id)
    is_even = by_game.transform("max") - by_game.transform("min") <= LIKE_STRENGTH
    are_rated = turns.player.isin(averages.index).groupby(turns.game_id).transform("all")
    return turns.assign(is_counted=turns.player.isin(names))[is_even & are_rated]


def reply_times(player: matches.Player, games: Iterable[LiveGame]) -> list[float]:
    """Return the processor time of each of these games' positions, when it is asked about alone."""
    times = []
    for game in games:
        turns = replay(game.record(""))
        for turn, position in zip(turns, knowledge.positions(turns), strict=True):
            if turn.event.is_choice:
                start = time.process_time()
                player.choose([position], np.random.default_rng(0))
                times.append(time.process_time() - start)
    return times


def level_rows(model: Forecaster, games: int) -> list[list[object]]:
    """Play each of the app's levels against itself, under the list that a new player gets."""
    opponents = levels.Opponents(model, model.lists.to_propose(""))
    rows = []
    for level in (*strengths.LEVELS, None):
        player = opponents.at(level and level.points)
        played = matches.self_play(player, games if level else games // 10, seed=2)
        own = figures(sides(as_turns(played), model.lists.common.words), 1)
        cells = [with_interval(own[name], 0 if name == "points" else 2) for name in AVERAGES]
        times = reply_times(player, played[: 2 if level else 6])
        name = f"{level.name}, {level.points}" if level else "Engine"
        rows.append([name, len(played), *cells, float(np.median(times)), max(times)])
    return rows


def band_rows(model: Forecaster, games: int, held_out: bool) -> tuple[list[list[object]], ...]:
    turns = pd.read_parquet(Layout("scrabble").clean / "turns.parquet")
    turns = people.annotated(turns, model.lists)
    players = people.players(turns)
    unseen = people.choices(turns[turns.split != "train"])
    common = model.lists.common.words
    rivals = contenders(model)

    @cache
    def curve(name: str, family: Family) -> Array:
        note(f"trying the dial of {name}, {family}")
        bots = (rivals[name].make(family, dial) for dial in rivals[name].dials)
        return np.array([matches.mean_score(matches.self_play(bot, games // 3, 0)) for bot in bots])

    averages, distances, agreements = [], [], []
    for band, (low, high) in BANDS.items():
        in_band = players.points.between(low, high, "left") & (players.held_out == held_out)
        names = players.index[in_band]
        real = among_equals(turns, players.points, names)
        theirs = figures(sides(real, common), 0)
        counted = real[real.is_counted]
        mix = counted.drop_duplicates("game_id").family.value_counts(normalize=True)
        positions = unseen[unseen.player.isin(names)]
        who = f"{counted.player.nunique()} people"
        averages.append([band, who, counted.game_id.nunique(), *average_cells(theirs), ""])
        for name, rival in rivals.items():
            scores = sum(share * curve(name, family) for family, share in mix.items())
            dial = matches.dial_for(theirs["points"][0], np.array(rival.dials), scores)
            bots = {family: rival.make(family, dial) for family in {*mix.index, *positions.family}}
            played = [
                game
                for seed, (family, share) in enumerate(mix.items(), 1)
                for game in matches.self_play(bots[family], round(games * share), seed)
            ]
            own = figures(sides(as_turns(played), common), 1 + list(rivals).index(name))
            gap = with_interval(own["bingos"] - theirs["bingos"])
            averages.append([band, f"{name} at {dial:.2f}", len(played), *average_cells(own), gap])
            apart = [abs(own[each] - theirs[each]).sum(1) / 2 for each in DISTRIBUTIONS]
            distances.append([band, name, *(with_interval(each, 3) for each in apart)])
            same = agreement(bots, positions)
            if name == OURS:
                ours = same
            times = "" if name == OURS else with_interval(ours / same)
            agreements.append([band, name, len(positions), with_interval(same, 3), times])
    return averages, distances, agreements


def average_cells(own: dict[str, Array]) -> list[str]:
    return [
        with_interval(own["points"], 0),
        with_interval(own["bingos"]),
        *(f"{each:.2f}" for each in (own["exchanges"][0], own["passes"][0], own["rare"][0, 1])),
    ]


@click.command(help=__doc__)
@click.option("--games", default=300, show_default=True, help="For each bot, in each band.")
@click.option("--fitted", is_flag=True, help="Compare with the fitted players, to tune by.")
@click.option("--levels", "of_levels", is_flag=True, help="Only play the app's levels.")
def main(games: int, fitted: bool, of_levels: bool) -> None:
    model = Forecaster.find(model=PACKAGED)
    if of_levels:
        header = ("level", "games", *AVERAGES, "median reply, s", "slowest")
        click.echo(table(header, level_rows(model, games), 2))
        return
    headers = (
        ("games", *AVERAGES, "rare words", "bingos less people's"),
        tuple(f"distance in {name}" for name in DISTRIBUTIONS),
        ("positions", "makes the person's move", "ours, as a multiple"),
    )
    for columns, rows in zip(headers, band_rows(model, games, not fitted), strict=True):
        click.echo(table(("band", "player", *columns), rows) + "\n")


if __name__ == "__main__":
    main()
