"""A position that a user has set up on the Search page."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from boardlab.core.web.errors import Refused
from boardlab.go.formats import columns
from boardlab.go.rules import Position, without_liberties

Stones = Annotated[str, Field(pattern=r"^([a-s]{2}){0,361}$")]
PointOrNone = Annotated[str, Field(pattern=r"^([a-s]{2})?$")]


class SetUp(BaseModel):
    size: Annotated[int, Field(ge=2, le=19)]
    black: Stones
    white: Stones
    to_play: Literal["B", "W"]
    around: PointOrNone = ""
    """A point of the fight that is meant, where the board holds several."""

    def position(self) -> Position:
        try:
            position = columns.start(self.model_dump()).checked()
        except ValueError:
            raise Refused(400, "Those stones do not fit the board.") from None
        if any(without_liberties(position.stones(colour), position.empty) for colour in ("B", "W")):
            raise Refused(400, "Some of those stones have no liberties.")
        return position
