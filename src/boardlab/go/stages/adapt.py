"""Choose the model that validates best, and fine-tune its default view on the exported votes."""

from typing import Any

import numpy as np

from boardlab.core.base.console import note
from boardlab.core.base.files import atomic_folder, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats.model_selection import best_model
from boardlab.go.formats import ballots, columns
from boardlab.go.formats.problem_tables import cleaned_and_mined
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.votes import adapter, voters


def run(params: Params) -> None:
    layout = Layout("go")
    model = best_model(layout, "precision_at_5")
    cast, records = ballots.read(ballots.PATH)
    named = {name for ballot in cast for name in ballot[:2]}
    problems = cleaned_and_mined(layout).drop_duplicates("id")
    records |= {
        row["id"]: columns.problem(row)
        for row in problems[problems.id.isin(named)].to_dict("records")
    }
    rows = {name: row for row, name in enumerate(records)}
    usable = [(rows[a], rows[b], voter, up) for a, b, voter, up in cast if a in rows and b in rows]
    report: dict[str, Any] = {
        "model": model,
        "votes": len(usable),
        "on_unknown_problems": len(cast) - len(usable),
    }
    matrix = None
    if usable:
        vectors = Embedder(ModelFolder.of_stage("go", model)).embed(list(records.values()))
        pairs, reliability = voters.weigh(
            vectors, voters.Votes(*map(np.array, zip(*usable, strict=True)))
        )
        matrix, losses = adapter.adapt(vectors, pairs, **params["go"]["adapt"])
        report |= losses | {"reliability": reliability.tolist()}
    with atomic_folder(layout.outputs / "adapted") as folder:
        write_json(folder / "report.json", report | {"adopted": matrix is not None}, decimals=4)
        if matrix is not None:
            np.save(folder / "matrix.npy", matrix)
    outcome = (
        "is unchanged" if matrix is None else "was fine-tuned, as it did better on held-out votes"
    )
    note(f"go: after {len(usable)} votes, the embedding of {model} {outcome}")


if __name__ == "__main__":
    main(run)
