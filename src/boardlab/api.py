"""boardlab's Python interface: all that later releases promise to keep. See docs/reference/api.md.

Each class loads the model that is named, or else the workspace's if its data was real, or else the
packaged one. Its `model` attribute says which. Bad input raises `BoardlabError`.

Wherever a method takes the `path` of games or problems, it also takes their text.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import given
from boardlab.core.io.given import Given

if TYPE_CHECKING:
    from pandas import DataFrame

    from boardlab.go.reader.reader import Reader

__all__ = [
    "BoardlabError",
    "Go",
    "GoMoment",
    "GoSolution",
    "GoStatus",
    "GoTry",
    "Judgement",
    "Neighbour",
    "Scrabble",
    "ScrabbleMove",
    "TicTacToe",
    "TurnForecast",
]

_View = Literal["blend", "shape", "technique"]


def _model(name: Given | None) -> str | None:
    return None if name is None else str(given.path(name))


@dataclass(frozen=True)
class Judgement:
    """`status` is `finished`, or else `unfinished` or `impossible`, with no verdict."""

    board: str
    x_wins: bool | None
    probability: float | None
    status: str


class TicTacToe:
    def __init__(self, workspace: Given = ".", *, model: Given | None = None) -> None:
        from boardlab.core.io import model_search
        from boardlab.tictactoe.judge import Judge

        folder = model_search.find("tictactoe", given.path(workspace), _model(model))
        self._judge = Judge(folder)
        self.model = folder.description

    @overload
    def judge(self, board: str) -> Judgement: ...  # type: ignore[overload-overlap]
    @overload
    def judge(self, board: Iterable[str]) -> list[Judgement]: ...
    def judge(self, board: str | Iterable[str]) -> Judgement | list[Judgement]:
        """A board is nine of `x`, `o` and `b`, row by row.

        Several boards give a list. They may be a DataFrame's column `board`.
        """
        if hasattr(board, "columns"):
            if "board" not in board.columns:
                raise BoardlabError("the table of boards lacks the column board")
            board = board["board"]  # type: ignore[index]
        is_one = isinstance(board, str) or not isinstance(board, Iterable)
        boards: list[Any] = [board] if is_one else list(board)
        if others := [each for each in boards if not isinstance(each, str)]:
            raise BoardlabError(f"a board is text, such as xxxoobbbb, and not {others[0]!r}")
        found = self._judge.judge(boards)
        verdicts = [Judgement(v.board, v.x_wins, v.probability, v.status) for v in found]
        return verdicts[0] if is_one else verdicts


@dataclass(frozen=True)
class Neighbour:
    """`similarity` is a cosine, and `chance` that of the two problems being of one kind."""

    id: str
    similarity: float
    chance: float


@dataclass(frozen=True)
class GoStatus:
    """What becomes of the `group` of a `colour`. It is `proved` only if every line was read."""

    outcome: Literal["lives", "dies", "ko", "seki"]
    colour: str
    group: list[str]
    takes_first: str | None
    """In a ko, the side that captures first."""
    sure: bool
    proved: bool


@dataclass(frozen=True)
class GoTry:
    """`chance` is that of the move working. `reply` is None if the other side has no useful one."""

    works: bool
    sure: bool
    reply: str | None
    line: list[str]
    chance: float
    status: GoStatus | None = None
    only_ko: bool = False
    """Whether it fails because it makes a ko where the best move needs none."""


@dataclass(frozen=True)
class GoSolution:
    """Points are SGF's. With no `move`, `reason` says why. A check sets `check` and `recorded`."""

    id: str
    move: str | None
    line: list[str]
    chance: float
    is_ko: bool
    reason: str | None
    tried: GoTry | None = None
    check: Literal["disputed", "proposed"] | None = None
    recorded: list[str] | None = None
    status: GoStatus | None = None


@dataclass(frozen=True)
class GoMoment:
    """`group` holds the stones at stake, and `sgf` the problem."""

    game: str
    move: int
    to_play: str
    solutions: list[str]
    played: str
    chance: float
    missed: bool
    group: list[str]
    sgf: str
    kind: str = ""
    """One of live, kill, capture, ladder, net and connect."""
    proved: bool = False
    """Whether every line after the first solution was read."""


def _with_status(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"status": row["status"] and GoStatus(**row["status"])}


