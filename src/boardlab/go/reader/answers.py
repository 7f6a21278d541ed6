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
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader, Solution, Verdict, checked
from boardlab.go.reader.variations import Variation, tree_of
from boardlab.go.record import Record, point_named, sgf_point
from boardlab.go.rules import IllegalMove, Point, bit, points
from boardlab.go.similarity import queries

CREDIT = "boardlab's reader, a model"
IS_A_GAME = "it is a game, not a problem: name one of its moves"
UNKNOWN = Verdict(False, False, 0.0, None, (), settled=False, is_ko=False)
"""This is said of a move in a position that has no answer."""


@dataclass(frozen=True)
class Answer:
    name: str
    record: Record
    """The position, with the file's own answer."""
    solution: Solution
    around: Point | None = None
    """The game's move whose fight was read."""
    tried: Point | None = None
    verdict: Verdict | None = None
    finding: str | None = None
    """A check finds that the answer is `disputed`, or that one is `proposed`."""

    def as_json(self) -> dict[str, Any]:
        solution = self.solution
        verdict = self.verdict
        row: dict[str, Any] = {
            "id": self.name,
            "move": solution.move and sgf_point(solution.move),
            "line": list(map(sgf_point, solution.line)),
            "chance": solution.chance,
            "is_ko": solution.is_ko,
            "reason": solution.reason or None,
        }
        if verdict:
            row["tried"] = {
                "works": verdict.works,
                "sure": verdict.sure,
                "reply": verdict.reply and sgf_point(verdict.reply),
                "line": list(map(sgf_point, verdict.line)),
                "chance": verdict.chance,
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
        verdict = self.verdict
        variations = []
        if solution.move:
            comment = f"The model's answer, with a {solution.chance:.0%} chance of being right."
            variations.append(Variation(solution.line, True, comment))
        if verdict and solution.move not in (None, self.tried):
            comment = f"The model's view: a {verdict.chance:.0%} chance that this works."
            variations.append(Variation((self.tried, *verdict.line), verdict.works, comment))
        prompt = "" if solution.move else f"The model gives no answer: {solution.reason}."
        tree = tree_of(self.record.to_play, variations)
        return replace(self.record, tree=tree, prompt=self.record.prompt or prompt, guess="")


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
) -> list[Answer]:
    """Answer each problem.

    With `check`, return only those whose recorded answer is disputed, or that have none.
    """
    checked(visits)
    if check and (move is not None or tried is not None):
        raise BoardlabError("a check is of a book's own answers, so it takes no move and no try")
    entries = record_files.read_paths(paths, lambda entry: entry)
    unread = Solution(None)
    if move is None:
        questions = [Answer(entry.name, entry.record, unread) for entry in entries]
    else:
        turns = attempts(lambda g: (g[0].name, *queries.turn_at(g, move)), queries.games(entries))
        questions = [Answer(name, record, unread, point) for name, record, point in usable(turns)]
    if tried is not None:
        questions = usable(attempts(lambda q: replace(q, tried=_legal(q, tried)), questions))

    def read(question: Answer) -> Answer:
        record = question.record
        size = question.record.start.size
        window = None
        if record.tree and not record.start.black | record.start.white:
            return replace(
                question,
                solution=Solution(None, reason=IS_A_GAME),
                verdict=None if tried is None else UNKNOWN,
            )
        if question.around:
            window = Window.around(bit(question.around), size, queries.REACH)
        fight = reader.fight(record, window)
        answer = replace(question, solution=reader.answer(fight, visits))
        if tried is not None:
            verdict = (
                reader.judge(fight, [question.tried], visits) if answer.solution.move else UNKNOWN
            )
            answer = replace(answer, verdict=verdict)
        return replace(answer, finding=_finding(reader, fight, answer, visits)) if check else answer

    return [each for each in mapped(read, questions, "reading") if each.finding or not check]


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
