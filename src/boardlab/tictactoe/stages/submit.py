"""Write the test boards' verdicts from the model that validates best."""

from boardlab.core.base.console import note
from boardlab.core.base.files import atomic
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.stored import read_table
from boardlab.core.stats.model_selection import best_model


def run(params: Params) -> None:
    layout = Layout("tictactoe")
    model = best_model(layout, "accuracy")
    predictions = read_table(layout.predictions / f"{model}.parquet").query("split == 'test'")
    submission = predictions[["board", "verdict", "probability"]].rename(
        columns={"verdict": "x_wins"}
    )
    with atomic(layout.outputs / "submission.csv") as scratch:
        submission.to_csv(scratch, index=False, float_format="%.6f")
    note(f"tictactoe: submitted {len(submission)} verdicts from {model}")


if __name__ == "__main__":
    main(run)
