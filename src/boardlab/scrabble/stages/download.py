"""Gather the profile's sources, Kaggle's among them."""

from boardlab.core.base.stage import Params, main
from boardlab.core.io.sources import gather
from boardlab.scrabble.formats.kaggle_client import Competition


def run(params: Params) -> None:
    gather(params, "scrabble", lambda name: Competition(name, params["download"]).download())


if __name__ == "__main__":
    main(run)
