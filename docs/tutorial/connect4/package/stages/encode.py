"""Turn each game's final board into an array."""

import numpy as np
from boardlab.connect4 import rules

from boardlab.core.base import profiles
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.stored import read_table


def run(params: Params, model: str) -> None:
    layout = Layout("connect4")
    table = read_table(layout.clean / "games.parquet")
    arrays = {
        "board": np.stack([rules.board(game) for game in table.moves]),
        "red_wins": table.red_wins.to_numpy(np.float32),
    }
    rows = {split: np.flatnonzero(table.split == split) for split in table.split.unique()}
    profile = profiles.of_input(layout.clean)
    tensors.save(layout.tensors(model), tensors.Encoded(arrays, rows), profile)


if __name__ == "__main__":
    main(run)
