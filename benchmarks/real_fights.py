"""How often the reader refuses a fight, and whether it says so where there is none.

A fight is a position from a game in which GNU Go's owl reader gives some group of four stones or
more outright to whoever plays first. The reader gets the whole board, once with no hint and once
with that group pointed out. There is taken to be no fight after a game's eighth move, nor at its
end if both sides passed and GNU Go sees none.
"""

import random
from functools import partial
from pathlib import Path

import click
import diskcache
import go_games
import pandas as pd
import shares
from gnugo import GnuGo, gnugo_option
from go_problems import split_option
from katago_misses import FEWEST_STONES
from missed_moves import once

from boardlab.core.base.console import progress
from boardlab.core.base.layout import Layout
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.formats import columns
from boardlab.go.reader import assessment, locating
from boardlab.go.reader.reader import Reader
from boardlab.go.record import Record
from boardlab.go.rules import Point, bit, grow, largest_chain, other, points

FIRST_FIGHT = 60
OPENING = 8
MOST_LIBERTIES = 8
"""GNU Go is not asked about a group with more, which is seldom in danger and slow to read."""


def critical_groups(judge: GnuGo, record: Record) -> list[int]:
    start = record.start
    return [
        group
        for group in locating.groups_in(start, Window.around(0, start.size))
        if group.bit_count() >= FEWEST_STONES
        and (grow(group) & start.empty).bit_count() <= MOST_LIBERTIES
        and judge.is_critical(start, next(points(largest_chain(group))))
    ]


def works(judge: GnuGo, record: Record, move: Point, group: int) -> bool:
    """Say whether a move settles a group outright, in the mover's favour."""
    played = record.start.play(record.to_play, move)
    stone = next(points(largest_chain(group)))
    if group & record.start.stones(record.to_play):
        return judge.attack(played, stone) == "fails"
    return bool(played.empty & bit(stone)) or judge.defend(played, stone) == "fails"


@click.command(help=__doc__)
@go_games.source_option
@split_option
@click.option("--games", "count", default=40, show_default=True)
@click.option("--positions", default=6, show_default=True, help="To draw from each game.")
@click.option("--problems", default=0, help="Also count the refusals among this many problems.")
@click.option("--visits", default=64, show_default=True)
@click.option("--model", default="packaged", show_default=True, help="A name, or a folder.")
@click.option("--cache", type=Path, help="A folder in which to keep GNU Go's lists.")
@gnugo_option
def main(
    source: Path | None,
    split: str,
    count: int,
    positions: int,
    problems: int,
    visits: int,
    model: str,
    cache: Path | None,
    gnugo: str,
) -> None:
    reader = Reader.find(model=model)
    kept = diskcache.Cache(cache)
    known = pd.read_parquet(Layout("go").clean / "problems.parquet")
    drawn = known[known.split == split].sample(frac=1, random_state=0)[:problems]
    rows = [
        {"a problem is refused": bool(reader.fight(columns.problem(row)).refusal)}
        for row in progress(drawn.to_dict("records"), "looking at problems")
    ]

    def fights_in(record: Record) -> list[int]:
        return once(kept, f"fights {record}", partial(critical_groups, judge, record))

    def read(record: Record, groups: list[int]) -> dict[str, bool]:
        fight = reader.fight(record)
        group = max(groups, key=int.bit_count)
        named = assessment.group_at(record.start, next(points(largest_chain(group))))
        for_group = assessment.fight_for(reader, record, named)
        pointed = assessment.best_play(reader, for_group, named, visits).solution
        row = {
            "a fight is refused": bool(fight.refusal),
            "the window holds one of GNU Go's groups": any(
                not largest_chain(each) & ~fight.evaluate.window.area for each in groups
            ),
            "a group that is pointed out is called settled": not pointed.move,
        }
        if pointed.move:
            row["the move for that group works"] = works(judge, record, pointed.move, group)
        return row

    with GnuGo(gnugo) as judge:
        for game in progress(go_games.held_out(source, split, count), "reading games"):
            turns = [Record(after, other(move.colour)) for _, move, after in game.replay()]
            later = turns[FIRST_FIGHT:]
            for record in random.Random(0).sample(later, min(positions, len(later))):
                rows += [read(record, groups)] if (groups := fights_in(record)) else []
            if len(turns) >= OPENING:
                rows.append(
                    {"an opening is refused": bool(reader.fight(turns[OPENING - 1]).refusal)}
                )
            if not any(move.point for move in game.tree[-2:]) and not fights_in(turns[-1]):
                rows.append({"a finished game is refused": bool(reader.fight(turns[-1]).refusal)})
    click.echo(shares.as_table({name: v.dropna() for name, v in pd.DataFrame(rows).items()}))


if __name__ == "__main__":
    main()
