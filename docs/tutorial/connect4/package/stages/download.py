"""Gather the profile's sources."""

from boardlab.core.base.stage import Params, main
from boardlab.core.io.sources import gather


def run(params: Params) -> None:
    gather(params, "connect4")


if __name__ == "__main__":
    main(run)
