"""Replay each game to see who won, and split the games."""

import pandas as pd
from boardlab.connect4 import rules

from boardlab.core.base import profiles
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.archives import members
from boardlab.core.io.record_counts import RecordCounts
from boardlab.core.stats import splits


def run(params: Params) -> None:
    layout = Layout("connect4")
    files = members(layout.raw / "games")
    games = sorted({game for file in files for game in file.data.decode().split()})
    table = pd.DataFrame({"moves": games})
    table["red_wins"] = [rules.has_four(rules.board(game) > 0) for game in games]
    table["split"] = [splits.assign(game, params["connect4"]["split"]) for game in games]
    counts = RecordCounts()
    counts.count("games", records=len(games))
    with atomic_folder(layout.clean) as folder:
        table.to_parquet(folder / "games.parquet")
        counts.close(folder)
        profiles.write(folder, profiles.of_input(layout.raw))


if __name__ == "__main__":
    main(run)
