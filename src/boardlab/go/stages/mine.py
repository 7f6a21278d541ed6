"""Find problems in a sample of the games, and grade them, for the index."""

import zlib
from collections.abc import Iterator
from typing import Any

import pandas as pd

from boardlab.core.base.console import note
from boardlab.core.base.errors import BadRecord
from boardlab.core.base.files import atomic_folder, read_json, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.base.threads import mapped
from boardlab.core.io.archives import members_and_faults
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.go.formats import columns, problems, record_files
from boardlab.go.reader import mining
from boardlab.go.reader.reader import Reader

LAYOUT = Layout("go")
TITLE = "From games, found and checked by the model"


def _games(count: int) -> list[record_files.Entry]:
    """Their ids are hashes, so the first are a random sample."""
    rows = read_table(LAYOUT.clean / "games.parquet").head(count).to_dict("records")
    return [record_files.Entry(f"game {row['id'][:8]}", columns.game(row), {}) for row in rows]


def _classics(count: int) -> list[record_files.Entry]:
    folder = LAYOUT.raw / "classics"
    found = members_and_faults(folder, record_files.SUFFIXES) if count and folder.exists() else ()
    files = [file for file in found if not isinstance(file, BadRecord)]
    files.sort(key=lambda file: zlib.crc32(file.data))
    entries = (entry for file in files[:count] for entry in record_files.read(file))
    return [
        entry._replace(name=entry.name.rpartition("/")[2])
        for entry in entries
        if not isinstance(entry, BadRecord)
    ]


def _rows(
    reader: Reader, entries: list[record_files.Entry], terms: str
) -> Iterator[dict[str, Any]]:
    entries = [each for each in entries if len(each.record.tree) <= mining.MOST_MOVES]
    found = mapped(lambda entry: mining.mine(reader, entry), entries, "mining games")
    for entry, moments in zip(entries, found, strict=True):
        for moment in moments:
            record, name = moment.record, f"{entry.name}, move {moment.move}"
            chapter = "Live" if moment.group & record.start.stones(record.to_play) else "Kill"
            row = problems.Problem(
                record, name, "mined", TITLE, chapter, moment.rank, True
            )._asdict()
            del row["record"]
            about = {"id": record.problem_id(), "source": "mined", "split": "mined"}
            more = {"terms": f"{terms}; {mining.CREDIT}", "group": columns.run(moment.group)}
            yield about | row | more | columns.problem_row(record)


def run(params: Params, model: str) -> None:
    wanted, sources = (
        params["go"]["models"][model].get("mine"),
        read_json(LAYOUT.raw / "sources.json"),
    )
    rows: list[dict[str, Any]] = []
    counts = {}
    if wanted:
        reader = Reader(ModelFolder.of_stage("go", model))
        for source, sample in (("games", _games), ("classics", _classics)):
            if entries := sample(wanted[source]):
                found = [
                    r | {"from": source} for r in _rows(reader, entries, sources[source]["terms"])
                ]
                rows, counts[source] = rows + found, {"games": len(entries), "problems": len(found)}
                note(f"go: found {len(found)} problems in {len(entries)} of data.go.{source}")
    with atomic_folder(LAYOUT.outputs / "mined" / model) as folder:
        write_json(folder / "counts.json", counts)
        if rows:
            table = pd.DataFrame(rows).drop_duplicates("id").astype({"rank": "Int8"})
            table.to_parquet(folder / "problems.parquet", index=False)


if __name__ == "__main__":
    main(run)
