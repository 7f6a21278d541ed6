"""What Play and the set-up board ask of a worker. As in `tasks.py`, each imports when it runs."""

from boardlab.core.web.processes import Workers
from boardlab.scrabble.study.results import board_text
from boardlab.scrabble.study.sitting import Sitting, Step
from boardlab.scrabble.study.storage.players import WordChoice


class Thinkers:
    """The engine has a process to itself, so its searches delay no other level."""

    def __init__(self) -> None:
        self.quick = Workers(niceness=2)
        self._simulating = Workers(niceness=4)

    def of_level(self, points: int | None) -> Workers:
        return self._simulating if points is None else self.quick


def prepare(choice: WordChoice, named: str, points: int | None) -> None:
    from boardlab.scrabble.study.background import opponent

    opponent.prepare(choice, named, points)


def unlisted(choice: WordChoice, named: str, words: list[str]) -> list[str]:
    from boardlab.scrabble.study.background import opponent

    return opponent.unlisted(choice, named, words)


def reply(choice: WordChoice, sitting: Sitting) -> list[Step]:
    from boardlab.scrabble.study.background import opponent

    return opponent.reply(choice, sitting)


def set_up(text: str) -> dict[str, object]:
    """Return the fields of a position in CGP, or raise the reason why it is impossible."""
    from boardlab.scrabble.formats import cgp

    position = cgp.parse("This position", text)
    return position._asdict() | {"board": board_text(position.board)}
