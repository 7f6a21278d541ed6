"""boardlab's Python interface: all that later releases promise to keep. See docs/api.md.

Each class loads a trained model, by its name in a workspace or by its folder.
Bad input raises `BoardlabError`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from boardlab.core.base.errors import BoardlabError

__all__ = ["BoardlabError", "Go", "Judgement", "Neighbour", "Scrabble", "TicTacToe", "TurnForecast"]

_Path = Path | str
_View = Literal["blend", "shape", "technique"]


@dataclass(frozen=True)
class Judgement:
    """`status` is `finished`, or else `unfinished` or `impossible`, with no verdict."""

    board: str
    x_wins: bool | None
    probability: float | None
    status: str


class TicTacToe:
    def __init__(self, workspace: _Path = ".", *, model: str = "best") -> None:
        from boardlab.tictactoe.judge import Judge

        self._judge = Judge(workspace, model)

    def judge(self, board: str) -> Judgement:
        """A board is nine of `x`, `o` and `b`, row by row."""
        (verdict,) = self._judge.judge([board])
        return Judgement(verdict.board, verdict.x_wins, verdict.probability, verdict.status)


@dataclass(frozen=True)
class Neighbour:
    """`similarity` is a cosine, and `chance` that of the two problems being of one kind."""

    id: str
    similarity: float
    chance: float


class Go:
    """By default the model is the one that made the index. `embed` needs no index."""

    def __init__(self, workspace: _Path = ".", *, model: str | None = None) -> None:
        from boardlab.go.similarity.library import Library

        self._library = Library(workspace, model)

    def embed(self, path: _Path, *, by: _View = "blend") -> NDArray[np.float32]:
        """A unit vector for each problem of an SGF file, folder or archive."""
        from boardlab.go.formats import sgf
        from boardlab.go.similarity.queries import require_stones

        entries = sgf.read_path(Path(path))
        return self._library.embed([require_stones(e.name, e.record) for e in entries], by)

    def similar(
        self, path: _Path, *, move: int | None = None, top: int = 5, by: _View = "blend"
    ) -> list[Neighbour]:
        """The indexed problems nearest to an SGF file's first problem, or to the fight at a
        game's `move`. A `top` of 0 lists all.
        """
        from boardlab.go.formats import sgf
        from boardlab.go.similarity.queries import problem_in

        if top < 0:
            raise BoardlabError(f"top is {top}, but it counts problems")
        matches = self._library.similar(problem_in(sgf.read_path(Path(path)), move), top, by)
        return [Neighbour(match.id, match.similarity, match.chance) for match in matches]


@dataclass(frozen=True)
class TurnForecast:
    """`low` to `high` holds the points scored on about 80% of turns.

    Those and `bingo_chance` are None under a model that gives only the expected points.
    """

    game: str
    turn_number: int
    nickname: str
    points: int
    expected: float
    low: int | None
    high: int | None
    bingo_chance: float | None


class Scrabble:
    def __init__(
        self, workspace: _Path = ".", *, words: _Path | None = None, model: str = "best"
    ) -> None:
        self._workspace, self._words = Path(workspace), Path(words) if words else None
        self._model = model

    def predict(self, path: _Path) -> Sequence[TurnForecast]:
        """A forecast for each turn with a known rack, in a GCG file, folder or archive."""
        from boardlab.scrabble.prediction.forecaster import Forecaster
        from boardlab.scrabble.review import games, summaries

        played = games.load([Path(path)])
        review = summaries.review(
            Forecaster(self._workspace, self._model), played, self._words, None
        )
        fields = TurnForecast.__dataclass_fields__
        judged = (turn for game in review.games for turn in game if turn.expected is not None)
        return [TurnForecast(*(getattr(turn, name) for name in fields)) for turn in judged]
