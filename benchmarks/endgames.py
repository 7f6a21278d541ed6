"""How many real endgames the solver proves, at its default budget, with the strict Collins list.

The turns are those of the test games that have an empty bag and a known rack. With --magpie, that
program searches some of them to the end, and those that it finishes in time are compared.
"""

import time
from pathlib import Path

import click
import magpie
import pandas as pd

from boardlab.core.base.console import progress, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import Layout
from boardlab.scrabble import rules
from boardlab.scrabble.analysis.endgame.solver import Solver
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.engine import leaves, lexicon
from boardlab.scrabble.formats.lists import Lists

SECONDS = 2


def solve(solver: Solver, board: bytes, rack: str) -> dict:
    start = time.thread_time()
    try:
        ending = solver.solve(board, rack)
    except BoardlabError:  # The game is over, or its tiles are not those of one set.
        return {}
    return {"spread": ending.spread, "exact": ending.exact, "seconds": time.thread_time() - start}


def theirs(program: magpie.Magpie, turns: pd.DataFrame, limit: float) -> list[int | None]:
    asked = progress(list(turns.itertuples()), "asking MAGPIE")
    return [program.ending(Position(turn.board, turn.rack, 0), limit)[1] for turn in asked]


@click.command(help=__doc__)
@click.option("--magpie", "files", type=magpie.FILE, nargs=2, help="It, and its winpct.csv.")
@click.option("--magpie-turns", default=400, show_default=True)
@click.option("--magpie-seconds", default=2.0, show_default=True, help="For each turn.")
def main(files: tuple[Path, Path] | None, magpie_turns: int, magpie_seconds: float) -> None:
    lists = Lists.of_run(layout := Layout("scrabble"))
    words = lists.to_propose("CSW21")
    solver = Solver(lexicon.load(words), leaves.read_path(lists.leaves))
    turns = pd.read_parquet(layout.clean / "turns.parquet").query(
        "split == 'test' and bag == 0 and is_choice"
    )
    turns = turns.assign(first=~turns.game_id.duplicated(), left=turns.board.map(rules.tiles_left))
    turns = turns[turns.rack_known]
    solve(solver, turns.board.iloc[0], turns.rack.iloc[0])  # It may have to be compiled.
    solved = [solve(solver, t.board, t.rack) for t in progress(list(turns.itertuples()), "solving")]
    turns = turns.join(pd.DataFrame(solved, turns.index)).dropna(subset="seconds")
    turns["in_time"] = turns.exact.astype(bool) & (turns.seconds <= SECONDS)
    groups = {
        "all": turns,
        "a game's first": turns[turns["first"]],
        "12 to 14 tiles": turns[turns.left >= 12],
    }
    rows = [
        (name, len(part), float(part.in_time.mean()), *part.seconds.quantile([0.5, 1]))
        for name, part in groups.items()
    ]
    click.echo(table(("turns", "count", f"proven in {SECONDS} s", "median s", "most s"), rows))
    if files:
        drawn = turns[turns.in_time].sample(frac=1, random_state=0)[:magpie_turns]
        with magpie.prepared(*files, words, lists.leaves) as program:
            both = drawn.assign(theirs=theirs(program, drawn, magpie_seconds)).dropna(
                subset="theirs"
            )
        click.echo(
            f"MAGPIE finished {len(both)} of {len(drawn)}, {(both.left >= 8).sum()} of them with 8 "
            f"or more tiles left, and agrees on {(both.theirs == both.spread).sum()}."
        )
        for turn in both[both.theirs != both.spread].itertuples():
            click.echo(
                f"game {turn.game_id}, turn {turn.turn_number}: {turn.spread} and {turn.theirs}"
            )


if __name__ == "__main__":
    main()
