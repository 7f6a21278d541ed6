"""The account that `clean` gives of every record."""

import csv
from collections import Counter
from pathlib import Path

from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BadRecord

KEPT = "kept"


class RecordCounts:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._details: list[str] = []

    def count(self, source: str, outcome: str = KEPT, records: int = 1) -> None:
        if records:
            self._counts[source, outcome] += records

    def drop(self, source: str, error: BadRecord) -> None:
        self.count(source, f"dropped: {error.reason}")
        self._details.append(f"{source}: {error}\n")

    def close(self, folder: Path) -> None:
        """Show the counts, and write them to `ledger.csv` and each drop to `dropped.txt`."""
        header = ("source", "outcome", "records")
        order = sorted(self._counts, key=lambda k: (k[0], k[1] != KEPT, -self._counts[k], k[1]))
        rows = [(*key, self._counts[key]) for key in order]
        note(table(header, rows))
        with (folder / "ledger.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header, *rows])
        (folder / "dropped.txt").write_text("".join(self._details), "utf-8", newline="\n")
