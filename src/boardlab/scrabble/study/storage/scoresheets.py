"""The scoresheet that a member is entering. It is kept as typed, slips and all."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.formats.gcg_writer import LONGEST_NICKNAME

MOST_TURNS = 200
Short = Annotated[str, Field(max_length=LONGEST_NICKNAME)]


class Line(BaseModel):
    move: Short
    rack: Short = ""
    challenge: Literal["", "withdrawn", "five-point", "ten-point"] = ""


class Scoresheet(BaseModel):
    version: Annotated[int, Field(ge=0, le=1 << 50)] = 0
    """It rises with each change, so a page that is out of date cannot undo later turns."""
    players: tuple[Short, Short] = ("", "")
    seat: Literal[0, 1] | None = 0
    """The member's place in `players`, if they played."""
    day: date | None = None
    lexicon: Short = ""
    lines: Annotated[list[Line], Field(max_length=MOST_TURNS)] = []


def get(database: Database, owner: int) -> Scoresheet | None:
    rows = database.rows("SELECT sheet FROM scrabble_scoresheets WHERE owner = ?", owner)
    return Scoresheet.model_validate_json(rows[0][0]) if rows else None


def put(database: Database, owner: int, sheet: Scoresheet) -> Scoresheet:
    with database.transaction():
        if (stored := get(database, owner)) and stored.version != sheet.version:
            raise Refused(409, "The scoresheet was changed in another tab. Reload this page.")
        sheet = sheet.model_copy(update={"version": sheet.version + 1})
        row = (owner, sheet.model_dump_json())
        database.write("REPLACE INTO scrabble_scoresheets VALUES (?, ?)", [row])
    return sheet


def remove(database: Database, owner: int) -> None:
    database.write("DELETE FROM scrabble_scoresheets WHERE owner = ?", [[owner]])
