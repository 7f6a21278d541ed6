"""The card in a model's folder: its data, settings, versions, metrics and limits."""

from boardlab.core.base.files import read_json, write_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.io.model_folder import ModelFolder


def run(params: Params, game: str, model: str) -> None:
    layout = Layout(game)
    config = params[game]["models"][model]
    listed = (line.split("  ", 1) for line in layout.digests(model).read_text("utf-8").splitlines())
    card = {
        "format_version": FORMAT_VERSION,
        "model": f"{game}/{model}",
        "limits": GAMES[game].limits,
        "profile": ModelFolder.of_stage(game, model).profile,
        "data": read_json(layout.raw / "sources.json"),
        "config": config | {"split": params[game]["split"], "trainer": params["trainer"]},
        "training": read_json(layout.network(model) / "training.json"),
        "metrics": read_json(layout.metrics)[model],
        "sha256": {name: digest for digest, name in listed},
    }
    write_json(layout.card(model), card)


if __name__ == "__main__":
    main(run)
