"""What `boardlab promote` copies of tic-tac-toe, and how it scores the copy."""

from pathlib import Path

import pandas as pd

from boardlab.core.base.files import read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats.model_selection import best_model
from boardlab.tictactoe.judge import Judge

MEASURES = ("accuracy",)
TOLERANCE = 0.0
UNSETTLED = "The data's licence, CC BY 4.0, does not mention trained weights."
LIMITS = ""
_OUT_OF_FOLD = "out_of_fold.json"


def copy_models(layout: Layout, params: Params, target: Path) -> list[ModelFolder]:
    """There are no validation boards, so the copy keeps the run's out-of-fold verdicts."""
    name = best_model(layout, "accuracy")
    copy = ModelFolder(layout.game, layout.model(name)).copy_for_players(target / name)
    rows = read_table(layout.predictions / f"{name}.parquet").query("split == 'validation'")
    write_json(copy.path / _OUT_OF_FOLD, dict(zip(rows.board, rows.verdict.tolist(), strict=True)))
    return [copy]


def predictions(folder: ModelFolder, layout: Layout, split: str) -> dict[str, pd.DataFrame]:
    boards = read_table(layout.clean / "boards.parquet")
    if split == "test":
        rows = boards[boards.split == "test"]
        verdicts = [each.x_wins for each in Judge(folder).judge(rows.board.tolist())]
        return {"packaged": rows.assign(verdict=verdicts)}
    known = read_json(folder.path / _OUT_OF_FOLD)
    rows = boards[boards.board.isin(known)]
    return {"packaged": rows.assign(verdict=rows.board.map(known))}
