"""Puts a folder's games in the order played, each of them once."""

from collections.abc import Sequence
from pathlib import Path

from boardlab.core.base.console import note
from boardlab.core.base.ordering import natural
from boardlab.scrabble.review import games, identity, knowledge
from boardlab.scrabble.review.games import Replayed


def load(paths: Sequence[Path], skipped: list[str]) -> list[Replayed]:
    """Games with no date keep the places that natural order gives them."""
    loaded = games.load(sorted(paths, key=lambda path: natural(str(path))), skipped, in_order=True)
    distinct: dict[object, Replayed] = {}
    for each in loaded:
        if (first := distinct.setdefault(identity.of_game(*each), each)) is not each:
            skipped.append(f"{each[0].name}: a copy of {first[0].name}")
            note(f"notice: skipped {skipped[-1]}")
    played = [knowledge.with_last_racks(*each) for each in distinct.values()]
    dated = {at: date for at, (game, _) in enumerate(played) if (date := identity.day(game))}
    moved = dict(zip(dated, sorted(dated, key=dated.__getitem__), strict=True))
    return [played[moved.get(at, at)] for at in range(len(played))]
