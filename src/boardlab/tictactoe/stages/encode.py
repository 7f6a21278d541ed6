"""Turn x, o and blank into +1, -1 and 0."""

import numpy as np

from boardlab.core.base import profiles
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io import tensors
from boardlab.core.io.stored import read_table
from boardlab.tictactoe import encoding


def run(params: Params, model: str) -> None:
    layout = Layout("tictactoe")
    table = read_table(layout.clean / "boards.parquet")
    arrays = encoding.encode(table.board) | {"x_wins": table.x_wins.to_numpy(np.float32)}
    chosen = {
        "train": table.split == "train",
        "test": table.split == "test",
        "apart_train": ~table.apart_test,
        "apart_test": table.apart_test,
    }
    rows = {name: np.flatnonzero(mask) for name, mask in chosen.items()}
    profile = profiles.of_input(layout.clean)
    tensors.save(layout.tensors(model), tensors.Encoded(arrays, rows), profile)


if __name__ == "__main__":
    main(run)
