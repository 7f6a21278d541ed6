"""How a training tells the search that started it how its learning curve is going.

The search reads each trial's output anyway, so a point of the curve is one line of it.
"""

import os
import re

from boardlab.core.base.console import note

VARIABLE = "BOARDLAB_TRIAL"
"""A search sets this to the trial's name."""
_LINE = re.compile(r"curve of (?P<model>[\w-]+) at (?P<done>[\d.]+): (?P<loss>\S+)$")


def name() -> str:
    """Return the name of the trial that this process is part of, or else nothing."""
    return os.environ.get(VARIABLE, "")


def report(model: str, done: float, loss: float) -> None:
    """Give a model's loss, once the share `done` of its training is over."""
    if name():
        note(f"curve of {model} at {done:.4f}: {loss}")


def point_in(line: str, model: str) -> tuple[float, float] | None:
    """Return the share and the loss, if `report` wrote this line about this model."""
    found = _LINE.search(line.rstrip())
    return (
        (float(found["done"]), float(found["loss"])) if found and found["model"] == model else None
    )
