"""The starting positions in one SGF tree.

A record has one. So a tree holds several records if its variations set up their own positions, or
if its main line edits the board and then plays on.
"""

from functools import cached_property
from typing import NamedTuple

from boardlab.core.base.errors import BadRecord
from boardlab.go.formats import marks, properties
from boardlab.go.formats.grammar import Node, Tree, string
from boardlab.go.formats.properties import SETUP
from boardlab.go.rules import MAX_SIZE, IllegalMove, Position

Info = dict[str, str]
"""The text of the properties before the first move."""

_OPENS = SETUP | {"SZ"}
_SHARED_TEXT = 1000
"""How many characters of a text the records of a tree may each inherit."""


class Opening(NamedTuple):
    """A place at which a record may begin: the nodes `heads`, which are siblings."""

    heads: list[int]
    start: Position
    info: Info
    prompt: str = ""
    played: int = 0
    """How many moves of the main line lead here."""


class _Ahead(NamedTuple):
    """What lies at a node and below it."""

    plays: bool
    sets_up: bool
    """Whether setup comes before any move."""
    verdict: bool | None


def _plays(node: Node) -> bool:
    return "B" in node or "W" in node


class Walk:
    """It finds a tree's starting positions."""

    def __init__(self, tree: Tree) -> None:
        self.nodes, self.children = tree
        self.openings = [Opening([0], Position(MAX_SIZE), {})]

    @cached_property
    def ahead(self) -> dict[int, _Ahead]:
        found: dict[int, _Ahead] = {}
        for index in reversed(range(len(self.nodes))):
            node = self.nodes[index]
            below = [found[child] for child in self.children[index]]
            later = not _plays(node) and any(each.sets_up for each in below)
            verdicts = {marks.verdict(node, False), *(each.verdict for each in below)} - {None}
            found[index] = _Ahead(
                plays=_plays(node) or any(each.plays for each in below),
                sets_up=later or not _OPENS.isdisjoint(node),
                verdict=any(verdicts) if verdicts else None,
            )
        return found

    def settle(self, opening: Opening) -> Opening | None:
        """Follow the nodes to the first move. None if only other openings lie ahead."""
        heads, start, info, inherited, played = opening
        info = dict(info)
        comments = []
        while len(heads) == 1:
            node = self.nodes[heads[0]]
            if (size := properties.size(node)) and size != start.size:
                if start.black | start.white:
                    raise BadRecord("bad setup", f"SZ[{size}] comes after stones are set up")
                start = Position(size)
            info |= {k: string(v[0])[:_SHARED_TEXT] for k, v in node.items() if len(k) <= 2}
            start = properties.set_up(start, node)
            if not _plays(node):
                comments.append(properties.comment(node, start.size))
                heads = self.children[heads[0]]
            elif not played and (placed := self._placed(heads[0], start)):
                heads = placed.heads
                start = placed.start
            else:
                break
        prompt = "\n".join(filter(None, comments)) or inherited
        opening = Opening(heads, start, info, prompt, played)
        return self._fork(opening) if len(heads) > 1 else opening

    def _placed(self, index: int, start: Position) -> Opening | None:
        """Passes, or Black's handicap stones, are part of the setup if more setup follows them."""
        number = 0
        while len(heads := self.children[index]) == 1:
            if _plays(node := self.nodes[index]):
                colour, point = properties.move(node, start.size, number := number + 1)
                if point and (colour == "W" or start.white):
                    break
                try:
                    start = start.play(colour, point)
                except IllegalMove:
                    break
            if properties.set_up(start, self.nodes[index := heads[0]]) != start:
                return Opening(heads, start, {})
        return None

    def _fork(self, opening: Opening) -> Opening | None:
        """Before any move, a variation that sets up stones is a record of its own.

        Beside a game's main line, or one that plays from stones already set up, it is a diagram.
        """
        heads = opening.heads
        start = opening.start
        if all(_plays(self.nodes[head]) and _OPENS.isdisjoint(self.nodes[head]) for head in heads):
            return opening
        edits = [
            head for head in heads if self.ahead[head].sets_up and not self._repeats(head, start)
        ]
        lines = sorted(set(heads).difference(edits))
        info = opening.info
        is_under_way = start.black | start.white or properties.is_game(info)
        if not edits or ((is_under_way or properties.names_players(info)) and edits[0] != heads[0]):
            return opening._replace(heads=lines)
        groups = [[head] for head in edits]
        if any(self.ahead[head].plays for head in lines):
            groups.append(lines)
        shared = opening._replace(prompt=opening.prompt[:_SHARED_TEXT])
        self.openings += [shared._replace(heads=group) for group in sorted(groups, reverse=True)]
        return None

    def _repeats(self, head: int, start: Position) -> bool:
        """Say whether a variation's setup changes nothing."""
        node = self.nodes[head]
        try:
            same = not _OPENS.isdisjoint(node) and properties.size(node) in (None, start.size)
            same = same and properties.set_up(start, node) == start
        except BadRecord:
            return False
        return same and (
            _plays(node) or not any(self.ahead[c].sets_up for c in self.children[head])
        )
