"""Write and validate `submission.csv` from the model that validates best. Nothing is uploaded."""

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.stored import read_table
from boardlab.core.stats.model_selection import best_model
from boardlab.scrabble.evaluation.measures import ASKED_TURN
from boardlab.scrabble.formats.submission import validate


def run(params: Params) -> None:
    layout = Layout("scrabble")
    model = best_model(layout, "rmse", min)
    rows = read_table(layout.predictions / f"{model}.parquet")
    games = read_table(layout.clean / "asked.parquet").game_id.tolist()
    is_rehearsal = not games
    answers = rows[
        (rows.split == "test") & (rows.turn_number == ASKED_TURN)
        if is_rehearsal
        else rows.split == "asked"
    ]
    games = games or answers.game_id.tolist()
    if not games:
        raise BoardlabError("no test game reaches turn 20, so there is nothing to submit")
    points = answers.set_index("game_id").expected.reindex(sorted(games)).rename("points")
    if unanswered := int(points.isna().sum()):
        note(
            f"notice: {unanswered} asked games could not be replayed; they get the mean prediction"
        )
    with atomic(layout.outputs / "submission.csv") as scratch:
        points.fillna(points.mean()).to_csv(scratch, float_format="%.4f")
        validate(scratch, games)
    about = {
        "model": model,
        "data": read_json(layout.metrics)["data"],
        "games": len(games),
        "rehearsal": is_rehearsal,
    }
    write_json(layout.outputs / "submission.json", about)
    kind = "held-out games, as a rehearsal" if is_rehearsal else "games"
    note(f"scrabble: wrote turn 20 of {len(games)} {kind}, from {model}")


if __name__ == "__main__":
    main(run)
