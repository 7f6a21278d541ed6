"""Turn every row of the turns table into one model's inputs."""

import numpy as np

from boardlab.core.base import profiles
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build, main
from boardlab.core.io import tensors
from boardlab.core.io.stored import read_table
from boardlab.core.stats.splits import TEST, TRAIN, VALIDATION
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.turns_table import to_predict


def run(params: Params, model: str) -> None:
    layout = Layout("scrabble")
    turns = read_table(layout.clean / "turns.parquet")
    encoding = params["scrabble"]["models"][model]["encoding"]
    arrays, memory = build(encoding, turns, Lists.of_run(layout))
    arrays["target"] = turns.points.to_numpy(np.float32)
    known = to_predict(turns)
    chosen = {name: known & (turns.split == name) for name in (TRAIN, VALIDATION, TEST)}
    if (turns.split == "asked").any():
        chosen["refit"] = known
    rows = {name: np.flatnonzero(mask) for name, mask in chosen.items()}
    profile = profiles.of_input(layout.clean)
    tensors.save(layout.tensors(model), tensors.Encoded(arrays, rows, memory), profile)


if __name__ == "__main__":
    main(run)
