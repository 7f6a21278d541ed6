"""What `go solve` and `go mine` do with a user's files, for the commands and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from boardlab.core.base.console import some_of
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.skipping import attempts, usable
from boardlab.core.base.threads import mapped
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.formats import record_files, sgf
from boardlab.go.reader import assessment
from boardlab.go.reader.assessment import Try
from boardlab.go.reader.fate import Group, named_group
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader, Solution, Verdict, checked
from boardlab.go.reader.status import Status
from boardlab.go.reader.variations import Variation, tree_of
from boardlab.go.record import NAMES, Record, point_named, sgf_point
from boardlab.go.rules import Colour, IllegalMove, Point, bit, points
from boardlab.go.similarity import queries

CREDIT = "boardlab's reader, a model"
IS_A_GAME = "it is a game, not a problem: name one of its moves"
UNKNOWN = Try(Verdict(False, False, 0.0, None, (), settled=False, is_ko=False))
"""This is said of a move in a position that has no answer."""


@dataclass(frozen=True)
class Answer:
    name: str
    record: Record
    """The position, with the file's own answer."""
    solution: Solution
    around: Point | None = None
    """The game's move whose fight was read."""
    group: Group | None = None
    """The group that the user, or the problem's text, points at."""
    status: Status | None = None
    """What becomes of the group at stake after the solution."""
    tried: Point | None = None
    trial: Try | None = None
    finding: str | None = None
    """A check finds that the answer is `disputed`, or that one is `proposed`."""

    @property
    def is_ko(self) -> bool:
        return self.status.outcome == "ko" if self.status else self.solution.is_ko

    def as_json(self) -> dict[str, Any]:
        solution = self.solution
        row: dict[str, Any] = {
            "id": self.name,
            "move": solution.move and sgf_point(solution.move),
            "line": list(map(sgf_point, solution.line)),
            "chance": solution.chance,
            "is_ko": self.is_ko,
            "status": self.status and self.status.as_json(),
            "reason": solution.reason or None,
        }
        if self.trial:
            verdict, status, is_only_ko = self.trial
            row["tried"] = {
                "works": verdict.works,
                "sure": verdict.sure,
                "reply": verdict.reply and sgf_point(verdict.reply),
                "line": list(map(sgf_point, verdict.line)),
                "chance": verdict.chance,
                "status": status and status.as_json(),
                "only_ko": is_only_ko,
            }
        if self.finding:
            row |= {
                "check": self.finding,
                "recorded": list(map(sgf_point, self.record.solutions())),
            }
        return row

    def annotated(self) -> Record:
        """Return the position with the model's lines in place of the file's."""
        solution = self.solution
        variations = []
        if solution.move:
            comment = f"The model's answer, with a {solution.chance:.0%} chance of being right."
            variations.append(Variation(solution.line, True, comment + self._sequel(self.status)))
        if self.trial and solution.move not in (None, self.tried):
            verdict, status, _ = self.trial
            comment = f"The model's view: a {verdict.chance:.0%} chance that this works."
            comment += self._sequel(status)
            variations.append(Variation((self.tried, *verdict.line), verdict.works, comment))
        prompt = "" if solution.move else f"The model gives no answer: {solution.reason}."
        tree = tree_of(self.record.to_play, variations)
        return replace(self.record, tree=tree, prompt=self.record.prompt or prompt, guess="")

    def _sequel(self, status: Status | None) -> str:
        return f" {status.sentence(self.record.start.size)}." if status else ""


class Found(NamedTuple):
    game: record_files.Entry
    moment: moments.Moment

    def as_json(self) -> dict[str, Any]:
        moment = self.moment
        record = self.moment.record
        return {
            "game": self.game.name,
            "move": moment.move,
            "to_play": record.to_play,
            "solutions": list(map(sgf_point, record.solutions())),
            "played": sgf_point(moment.played),
            "chance": moment.chance,
            "missed": moment.missed,
            "proved": moment.is_proved,
            "kind": moment.kind.lower(),
            "group": list(map(sgf_point, points(moment.group))),
        }

    def as_sgf(self) -> str:
        about = {key: self.game.root.get(key, "") for key in ("PB", "PW", "DT", "EV")}
        name = f"{self.game.name}, move {self.moment.move}"
        return sgf.write(self.moment.record, GN=name, SO=self.game.name, AN=CREDIT, **about)


