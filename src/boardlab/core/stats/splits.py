"""Splits that depend on a record's own content, so adding data moves no record across."""

import hashlib

from boardlab.core.base.stage import Params

TRAIN = "train"
VALIDATION = "validation"
TEST = "test"


def fraction(key: str, seed: int) -> float:
    """Return a number in [0, 1) that is fixed by `key` and `seed`."""
    return int.from_bytes(hashlib.sha256(f"{seed} {key}".encode()).digest()[:7]) / 2**56


def assign(key: str, settings: Params) -> str:
    draw = fraction(key, settings["seed"])
    if draw < settings["test"]:
        return TEST
    return VALIDATION if draw < settings["test"] + settings["validation"] else TRAIN
