"""A card for each of a game's models: its data, settings, versions, metrics and limits."""

from pathlib import Path

from boardlab.core.base.files import atomic_folder, read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.io.model_folder import ModelFolder

LIMITS = {
    "tictactoe": "It has seen only finished games with x first, and judges only whether x won.",
    "go": "It reads local fights on boards up to 19x19. Only the reader searches, and it proves "
    "only small enclosed groups. The chances of two problems being of one kind hold within a book.",
    "scrabble": "English Scrabble on the standard board only. Without the game's own word list, "
    "validity is approximate. It reflects the few players that it was trained on.",
}


def run(params: Params, game: str) -> None:
    layout = Layout(game)
    metrics = read_json(layout.metrics)
    with atomic_folder(Path("models/cards", game)) as folder:
        for model, config in params[game]["models"].items():
            card = {
                "format_version": FORMAT_VERSION,
                "model": f"{game}/{model}",
                "limits": LIMITS[game],
                "profile": ModelFolder.of_stage(game, model).profile,
                "data": read_json(layout.raw / "sources.json"),
                "config": config | {"split": params[game]["split"], "trainer": params["trainer"]},
                "training": read_json(layout.network(model) / "training.json"),
                "metrics": metrics[model],
            }
            write_json(folder / f"{model}.json", card)


if __name__ == "__main__":
    main(run)
