"""Index every problem that may be served, under the model that `adapt` chose."""

from pathlib import Path

import numpy as np
import pandas as pd

from boardlab.core.base import processes, profiles
from boardlab.core.base.arrays import joined
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_array
from boardlab.go.formats import columns
from boardlab.go.formats.problem_tables import SERVED_COLUMNS, cleaned_and_mined, servable
from boardlab.go.formats.problems import ONE_DAN, grade
from boardlab.go.similarity import difficulty, maps
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.index import Index, index_path

GRADING_SAMPLE = 2000


def run(params: Params) -> None:
    layout = Layout("go")
    adapted = layout.outputs / "adapted"
    model = read_json(adapted / "report.json")["model"]
    adapter = read_array(adapted / "matrix.npy") if (adapted / "matrix.npy").exists() else None
    problems = cleaned_and_mined(layout)
    served = servable(problems, params["go"]["serve"])
    if served.empty:
        raise BoardlabError("no problem may be served: see go.serve and data.go.generated")
    # The classics are all hard, so grades are also learned from the other books' problems.
    graded = problems[problems["rank"].notna() & ~problems.id.isin(served.id)]
    graded = graded.sample(min(len(graded), GRADING_SAMPLE), random_state=0)
    table = pd.concat([served, graded]) if served["rank"].isna().any() else served
    records = [columns.problem(row) for row in table.to_dict("records")]
    embedder = Embedder(ModelFolder.of_stage("go", model))
    blocks = joined(processes.by_parts(embedder.blocks, records, "embedding problems"))
    given = table["rank"].to_numpy(float, na_value=np.nan)
    is_mined = (table.source == "mined").to_numpy()  # Their ranks are a model's, and teach nothing.
    ranks, error = difficulty.estimate(
        records, embedder.mix(blocks), np.where(is_mined, np.nan, given)
    )
    ranks = np.where(is_mined, given, ranks)
    served = served.assign(rank_is_estimate=served.rank_is_estimate | served["rank"].isna())
    served["rank"] = ranks[: len(served)].astype(int)
    served["grade"] = served["rank"].map(grade)
    blocks = {name: block[: len(served)] for name, block in blocks.items()}
    served["has_answer"] = [bool(record.solutions()) for record in records[: len(served)]]
    points = maps.tsne(embedder.mix(blocks))
    served[["x", "y"]] = points.astype(float).round(4)
    served["region"] = maps.regions(points)
    rows = served[SERVED_COLUMNS].to_dict("records")
    profile = profiles.of_input(layout.clean)
    Index(model, profile, rows, blocks, adapter, embedder.digest).save(index_path(Path()))
    easy = int((served["rank"] <= ONE_DAN - 8).sum())
    note(f"go: indexed {len(served)} problems with {model}, {easy} of them at 8 kyu or easier")
    if error:
        note(f"go: on graded problems, the grade estimate is off by {error:.1f} ranks on average")


if __name__ == "__main__":
    main(run)
