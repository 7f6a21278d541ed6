"""Find problems in a sample of the games, and grade them, for the index."""

import zlib
from collections.abc import Iterator
from typing import Any

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord
from boardlab.core.base.files import atomic_folder, read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.processes import mapped
from boardlab.core.base.stage import Params, main
from boardlab.core.io.archives import members_and_faults
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.go import tasks
from boardlab.go.formats import columns, problems, record_files
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader

LAYOUT = Layout("go")
LIFE_AND_DEATH = "Life and death from games"
TACTICS = "Tactics from games"


def _games(count: int) -> list[record_files.Entry]:
    """Their ids are hashes, so the first are a random sample."""
    rows = read_table(LAYOUT.clean / "games.parquet").head(count).to_dict("records")
    return [record_files.Entry(f"game {row['id'][:8]}", columns.game(row), {}) for row in rows]


def _classics(count: int) -> list[record_files.Entry]:
    """Their files are named after the players, so each goes by its checksum instead."""
    folder = LAYOUT.raw / "classics"
    found = members_and_faults(folder, record_files.SUFFIXES) if count and folder.exists() else ()
    files = {zlib.crc32(file.data): file for file in found if not isinstance(file, BadRecord)}
    return [
        entry._replace(name=f"professional game {checksum:08x}")
        for checksum in sorted(files)[:count]
        for entry in record_files.read(files[checksum])
        if not isinstance(entry, BadRecord)
    ]


def _row(moment: moments.Moment, game: str, terms: str) -> dict[str, Any]:
    record = moment.record
    name = f"{game}, move {moment.move}"
    title = LIFE_AND_DEATH if moment.kind in tasks.LIFE_AND_DEATH else TACTICS
    row = problems.Problem(record, name, "mined", title, moment.kind, moment.rank, True)._asdict()
    del row["record"]
    about = {"id": record.problem_id(), "source": "mined", "split": "mined"}
    more = {"terms": f"{terms}; {moments.CREDIT}", "group": columns.run(moment.group)}
    return about | row | more | columns.problem_row(record)


def _rows(
    reader: Reader, entries: list[record_files.Entry], terms: str
) -> Iterator[dict[str, Any]]:
    entries = [each for each in entries if len(each.record.tree) <= moments.MOST_MOVES]
    found = mapped(lambda entry: moments.mine(reader, entry), entries, "mining games", worth=50)
    for entry, of_game in zip(entries, found, strict=True):
        for moment in of_game:
            yield _row(moment, entry.name, terms)


def run(params: Params, model: str) -> None:
    wanted = params["go"]["models"][model].get("mine")
    sources = read_json(LAYOUT.raw / "sources.json")
    rows: list[dict[str, Any]] = []
    counts = {}
    if wanted:
        reader = Reader(ModelFolder.of_stage("go", model))
        for source, sample in (("games", _games), ("classics", _classics)):
            if entries := sample(wanted[source]):
                found = [
                    r | {"from": source} for r in _rows(reader, entries, sources[source]["terms"])
                ]
                rows = rows + found
                counts[source] = {"games": len(entries), "problems": len(found)}
                note(f"go: found {len(found)} problems in {len(entries)} of data.go.{source}")
    with atomic_folder(LAYOUT.outputs / "mined" / model) as folder:
        write_json(folder / "counts.json", counts)
        if rows:
            table = pd.DataFrame(rows).drop_duplicates("id").astype({"rank": "Int8"})
            table.to_parquet(folder / "problems.parquet", index=False)


if __name__ == "__main__":
    main(run)
