"""Turn the games and problems into one model's tensors."""

from boardlab.core.base import profiles
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, build, main
from boardlab.core.io import tensors
from boardlab.core.io.stored import read_table
from boardlab.go.encodings.protocols import Encoding


def run(params: Params, model: str) -> None:
    layout = Layout("go")
    games, problems = (
        read_table(layout.clean / f"{name}.parquet").to_dict("records")
        for name in ("games", "problems")
    )
    encoding: Encoding = build(params["go"]["models"][model]["encoding"])
    profile = profiles.of_input(layout.clean)
    tensors.save(layout.tensors(model), encoding.examples(games, problems), profile)


if __name__ == "__main__":
    main(run)
