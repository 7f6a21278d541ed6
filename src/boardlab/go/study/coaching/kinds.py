"""Names the kind of a problem in words that mean something to a player."""

import re
from statistics import fmean

from boardlab.go.formats import columns
from boardlab.go.record import Record
from boardlab.go.rules import Point, other, points
from boardlab.go.study.coaching.shelf import Row

_LIVING = r"\b(?:live|living|life|save)\b"
_KILLING = r"\b(?:kill|killing|death)\b"
_GO_TERM = re.compile(
    rf"(?i){_LIVING}|{_KILLING}|\b(?:ko|seki|nets?|cuts?|cutting|hane|races?|eyes?)\b"
    r"|\b(?:attack|captur|clamp|connect|endgame|escap|joseki|ladder|libert|nakade|placement"
    r"|sacrific|semeai|shape|snap-?back|squeez|tesuji|throw|under the stones|vital|wedge)"
    r"|[死活劫眼杀殺]|手筋|사활|맥"
)
"""A chapter with none of these may be only a level, a volume or the name of a folder."""


def kind(row: Row) -> str:
    """Return a problem's chapter if that names a kind, and else its task and its place."""
    chapter = row["chapter"].rpartition(" / ")[2]
    is_bare_goal = re.fullmatch(f"(?i){_LIVING}|{_KILLING}", chapter)
    if _GO_TERM.search(chapter) and not is_bare_goal:
        return chapter
    record = columns.problem(row)
    return f"{_goal(record, chapter)} {_place(record)}"


def _goal(record: Record, chapter: str) -> str:
    """Where no text states it, the side whose stones lie nearer the edge is defending."""
    text = f"{chapter} {record.prompt}"
    is_living = re.search(_LIVING, text, re.IGNORECASE)
    is_killing = re.search(_KILLING, text, re.IGNORECASE)
    if bool(is_living) != bool(is_killing):
        return "Living" if is_living else "Killing"
    own = _height(record.start.stones(record.to_play), record.start.size)
    rivals = _height(record.start.stones(other(record.to_play)), record.start.size)
    return "Defending" if own < rivals else "Attacking"


def _from_edges(point: Point, size: int) -> list[int]:
    """Return how many lines lie between a point and its two nearest edges, the nearer first."""
    return sorted(min(line, size - 1 - line) for line in point)


def _height(stones: int, size: int) -> float:
    return fmean([sum(_from_edges(point, size)) for point in points(stones)] or [size])


def _place(record: Record) -> str:
    """Return where the answer starts, or else where the stones lie."""
    start = record.start
    places = [point for point in record.solutions() if point]
    places = places or list(points(start.black | start.white))
    near, far = map(fmean, zip(*(_from_edges(point, start.size) for point in places), strict=True))
    if near >= min(4, start.size // 3):
        return "in the centre"
    return "in the corner" if far < start.size // 3 else "on the side"