class Go:
    """The model that made the index embeds, and a reader reads. Only `similar` needs the index."""

    def __init__(self, workspace: Given = ".", *, model: Given | None = None) -> None:
        from boardlab.go.similarity.library import Library

        self._workspace = given.path(workspace)
        self._model = _model(model)
        self._library = Library(self._workspace, self._model)
        self.model = self._library.embedder.folder.description

    @cached_property
    def _reader(self) -> "Reader":
        from boardlab.go.reader.reader import Reader

        return Reader.find(self._workspace, self._model)

    def embed(self, path: Given | Iterable[Given], *, by: _View = "blend") -> NDArray[np.float32]:
        """Return a unit vector for each problem of an SGF file, folder or archive."""
        from boardlab.go.formats import record_files
        from boardlab.go.similarity.queries import with_stones

        with given.files(path, ".sgf") as paths:
            entries = record_files.read_paths(paths, with_stones)
        return self._library.embed([entry.record for entry in entries], by)

    def similar(
        self, path: Given, *, move: int | None = None, top: int = 5, by: _View = "blend"
    ) -> list[Neighbour]:
        """Return the indexed problems nearest to an SGF file's first problem.

        With `move`, the fight at that move of a game is the query. A `top` of 0 lists all.
        """
        from boardlab.go.formats import record_files
        from boardlab.go.similarity.queries import problem_in

        if top < 0:
            raise BoardlabError(f"top is {top}, but it counts problems")
        with given.file(path, ".sgf") as file:
            query = problem_in(record_files.read_path(file), move)
        matches = self._library.similar(query, top, by)
        return [Neighbour(match.id, match.similarity, match.chance) for match in matches]

    def solve(
        self,
        path: Given | Iterable[Given],
        *,
        move: int | None = None,
        tried: str | None = None,
        visits: int | None = None,
        check: bool = False,
        group: str | None = None,
        to_play: str | None = None,
    ) -> list[GoSolution]:
        """Return an answer to each problem of an SGF file, folder or archive.

        With `move`, the fight at that move of each game is solved. `check` keeps only the problems
        whose recorded answer is disputed or missing. `group` names a stone of the group to read,
        and `to_play` is "B" or "W" in place of the file's side.
        """
        from boardlab.go.reader import answers

        with given.files(path, ".sgf") as paths:
            found = answers.solve(self._reader, paths, move, tried, visits, check, group, to_play)
        rows = [each.as_json() for each in found]
        for row in rows if tried is not None else ():
            row["tried"] = GoTry(**_with_status(row["tried"]))
        return [GoSolution(**_with_status(row)) for row in rows]

    def mine(self, path: Given | Iterable[Given], *, player: str | None = None) -> list[GoMoment]:
        """Return the moments at which one move decided the fate of stones.

        With `player`, only that player's misses are returned.
        """
        from boardlab.go.reader import answers

        with given.files(path, ".sgf") as paths:
            found = answers.mine(self._reader, paths, player)
        return [GoMoment(**each.as_json(), sgf=each.as_sgf()) for each in found]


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
    findable: float | None = None
    """The chance that the player makes the best play, if that is no exchange and the model says."""


@dataclass(frozen=True)
class ScrabbleMove:
    """`findable` is the chance that the player makes it, or one of the same tiles and points."""

    location: str
    move: str
    points: int
    equity: float
    findable: float | None


class Scrabble:
    def __init__(
        self,
        workspace: Given = ".",
        *,
        words: Given | None = None,
        model: Given | None = None,
        lexicon: str | None = None,
    ) -> None:
        from boardlab.scrabble.prediction.forecaster import Forecaster

        self._forecaster = Forecaster.find(given.path(workspace), _model(model))
        self._words = given.path(words) if words else None
        self._lexicon = lexicon
        self.model = self._forecaster.folder.description

    def moves(
        self, path: Given, turn: int | None = None, *, top: int = 10
    ) -> Sequence[ScrabbleMove]:
        """Return the plays before a turn of one game, or in a CGP position, by equity.

        A `top` of 0 lists all.
        """
        from boardlab.scrabble.review import situations
        from boardlab.scrabble.review.choices import TurnAnalysis

        if top < 0:
            raise BoardlabError(f"top is {top}, but it cannot be negative")
        situation = situations.load(path, turn)
        analysis = TurnAnalysis.with_settings(
            self._forecaster, situation, self._words, self._lexicon
        )
        found = analysis.options(top)
        return [ScrabbleMove(o.location, o.move, o.points, o.equity, o.findable) for o in found]

    def predict(self, path: "Given | Iterable[Given] | DataFrame") -> Sequence[TurnForecast]:
        """Return a forecast for each turn with a known rack.

        The games are in a GCG file, a folder or an archive, or else in a table of turns with
        Kaggle's columns: a DataFrame, or a Parquet file such as the pipeline's `turns.parquet`.
        """
        from pandas import DataFrame

        from boardlab.scrabble.review import games, summaries

        if isinstance(path, DataFrame):
            played = games.of_table(path)
        else:
            with given.files(path, ".gcg") as paths:
                played = games.load(paths)
        model = self._forecaster
        review = summaries.review(model, played, self._words, None, self._lexicon, "quick")
        fields = TurnForecast.__dataclass_fields__
        verdicts = (each.verdict for game in review.games for each in game)
        judged = (turn for turn in verdicts if turn.expected is not None)
        return [TurnForecast(*(getattr(turn, name) for name in fields)) for turn in judged]
