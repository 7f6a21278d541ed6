"""The questions that a stored model is asked. Each version's `answers.json` holds its replies."""

import json
import re
from pathlib import Path

import pytest

from boardlab import api
from boardlab.settings.schema import flatten

FIRST = Path(__file__).parent / "1"
PROBLEM, GAME = FIRST / "sample.sgf", FIRST / "sample.gcg"
REDEFINED = re.compile(r"review\.(words|.*\.(best\w*|equity_lost|tiles|play))")
"""What rests on the words that may be advised, and luck: CHANGELOG.md says how they changed."""
SEARCHED = "try.0.tried.chance"
"""It rests on how a move's visits are shared between two searches, which CHANGELOG.md gives."""


def answers(workspace):
    """The moves are those of the model's whole list, from which the first releases advised."""
    words = ("--words", next(workspace.path.rglob("words/open.txt")), "--json")
    turns = workspace.boardlab("scrabble", "review", GAME, "--quick", "--json").json
    embedder = workspace.model_for("go", "embed")
    return {
        "similar": workspace.boardlab("go", "similar", PROBLEM, "--json").json,
        "embed": api.Go(workspace.path, model=embedder)
        .embed(PROBLEM, by="shape")[0, ::16]
        .tolist(),
        "moves": workspace.boardlab("scrabble", "moves", GAME, "--turn", 5, *words).json,
        "review": turns | {"turns": turns["turns"][:8]},
    }


def answers_of_go(workspace):
    """The problem in `open.sgf` has no wall, so its chances come from the search's evidence."""
    solve = ("go", "solve", workspace / "open.sgf", "--visits", 8, "--json")
    return {
        "similar": workspace.boardlab("go", "similar", PROBLEM, "--json").json,
        "solve": workspace.boardlab(*solve).json,
        "try": workspace.boardlab(*solve, "--try", "A1").json,
    }


def leaves(value):
    """Lists as objects, so that `flatten` reaches every value."""
    if isinstance(value, list):
        value = dict(enumerate(value))
    return {k: leaves(v) for k, v in value.items()} if isinstance(value, dict) else value


def assert_answers_as_recorded(workspace, path, ask=answers):
    """A later release may say more, but nothing else."""
    then, now = (flatten(leaves(x)) for x in (json.loads(path.read_text()), ask(workspace)))
    is_earlier = path.parent.name in ("1", "2")
    kept = {k: value for k, value in then.items() if not (is_earlier and REDEFINED.fullmatch(k))}
    kept = {key: value for key, value in kept.items() if not key.endswith(".best_location")}
    kept.pop("review.model", None)  # It now says where the model is, too.
    if SEARCHED in kept:
        assert now[SEARCHED] == pytest.approx(kept.pop(SEARCHED), abs=0.1)
    for key, value in kept.items():
        if isinstance(value, float):
            kept[key] = pytest.approx(value, abs=0.11 if key.startswith("review") else 1e-3)
    changed = {key: now[key] for key, value in kept.items() if now[key] != value}
    assert not changed, changed
