"""Write the test games' verdicts from the model that validates best."""

from boardlab.core.base.files import atomic
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.stored import read_table
from boardlab.core.stats.model_selection import best_model


def run(params: Params) -> None:
    layout = Layout("connect4")
    rows = read_table(layout.predictions / f"{best_model(layout, 'accuracy')}.parquet")
    with atomic(layout.outputs / "submission.csv") as scratch:
        rows.loc[rows.split == "test", ["moves", "verdict"]].to_csv(scratch, index=False)


if __name__ == "__main__":
    main(run)
