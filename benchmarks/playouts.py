"""How lines end when a player leaves the book and fights on against the reader.

The player opens with the likeliest move that the book does not record, and then plays the
network's first choice, up to --moves times. The referee also follows each book's own answer, where
it must never say that the solver has lost.
"""

import time

import click
import numpy as np
import pandas as pd

from boardlab.core.base.console import progress, table
from boardlab.core.base.layout import Layout
from boardlab.go.formats import columns
from boardlab.go.reader import playout
from boardlab.go.reader.fate import Referee
from boardlab.go.reader.reader import Reader
from boardlab.go.record import ROOT, Record
from boardlab.go.rules import Point, points


def play_out(reader: Reader, record: Record, most_moves: int) -> dict:
    fight = playout.fight_of(reader, record)
    recorded = {move.point for move in record.tree if move.parent == ROOT}
    played: list[Point | None] = []
    verdicts = []
    seconds = []
    fate = None
    while not fate and len(verdicts) < most_moves:
        view = fight.views(played)[-1]
        legal = {p for p in points(view.position.empty) if view.position.allows(view.mover, p)}
        played.append(fight.likeliest(view, sorted(legal if played else legal - recorded)))
        start = time.thread_time()
        verdict, fate = playout.respond(reader, playout.fight_of(reader, record), record, played)
        seconds.append(time.thread_time() - start)
        verdicts.append(verdict)
        played.append(verdict.reply)
    first = verdicts[0]
    agrees = fate.favours(record.to_play) == first.works if fate and first.sure else np.nan
    return {
        "the first verdict is sure": first.sure,
        "the line ends with a fate": bool(fate),
        "the player's moves until then": len(verdicts) if fate else np.nan,
        "the fate agrees with a sure first verdict": agrees,
        "seconds for a reply": np.mean(seconds),
    }


def follow_answer(reader: Reader, record: Record) -> dict:
    referee = Referee(playout.fight_of(reader, record), record)
    answer = [move.point for move in record.solution_lines()[0]]
    fates = [referee.fate(answer[:length]) for length in range(1, len(answer) + 1)]
    is_denied = any(fate and not fate.favours(record.to_play) for fate in fates)
    return {"the book's answer is called lost on the way": is_denied}


@click.command(help=__doc__)
@click.option("--problems", default=100, show_default=True)
@click.option("--moves", default=8, show_default=True)
@click.option("--split", type=click.Choice(["test", "validation"]), default="test")
def main(problems: int, moves: int, split: str) -> None:
    reader = Reader.find()
    rows = pd.read_parquet(Layout("go").clean / "problems.parquet")
    rows = rows[rows.split == split].sample(frac=1, random_state=0)
    records = map(columns.problem, rows.to_dict("records"))
    results = []
    for _ in progress(range(problems), "playing out"):
        record = next(r for r in records if r.solutions() and not reader.fight(r).refusal)
        results.append(play_out(reader, record, moves) | follow_answer(reader, record))
    found = pd.DataFrame(results).astype(float)
    summary = [(name, int(found[name].count()), float(found[name].mean())) for name in found]
    click.echo(table(("", "count", "mean"), summary, 2))


if __name__ == "__main__":
    main()
