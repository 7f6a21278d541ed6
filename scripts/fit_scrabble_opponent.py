"""Fit the opponent who plays as people do, and write `scrabble/opponent/weights.json`.

Run it in a workspace whose `clean` stage has the public games, and again whenever the packaged
network changes. It reads the training games of the players who are not held out.
"""

import click
import pandas as pd

from boardlab.core.base.console import progress
from boardlab.core.base.files import write_json
from boardlab.core.base.layout import Layout
from boardlab.core.io.model_search import PACKAGED
from boardlab.scrabble.lexicons import Family
from boardlab.scrabble.opponent import fitting, matches, people, policy
from boardlab.scrabble.opponent.options import Describer
from boardlab.scrabble.prediction.forecaster import Forecaster

ONE_GAME_IN = 8
"""Only so many of the collector's games are used, or one person would outweigh the club."""
STRENGTHS = (-3.3, -2.3, -1.3, -0.65, 0.0, 0.65, 1.3, 2.3)
GAMES = 200


def turns_to_fit(turns: pd.DataFrame) -> pd.DataFrame:
    players = people.players(turns)
    fitted = players[~players.held_out]
    chosen = people.choices(turns[(turns.split == "train") & turns.player.isin(fitted.index)])
    chosen = chosen[(chosen.player != people.COLLECTOR) | (chosen.game_id % ONE_GAME_IN == 0)]
    return chosen.assign(strength=policy.nominal_strength(chosen.player.map(fitted.points)))


def points_by_strength(model: Forecaster, fitted: policy.Policy) -> list[tuple[float, float]]:
    """Play each strength against itself. A level's strength is read off these averages."""
    describer = Describer(model, model.lists.to_propose("", Family.AMERICAN))
    scores = []
    for seed, strength in progress(enumerate(STRENGTHS, 100), "playing", len(STRENGTHS)):
        player = policy.HumanLike(describer, fitted, strength)
        scores.append(matches.mean_score(matches.self_play(player, GAMES, seed)))
    return list(zip(STRENGTHS, scores, strict=True))


@click.command(help=__doc__)
def main() -> None:
    model = Forecaster.find(model=PACKAGED)
    everything = pd.read_parquet(Layout("scrabble").clean / "turns.parquet")
    turns = turns_to_fit(people.annotated(everything, model.lists))
    unweighted = fitting.typical_histories(model, turns)
    cases = fitting.cases(model, unweighted, turns, everything[everything.split == "train"])
    fitted = fitting.fit(unweighted, cases)
    stored = {
        "network": model.folder.calibration["network"],
        "players": turns.player.nunique(),
        "turns": len(cases.strengths),
        **fitted.to_json(),
        "points_by_strength": points_by_strength(model, fitted),
    }
    write_json(policy.FILE, stored, decimals=4)


if __name__ == "__main__":
    main()
