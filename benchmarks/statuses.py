"""Whether the reader says rightly that a group lives or dies, or that there is a ko or a seki.

It has three judges. GNU Go's owl reader reads the group after the reader's answer, where that
answer is the book's. Some chapters of the books say how their problems end. And Go Game Guru's
comments say how their lines end, and which first moves fail by making only a ko. The reader was not
trained on that collection, which is divided between validation and test by its problems' ids.
"""

import re
from collections.abc import Iterator

import click
import pandas as pd
import shares
from gnugo import GnuGo, gnugo_option
from go_problems import split_option

from boardlab.core.base.console import progress
from boardlab.core.base.layout import Layout
from boardlab.go.formats import columns
from boardlab.go.reader import assessment, playout
from boardlab.go.reader.reader import Reader
from boardlab.go.reader.status import Status
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import Point, bit, points

CHAPTERS = {
    "validation": ("2", {"Make life": "won", "Break eye": "won", "Ko": "ko", "Seki": "seki"}),
    "test": ("57", {"Life": "won", "Death": "won", "Ko": "ko"}),
}
"""A book of each split, and how its chapters end for the solver."""
COMMENTS = {
    "ko": r"(?:Correct[.,] )?[Ii]t's a (?:direct |one step )?ko\b",
    "seki": r"(?:Correct\. )?(?:It's a seki|(?:Black|White)(?: lives|'s alive) in seki)",
    "won": r"Correct\. (?:Black(?: lives|'s alive)|White(?: dies|'s dead))\.",
    "lost": r"(?:Black(?: dies|'s dead)|White(?: lives|'s alive))\.",
}
"""How a comment begins if it says what a line ends in. Black is the solver in all of them."""
Results = Iterator[tuple[str, bool]]


def ends_in(status: Status | None, record: Record) -> str | None:
    if status is None or status.outcome in ("ko", "seki"):
        return status and status.outcome
    return "won" if status.worth(record.to_play) > 0 else "lost"


def owl_worth(judge: GnuGo, record: Record, move: Point, status: Status) -> int:
    """Return what GNU Go makes of a move for the solver: 1, 0 for a ko, or -1."""
    played = record.start.play(record.to_play, move)
    stone = next(points(status.group.stones))
    if played.empty & bit(stone):
        return 1
    resist = judge.attack if status.group.colour == record.to_play else judge.defend
    return {"fails": 1, "ko": 0, "succeeds": -1}[resist(played, stone)]


def answer(reader: Reader, judge: GnuGo, record: Record, ending: str, visits: int) -> Results:
    solution, status = assessment.best_play(reader, reader.fight(record), visits=visits)
    if solution.move not in record.solutions():
        return
    yield "a right answer has a status", status is not None
    yield f"the chapter says {ending}, and so does the reader", ends_in(status, record) == ending
    if status:
        trust = "proved" if status.is_proved else "sure" if status.is_sure else "unsure"
        agrees = owl_worth(judge, record, solution.move, status) == status.worth(record.to_play)
        kind = "ko or seki" if status.outcome in ("ko", "seki") else "life or death"
        yield f"GNU Go agrees with a {kind} that is {trust}", agrees


def commented_lines(record: Record) -> Iterator[tuple[list[Move], str]]:
    """Yield each line whose last comment says how it ends, with that ending."""
    lines: dict[int, list[Move]] = {ROOT: []}
    for index, move in enumerate(record.tree):
        lines[index] = [*lines[move.parent], move]
        takes_turns = all(m.colour == "BW"[at % 2] for at, m in enumerate(lines[index]))
        for ending, pattern in COMMENTS.items():
            if takes_turns and re.match(pattern, move.comment):
                yield lines[index], ending


def comments(reader: Reader, record: Record) -> Results:
    lines = list(commented_lines(record))
    fight = playout.fight_of(reader, record)
    for ending, line in {ending: line for line, ending in lines}.items():
        status, _ = playout.ending(fight, record, [move.point for move in line])
        yield f"a comment says {ending}, and so does the reader", ends_in(status, record) == ending
    only_kos = [line[0] for line, ending in lines if ending == "ko" and not line[0].right]
    if not only_kos or any(line[-1].right and ending == "ko" for line, ending in lines):
        return
    wrong, _ = playout.respond(reader, fight, record, [only_kos[0].point])
    yield "a move that only makes a ko fails", not wrong.works
    yield (
        "it surely fails, and the ko is the reason",
        wrong.sure and wrong.is_ko and not wrong.works,
    )
    right, _ = playout.respond(reader, fight, record, record.solutions()[:1])
    yield "the right move is failed for a ko", right.sure and right.is_ko and not right.works


@click.command(help=__doc__)
@split_option
@click.option("--problems", default=40, show_default=True, help="To draw from each chapter.")
@click.option("--commented", default=100, show_default=True, help="To draw from Go Game Guru.")
@click.option("--visits", default=400, show_default=True)
@click.option("--model", default="packaged", show_default=True, help="A name, or a folder.")
@gnugo_option
def main(split: str, problems: int, commented: int, visits: int, model: str, gnugo: str) -> None:
    reader = Reader.find(model=model)
    known = pd.read_parquet(Layout("go").clean / "problems.parquet").sample(frac=1, random_state=0)
    book, endings = CHAPTERS[split]
    known["ending"] = known.chapter.str.split(" / ").str[-1].map(endings)
    drawn = known[(known.book == book) & (known.split == split) & known.ending.notna()]
    is_test = known.id.map(lambda name: int(name, 16) % 2 == 1)
    guru = known[(known.source == "gogameguru") & (is_test == (split == "test"))]
    records = map(columns.problem, guru[guru.to_play == "B"].to_dict("records"))
    results = []
    with GnuGo(gnugo) as judge:
        for row in progress(drawn.groupby("chapter").head(problems).to_dict("records"), "solving"):
            results += answer(reader, judge, columns.problem(row), row["ending"], visits)
    telling = [record for record in records if any(commented_lines(record))]
    for record in progress(telling[:commented], "following comments"):
        results += comments(reader, record)
    by_name = pd.DataFrame(results, columns=["name", "result"]).groupby("name").result
    click.echo(shares.as_table(by_name.agg(list).to_dict()))


if __name__ == "__main__":
    main()
