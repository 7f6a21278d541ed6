"""Remake the demo's life-and-death problems and the sample problem. About 5 minutes."""

import random
from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from boardlab.go.demo.generator import KINDS, Generated, enclosure, problems
from boardlab.go.demo.solver import Solver
from boardlab.go.formats import sgf
from boardlab.go.record import Record
from boardlab.go.rules import Position


def generate(per_kind: int, rng: random.Random) -> list[Generated]:
    """Problems of every kind. An enclosure is used once, for two kinds, and a core twice."""
    kept: dict[str, Generated] = {}
    counts: Counter[str] = Counter()
    seen = set()
    with tqdm(total=per_kind * len(KINDS)) as bar:
        while len(kept) < per_kind * len(KINDS):
            if not (grown := enclosure(rng)):
                continue
            walls, region = grown
            shape = Record(Position(walls.size, region, walls.white), "B").problem_id()
            if shape in seen:
                continue
            seen.add(shape)
            found = [p for p in problems(Solver(walls, region), rng) if counts[p.core] < 2]
            for problem in sorted(found, key=lambda p: counts[p.kind])[:2]:
                name = problem.record.problem_id()
                if counts[problem.kind] < per_kind and name not in kept:
                    kept[name] = problem
                    counts.update([problem.kind, problem.core])
                    bar.update()
    return sorted(kept.values(), key=lambda problem: (KINDS.index(problem.kind), -problem.kyu))


@click.command(help=__doc__)
@click.option("--per-kind", default=60, show_default=True)
@click.option("--out", default="src/boardlab/go/demo", type=Path, show_default=True)
def main(per_kind: int, out: Path) -> None:
    found = generate(per_kind + 1, random.Random(0))
    texts = [sgf.write(p.record, GN=p.kind, BR=f"{p.kyu}k?", GC="synthetic") for p in found]
    spare = range(per_kind // 2, len(texts), per_kind + 1)
    (out / "problems.sgf").write_text("".join(t for i, t in enumerate(texts) if i not in spare))
    (out / "sample.sgf").write_text(texts[spare[3]])


if __name__ == "__main__":
    main()
