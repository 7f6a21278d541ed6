"""Learn the value of each leave by self-play, with the strict North American word list."""

from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.lexicons import Family
from boardlab.scrabble.selfplay import leave_values


def run(params: Params) -> None:
    layout = Layout("scrabble")
    words = Lists.of_run(layout).strict[Family.AMERICAN]
    values = leave_values.learn(lexicon.load(words), **params["scrabble"]["leaves"])
    with atomic_folder(layout.data / "leaves") as folder:
        leaves.write(folder / "values.npy", values)


if __name__ == "__main__":
    main(run)
