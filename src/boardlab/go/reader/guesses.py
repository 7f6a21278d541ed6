"""The reader's opinion of an answer that had to be guessed."""

from dataclasses import replace
from typing import Literal

from boardlab.go.formats import marks
from boardlab.go.reader.reader import Reader
from boardlab.go.record import ROOT, Record

VISITS = 64
Opinion = Literal["confirmed", "corrected", "disputed", "unsure"]


def check(reader: Reader, record: Record) -> tuple[Record, Opinion]:
    """If the guess surely fails and another of the file's lines surely works, that one is taken.

    Either way the answer stays a guess.
    """
    fight = reader.fight(record)
    solution = reader.answer(fight, VISITS)
    guessed = record.solutions()
    if not solution.sure:
        return record, "unsure"
    verdicts = [reader.judge(fight, [point], VISITS) for point in guessed if point != solution.move]
    if all(each.sure and each.works for each in verdicts):
        return record, "confirmed"
    if solution.move in guessed or not all(each.sure and not each.works for each in verdicts):
        return record, "unsure"
    for index, move in enumerate(record.tree):
        if move[:3] == (ROOT, record.to_play, solution.move):
            corrected = marks.judged(record, {record.end_of_line(index): True})
            return replace(corrected, guess=record.guess), "corrected"
    return record, "disputed"
