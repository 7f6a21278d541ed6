"""Parts a problem's text into the question, and what must wait until there is a result."""

import re
from typing import NamedTuple

from boardlab.go.record import Record, coordinate
from boardlab.go.rules import points

_POINT = r"(?<![A-Za-z0-9])[A-HJ-Ta-hj-t]\d{1,2}(?![A-Za-z0-9])"
_LEGEND = re.compile(r" \(((?:\S{1,8} is [A-T]\d{1,2}(?:, )?)++)\)")
"""The places of the board's labels, which the SGF reader adds to a comment."""
_SENTENCE_END = re.compile(r"(?<=[.!?]\s)|(?<=[\u3002\uff01\uff1f\n])")
_ANSWER_HEADING = re.compile(
    r"(?i)\b(answer|solution|correct( move)?) *(:|is\b|was\b)"
    r"|(正解|答案|解答|정답) *[:\uff1aは是为為은]"
)
_GAME_MOVE = re.compile(r"\bmove \d+ was\b")
"""The move of the game that a problem comes from may work, even if no recorded line has it."""
_CHOICE = re.compile(r"(?i)[?\uff1f]|\b(or|between)\b")


class Text(NamedTuple):
    question: str
    afterword: str
    """What would give the answer away."""


def split(record: Record) -> Text:
    """A sentence waits if it names a right first move, and so does all after "Solution:"."""
    entries = (entry for legend in _LEGEND.findall(record.prompt) for entry in legend.split(", "))
    labels = dict(entry.rpartition(" is ")[::2] for entry in entries)
    size = record.start.size
    empty = {coordinate(point, size) for point in points(record.start.empty)}
    answer = {coordinate(point, size) for point in record.solutions() if point}
    question = ""
    afterword = ""
    is_past_heading = False
    for sentence in _SENTENCE_END.split(_LEGEND.sub("", record.prompt)):
        is_past_heading |= bool(_ANSWER_HEADING.search(sentence))
        named = {point.upper() for point in re.findall(_POINT, sentence)}
        named |= set(_labels_in(sentence, labels).values())
        if is_past_heading or _gives_away(sentence, named & empty, answer):
            afterword += sentence
        else:
            question += sentence
    if not afterword:
        return Text(record.prompt, "")
    return Text(_with_legend(question, labels), _with_legend(afterword, labels))


def _gives_away(sentence: str, named: set[str], answer: set[str]) -> bool:
    """A choice that includes a wrong move is part of the question.

    Where no answer is recorded, any empty point may be it.
    """
    if _GAME_MOVE.search(sentence):
        return True
    if named - answer and _CHOICE.search(sentence):
        return False
    return bool(named & answer if answer else named)


def _labels_in(text: str, labels: dict[str, str]) -> dict[str, str]:
    words = set(re.findall(r"[A-Za-z0-9]+|\S", text))
    return {label: point for label, point in labels.items() if label in words}


def _with_legend(text: str, labels: dict[str, str]) -> str:
    used = [f"{label} is {point}" for label, point in _labels_in(text, labels).items()]
    return f"{text.strip()} ({', '.join(used)})" if used else text.strip()
