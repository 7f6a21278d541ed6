"""Lists the digests of a calibrated model's files, for the later stages to depend on.

They cannot depend on the model's folder itself: it holds the card, which is made from their
metrics, and DVC allows no cycle.
"""

from pathlib import Path

from boardlab.core.base import imports
from boardlab.core.base.files import write_text
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.report import outdated


def run(params: Params, game: str, model: str) -> None:
    layout = Layout(game)
    outdated.remove(Path(), game, model)
    folder = layout.model(model)
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    used = [
        path
        for path in files
        if path.parts[0] != layout.curves(model).name
        and not any(part.startswith(".") for part in path.parts)
    ]
    write_text(layout.digests(model), imports.listing(used, folder))


if __name__ == "__main__":
    main(run)
