"""KataGo as a second judge, which searches the whole board and says who owns some stones."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from boardlab.go.record import coordinate
from boardlab.go.rules import Colour, Position, points

SETTINGS = {
    "numAnalysisThreads": 1,
    "numSearchThreadsPerAnalysisThread": 1,
    "numEigenThreadsPerModel": 1,
    "nnMaxBatchSize": 1,
    "nnCacheSizePowerOfTwo": 14,
    "nnMutexPoolSizePowerOfTwo": 8,
    "nnRandomize": "false",
    "winLossUtilityFactor": 0,
    "staticScoreUtilityFactor": 1,
    "dynamicScoreUtilityFactor": 1,
}
"""It runs on one thread, and plays for points, so that it fights on in a game that is decided."""
VISITS = 40


def analyse(program: Path, network: Path, queries: list[dict], **settings: object) -> list[dict]:
    """Return the analysis engine's reply to each query. They are all on one size of board."""
    sizes = {f"maxBoard{axis}SizeForNNBuffer": queries[0][f"board{axis}Size"] for axis in "XY"}
    numbered = (json.dumps(query | {"id": str(at)}) for at, query in enumerate(queries))
    with tempfile.NamedTemporaryFile("w", suffix=".cfg") as config:
        lines = (f"{key} = {value}" for key, value in (SETTINGS | sizes | settings).items())
        print(*lines, sep="\n", file=config, flush=True)
        said = subprocess.run(
            [program, "analysis", "-config", config.name, "-model", network],
            input="\n".join(numbered) + "\n",
            capture_output=True,
            text=True,
            check=True,
        )
    replies = map(json.loads, said.stdout.splitlines()[-len(queries) :])
    return sorted(replies, key=lambda reply: int(reply["id"]))


def ownership(
    program: Path, network: Path, questions: list[tuple[Position, Colour]], visits: int = VISITS
) -> list[np.ndarray]:
    """For each position and side to play, return Black's share of each point, from -1 to 1."""
    if not questions:
        return []
    size = questions[0][0].size
    queries = [
        {
            "initialStones": [
                [side, coordinate(p, size)] for side in "BW" for p in points(position.stones(side))
            ],
            "initialPlayer": mover,
            "moves": [],
            "rules": "chinese",
            "komi": 7,
            "boardXSize": size,
            "boardYSize": size,
            "includeOwnership": True,
        }
        for position, mover in questions
    ]
    replies = analyse(program, network, queries, maxVisits=visits, reportAnalysisWinratesAs="BLACK")
    return [np.reshape(reply["ownership"], (size, size)) for reply in replies]
