"""Tables for people: in a workbook each cell has a type, so no text is taken for a formula."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic
from boardlab.core.io.tables import SPREADSHEET_ROWS


def write(path: Path, sheets: Mapping[str, Sequence[Sequence[Any]]]) -> None:
    """Each sheet's first row is its header. None and "" are empty cells."""
    for name, rows in sheets.items():
        if len(rows) > SPREADSHEET_ROWS:
            raise BoardlabError(
                f"{path}: {name} has over {SPREADSHEET_ROWS:,} rows, a sheet's most"
            )
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"constant_memory": True}) as book:
        as_text = book.add_format({"num_format": "@"})  # It stays text when it is edited, too.
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(rows[0]) - 1, 14)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str | None):
                        sheet.write_number(number, column, cell)
                    elif cell:
                        sheet.write_string(number, column, cell, as_text)
    with atomic(path) as scratch:
        scratch.write_bytes(packed.getvalue())
