"""Writes each model's headline figure as a small file of DVC metrics.

DVC shows a row for each file and a column for each key. So `metrics/<game>.json` itself would be
hundreds of columns wide, whereas these files all have the same four keys.
"""

import sys

from boardlab.core.base.files import atomic_folder, read_json, write_json
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import Layout


def write(layout: Layout) -> None:
    metrics = read_json(layout.metrics)
    measure = GAMES[layout.game].headline
    with atomic_folder(layout.headlines) as folder:
        for model, figures in metrics.items():
            if isinstance(figures, dict) and measure in figures:
                headline = {
                    "data": metrics["data"],
                    "measure": measure.replace("_at_", "@"),
                    "validation": figures["validation"].get(measure),
                    "test": figures[measure],
                }
                write_json(folder / f"{model}.json", headline, decimals=4)


if __name__ == "__main__":
    write(Layout(sys.argv[1]))
