"""Who plays first in a record: its moves, its `PL` and its prompt each have a say."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardlab.go.record import NAMES
from boardlab.go.rules import Colour

_AIMS = "play|move|live|kill|capture|connect|escape|cut|make|save|win|start|begin|attack|defend"
_PROMPT = re.compile(
    rf"(?i:(?<!allow )(?<!for )\b(black|white|[bw](?= to ))"
    rf"(?: to (?:{_AIMS})|(?: plays| moves| goes)? first"
    r"|['\u2019]s (?:turn|move)(?= *+(?:[.:,\n]|\Z))| starts)\b)"
    r"|([黑黒白])[方棋]?(?:先|の?手?番)"
    r"|(?:轮到?|輪到?|该|該|手番\W?)([黑黒白])"
    r"|([흑백])(?:이 둘|의)? ?(?:선|차례|번)"
)
_BLACK = "Bb1黑黒흑"
DISPUTED = "the file contradicts itself on who plays"


class WhoseTurn(NamedTuple):
    colour: Colour
    conflict: str = ""
    """What disagrees with what."""


def decide(
    first_moves: Sequence[Colour], player: str, texts: Iterable[str], usual: Colour
) -> WhoseTurn:
    """`first_moves` has each variation's colour, and `player` is `PL`.

    Where both colours have a first move, `PL` and the prompt choose between them. If those two
    disagree, the main line decides.
    """
    claims: dict[str, Colour] = {}
    if player[:1].upper() in ("B", "W", "1", "2"):
        claims[f"PL[{player[:10]}]"] = _colour(player)
    if said := next(filter(None, map(_PROMPT.search, texts)), None):
        claims[f'"{said[0]}"'] = _colour(said[said.lastindex or 0])
    claimed = list(dict.fromkeys(claims.values()))
    if not first_moves:
        colour = [*claimed, usual][0]
    else:
        colour = claimed[0] if len(claimed) == 1 and claimed[0] in first_moves else first_moves[0]
    against = [claim for claim in claims if claims[claim] != colour]
    if not against:
        return WhoseTurn(colour)
    agreeing = [claim for claim in claims if claims[claim] == colour]
    if first_moves:
        agreeing.append("the first move")
    backers = " and ".join(agreeing)
    verb = "contradicts" if len(against) == 1 else "contradict"
    conflict = f"{' and '.join(against)} {verb} {backers}; it is read as {NAMES[colour]} to play"
    return WhoseTurn(colour, conflict)


def _colour(word: str) -> Colour:
    return "B" if word[0] in _BLACK else "W"