def solve(
    reader: Reader,
    paths: Sequence[Path],
    move: int | None = None,
    tried: str | None = None,
    visits: int | None = None,
    check: bool = False,
    group: str | None = None,
    to_play: str | None = None,
) -> list[Answer]:
    """Answer each problem.

    `group` names a stone of the group to read, and `to_play` the side to move in place of the
    file's. With `check`, return only those whose recorded answer is disputed, or that have none.
    """
    checked(visits)
    if check and (move is not None or tried is not None):
        raise BoardlabError("a check is of a book's own answers, so it takes no move and no try")
    if check and (group is not None or to_play is not None):
        raise BoardlabError("a check is of a book's own answers, so it takes no group and no side")
    side = None if to_play is None else _side(to_play)
    entries = record_files.read_paths(paths, lambda entry: entry)
    unread = Solution(None)
    if move is None:
        questions = [Answer(entry.name, entry.record, unread) for entry in entries]
    else:
        turns = attempts(lambda g: (g[0].name, *queries.turn_at(g, move)), queries.games(entries))
        questions = [Answer(name, record, unread, point) for name, record, point in usable(turns)]
    if side:
        questions = [_with_side(each, side) for each in questions]
    if tried is not None:
        questions = usable(attempts(lambda q: replace(q, tried=_legal(q, tried)), questions))
    questions = usable(attempts(lambda q: replace(q, group=_group(q, group)), questions))

    def read(question: Answer) -> Answer:
        record = question.record
        if _is_a_game(record):
            trial = None if tried is None else UNKNOWN
            return replace(question, solution=Solution(None, reason=IS_A_GAME), trial=trial)
        around = question.around
        window = Window.around(bit(around), record.start.size, queries.REACH) if around else None
        fight = assessment.fight_for(reader, record, question.group, window)
        best = assessment.best_play(reader, fight, question.group, visits)
        answer = replace(question, solution=best.solution, status=best.status)
        if tried is not None and best.solution.move:
            return replace(
                answer, trial=assessment.of_try(reader, fight, best, answer.tried, visits)
            )
        if tried is not None:
            return replace(answer, trial=UNKNOWN)
        return replace(answer, finding=_finding(reader, fight, answer, visits)) if check else answer

    return [each for each in mapped(read, questions, "reading") if each.finding or not check]


def _is_a_game(record: Record) -> bool:
    return bool(record.tree) and not record.start.black | record.start.white


def _side(text: str) -> Colour:
    for colour, name in NAMES.items():
        if text.casefold() in (colour.casefold(), name.casefold()):
            return colour
    raise BoardlabError(f"{text!r} is not a side: give B or W")


def _with_side(question: Answer, side: Colour) -> Answer:
    """The file's lines and its text are for its own side, so the other side gets neither."""
    record = question.record
    if side == record.to_play or _is_a_game(record):
        return question
    position = record.start._replace(ko=None)
    return replace(question, record=Record(position, side), group=named_group(record))


def _group(question: Answer, text: str | None) -> Group | None:
    record = question.record
    if text is None or _is_a_game(record):
        return question.group or named_group(record)
    try:
        return assessment.group_at(record.start, point_named(text, record.start.size))
    except (BoardlabError, ValueError) as error:
        raise BoardlabError(f"{question.name}: {text} names no group: {error}") from None


def _legal(question: Answer, text: str) -> Point | None:
    start = question.record.start
    try:
        start.play(question.record.to_play, point := point_named(text, start.size))
    except (IllegalMove, ValueError) as error:
        raise BoardlabError(f"{question.name}: {text} cannot be tried: {error}") from None
    return point


def _finding(reader: Reader, fight: FightReader, answer: Answer, visits: int | None) -> str | None:
    """To be disputed, every recorded first move must surely fail, and another surely work."""
    solution = answer.solution
    recorded = answer.record.solutions()
    if not recorded:
        return "proposed" if solution.move else None
    if not solution.sure or solution.move in recorded:
        return None
    verdicts = (reader.judge(fight, [point], visits) for point in recorded)
    return "disputed" if all(each.sure and not each.works for each in verdicts) else None


def mine(reader: Reader, paths: Sequence[Path], player: str | None = None) -> list[Found]:
    entries = record_files.read_paths(paths, moments.short_enough)
    if not any(moments.colours_of(entry, player) for entry in entries):
        names = sorted(
            {entry.root.get(key, "") for entry in entries for key in ("PB", "PW")} - {""}
        )
        known = f"; the players are {some_of(names, 20)}" if names else ""
        raise BoardlabError(f"{player} played none of these games{known}")
    found = mapped(
        lambda entry: moments.mine(reader, entry, player, is_review=True), entries, "mining games"
    )
    return [
        Found(entry, moment) for entry, each in zip(entries, found, strict=True) for moment in each
    ]
