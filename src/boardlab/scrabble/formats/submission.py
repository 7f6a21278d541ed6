"""The competition's `game_id,points` file."""

import csv
import math
from collections.abc import Collection
from pathlib import Path

from boardlab.core.base.errors import BoardlabError


def validate(path: Path, game_ids: Collection[int]) -> None:
    """Require the header, and one finite prediction for each game and no other."""
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = list(csv.reader(file)) or [[]]
    if header != ["game_id", "points"]:
        raise BoardlabError("the submission's header is not game_id,points")
    wanted = set(game_ids)
    for line, row in enumerate(rows, 2):
        try:
            game_id, points = row
            wanted.remove(int(game_id))
            if not math.isfinite(float(points)):
                raise ValueError
        except KeyError:
            raise BoardlabError(f"submission, line {line}: an unknown or repeated game") from None
        except ValueError:
            raise BoardlabError(f"submission, line {line}: not a game and a number") from None
    if wanted or not rows:
        raise BoardlabError(f"the submission has {len(rows)} of {len(game_ids)} games")
