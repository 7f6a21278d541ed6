"""Our leave values against another table, in paired games of static equity.

The two games of a pair draw from one order of the tiles, with the seats changed. A tie is half a
win, and the interval resamples pairs. Run it in a workspace that has run `scrabble-leaves`.
"""

from pathlib import Path

import click
import numba
import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import table
from boardlab.core.base.layout import Layout
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.engine.best import best_of_parts
from boardlab.scrabble.engine.lexicon import Lexicon
from boardlab.scrabble.engine.position import HIDDEN, VALUES, divide, in_part, place, survey
from boardlab.scrabble.engine.search import Workspace, workspace
from boardlab.scrabble.formats.lists import Lists

PAIRS_A_TASK = 250


@numba.njit(nogil=True)
def play(words: Lexicon, first: Array, second: Array, order: Array, work: Workspace) -> int:
    """Return the first player's final spread. Each seat draws from its own end of the bag."""
    np.random.seed(order[0] + 27 * order[1] + 729 * order[2])  # noqa: NPY002 (numba's own)
    survey(words.edges, np.zeros(rules.SIZE**2, np.uint8), work.lines)
    bag = list(order)
    racks = np.zeros((2, 27), np.int64)
    for side in range(2):
        for _ in range(rules.RACK_SIZE):
            racks[side, bag.pop(-side)] += 1
    spread = side = scoreless = 0
    while racks[0].sum() and racks[1].sum() and scoreless < 6:
        other = HIDDEN if bag else (racks[1 - side] * VALUES[:27]).sum()
        values = second if side else first
        parts = work.parts[: divide(values, racks[side], other, work.strides, work.parts)]
        can_play = best_of_parts(words, work.lines, parts, work.moves)
        equity = work.moves[0].equity
        exchanged = 0
        for part in range(1, len(parts) if len(bag) >= rules.RACK_SIZE else 0):
            if parts[part].worth > equity:
                equity = parts[part].worth
                exchanged = part
        chosen = exchanged
        scoreless = scoreless + 1
        if can_play and not exchanged:
            chosen = work.moves[0].part + 0
            scoreless = 0
            spread += work.moves[0].points * (1 - 2 * side)
            place(words.edges, work.lines, work.moves[0])
        used = np.array([in_part(racks[side], work.strides, chosen, tile) for tile in range(27)])
        racks[side] -= used
        for _ in range(min(used.sum(), len(bag))):
            racks[side, bag.pop(-side)] += 1
        for tile in np.repeat(np.arange(27), used * (exchanged > 0)):
            bag.insert(np.random.randint(len(bag) + 1), tile)  # noqa: NPY002
        side = 1 - side
    left = ((racks[1] - racks[0]) * VALUES[:27]).sum()
    return spread + left * (1 if scoreless == 6 else 2)


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, path_type=Path))
@click.option("--pairs", default=20_000, show_default=True)
@click.option("--lexicon", "name", default="NWL23", show_default=True)
def main(other: Path, pairs: int, name: str) -> None:
    lists = Lists.of_run(Layout("scrabble"))
    words = lexicon.load(lists.to_propose(name))
    ours = leaves.read_path(lists.leaves)
    theirs = leaves.read_path(other)
    tiles = np.repeat(np.arange(27), rules.COUNTS)
    orders = np.random.default_rng(0).permuted(np.tile(tiles, (pairs, 1)), axis=1)

    def spreads_of(some: Array) -> list[tuple[int, int]]:
        work = workspace()
        return [
            (play(words, ours, theirs, order, work), -play(words, theirs, ours, order, work))
            for order in some
        ]

    tasks = np.split(orders, range(PAIRS_A_TASK, pairs, PAIRS_A_TASK))
    spreads = np.concatenate(mapped(spreads_of, tasks, "playing", cores())).ravel()
    pair_of = np.arange(len(spreads)) // 2
    rows = [
        (figure, each.mean(), *interval95(resampled_means(each, pair_of)).values())
        for figure, each in (("wins", (np.sign(spreads) + 1) / 2), ("spread", spreads * 1.0))
    ]
    click.echo(table((f"of {len(spreads)} games", "mean", "low", "high"), rows, decimals=4))


if __name__ == "__main__":
    main()
