"""A new index keeps the problems that members know, unless the new reader refutes them."""

from dataclasses import replace

from boardlab.go import carry_over
from boardlab.go.formats import columns
from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.index import PACKAGED, Index
from tests.go.boards import P, read


def test_old_problems_stay_unless_refuted_and_are_not_doubled():
    packaged = Index.load(PACKAGED)
    row = packaged.problems[0]

    def problem(name, answer):
        record = read(f"(;SZ[9]{P};B[{answer}]C[Correct])")
        return row | columns.problem_row(record) | {"id": name, "name": name}

    old = replace(packaged, problems=[row, problem("sound", "ba"), problem("unsound", "aa")])
    new = packaged.only([0, 1, 2])
    new.problems[0] = row | {"name": "mined again", "rank": row["rank"] + 1}
    new.problems[2] = new.problems[2] | {"title": row["title"], "name": "sound"}

    merged = carry_over.merged(new, old, Reader.find(model="packaged"))

    assert [each["id"] for each in merged.problems] == [new.problems[1]["id"], row["id"], "sound"]
    assert merged.problems[1] == row
    assert {len(block) for block in merged.blocks.values()} == {3}
