"""Check every board against the rules, and split the boards as the write-up does."""

import numpy as np
import pandas as pd

from boardlab.core.base import profiles
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.archives import members
from boardlab.core.io.record_counts import RecordCounts
from boardlab.tictactoe import board_files, rules, symmetry

FEWEST_BOARDS = 20


def _check(row: board_files.Row | BadRecord, seen: dict[str, bool]) -> board_files.Row:
    if isinstance(row, BadRecord):
        raise row
    if fault := rules.fault(row.board):
        raise BadRecord(fault[0], f"{row.place}: {fault[1]}")
    if row.x_wins is None:
        raise BadRecord("no label", f"{row.place}: the result is not positive or negative")
    if row.x_wins != rules.has_line(row.board, "x"):
        raise BadRecord("wrong label", f"{row.place}: the result contradicts the board")
    if row.board in seen:
        raise BadRecord("duplicate", f"{row.place}: the board is listed twice")
    return row


def split(labels: dict[str, bool], settings: Params) -> pd.DataFrame:
    """Return the training boards in the order drawn, then the test boards.

    The write-up samples rows of the UCI file, so boards are first put in that file's order.
    `apart_test` marks a second test set, of whole families, that has no twin in training.
    """
    table = pd.DataFrame({"board": [board for board in rules.endings() if board in labels]})
    table["x_wins"] = table.board.map(labels)
    train = table.sample(frac=settings["train"], random_state=settings["seed"])
    table = pd.concat([train.assign(split="train"), table.drop(train.index).assign(split="test")])
    table["family"] = table.board.map(symmetry.family)
    families = pd.Series(np.unique(table.family))
    trained = families.sample(frac=settings["train"], random_state=settings["seed"])
    return table.assign(apart_test=~table.family.isin(trained)).reset_index(drop=True)


def run(params: Params) -> None:
    layout = Layout("tictactoe")
    counts = RecordCounts()
    profile = profiles.of_input(layout.raw)
    labels: dict[str, bool] = {}
    for file in members(layout.raw / "boards") if (layout.raw / "boards").exists() else ():
        for row in board_files.read(file):
            try:
                good = _check(row, labels)
                labels[good.board] = bool(good.x_wins)
                counts.count("boards")
            except BadRecord as error:
                counts.drop("boards", error)
    with atomic_folder(layout.clean) as folder:
        counts.close(folder)
        profiles.write(folder, profile)
        if len(labels) < FEWEST_BOARDS or len(set(labels.values())) < 2:
            raise BoardlabError(
                f"data.tictactoe.boards has {len(labels)} usable boards. Training needs at least "
                f"{FEWEST_BOARDS}, some won by x and some not."
            )
        table = split(labels, params["tictactoe"]["split"])
        if table.split.nunique() < 2 or table.apart_test.nunique() < 2:
            raise BoardlabError(
                f"tictactoe.split.train leaves none of the {len(table)} boards to test or train on"
            )
        table.to_parquet(folder / "boards.parquet")


if __name__ == "__main__":
    main(run)
