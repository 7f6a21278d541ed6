"""The questions that a stored model is asked. Each version's `answers.json` holds its replies."""

import json
from pathlib import Path

import pytest

from boardlab import api
from boardlab.settings.schema import flatten

FIRST = Path(__file__).parent / "1"
PROBLEM, GAME = FIRST / "sample.sgf", FIRST / "sample.gcg"


def answers(workspace):
    turns = workspace.boardlab("scrabble", "review", GAME, "--json").json
    return {
        "similar": workspace.boardlab("go", "similar", PROBLEM, "--json").json,
        "embed": api.Go(workspace.path).embed(PROBLEM, by="shape")[0, ::16].tolist(),
        "moves": workspace.boardlab("scrabble", "moves", GAME, "--turn", 5, "--json").json,
        "review": turns | {"turns": turns["turns"][:8]},
    }


def leaves(value):
    """Lists as objects, so that `flatten` reaches every value."""
    if isinstance(value, list):
        value = dict(enumerate(value))
    return {k: leaves(v) for k, v in value.items()} if isinstance(value, dict) else value


def assert_answers_as_recorded(workspace, path):
    """A later release may say more, but nothing else."""
    then, now = (flatten(leaves(x)) for x in (json.loads(path.read_text()), answers(workspace)))
    for key, value in then.items():
        rounding = 0.11 if key.startswith("review") else 1e-3
        wanted = pytest.approx(value, abs=rounding) if isinstance(value, float) else value
        assert now[key] == wanted, key
