"""The grades that the training books give to problems which the miner's proofs also solve."""

from collections import defaultdict

import numpy as np
import pandas as pd

from boardlab.core.base.console import progress, table
from boardlab.core.base.layout import Layout
from boardlab.go import captures
from boardlab.go.formats import columns
from boardlab.go.reader.mining import tactics
from boardlab.go.reader.mining.findings import Question
from boardlab.go.rules import chains

SAMPLE = 2500


def kind_of(record) -> str | None:
    """Return the kind of a proof whose first moves are just the book's, if there is one."""
    start = record.start
    for stones in (*chains(start.black), *chains(start.white)):
        if captures.liberties(start, stones).bit_count() not in (2, 3):
            continue
        question = Question(None, start, record.to_play, stones, None)
        answers = tactics.prove(question, start)
        if answers and {line[0] for line in answers} == set(record.solutions()):
            kind = tactics.kind_of(question, answers)
            if stones.bit_count() > 1 or kind in ("Ladder", "Net"):
                return kind
    return None


if __name__ == "__main__":
    known = pd.read_parquet(Layout("go").clean / "problems.parquet")
    graded = known[(known.split == "train") & known["rank"].notna() & ~known.rank_is_estimate]
    ranks = defaultdict(list)
    for row in progress(graded.sample(SAMPLE, random_state=0).to_dict("records"), "proving"):
        if kind := kind_of(columns.problem(row)):
            ranks[kind].append(row["rank"])
    rows = [(kind, len(each), *np.percentile(each, [25, 50, 75])) for kind, each in ranks.items()]
    print(table(["kind", "problems", "25%", "median", "75%"], rows, 1))
