"""Whole games that the reader was not trained on, for the benchmarks that read them."""

import zlib
from pathlib import Path

import click

from boardlab.core.base.layout import Layout
from boardlab.core.io.stored import read_table
from boardlab.go.formats import columns, record_files
from boardlab.go.record import Record

source_option = click.option(
    "--source",
    type=click.Path(exists=True, path_type=Path),
    help="SGF files, such as data/go/raw/classics. Default: the cleaned 9x9 games.",
)


def held_out(source: Path | None, split: str, count: int) -> list[Record]:
    """Return the first games of a split, in an order that is as good as random.

    The games of a `source` are divided between validation and test by their checksums.
    """
    if source is None:
        games = read_table(Layout("go").clean / "games.parquet")
        rows = games[games.split == split].head(count).to_dict("records")
    else:
        read = record_files.read_paths([source], lambda entry: columns.game_row(entry.record))
        known = {zlib.crc32(row["moves"].encode()): row for row in read if row["moves"]}
        rows = [known[each] for each in sorted(known) if each % 2 == (split == "test")][:count]
    return list(map(columns.game, rows))
