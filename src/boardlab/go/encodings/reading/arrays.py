"""Lessons as the padded arrays that the reader trains on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.go.encodings.planes import unpack
from boardlab.go.encodings.reading import flags
from boardlab.go.encodings.reading.lessons import Lesson
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH, Window
from boardlab.go.encodings.views import View

_MAPS = {"flags": np.int16, "policy": np.float16, "later": np.int8, "ending": np.int16}


class Example(NamedTuple):
    lesson: Lesson
    window: Window
    kind: int = -1


def _maps(lesson: Lesson, window: Window, ending: Array) -> list[Array]:
    policy = np.zeros((window.size, window.size))
    for point, share in lesson.moves:
        policy[point] = share
    mine, theirs = unpack(lesson.later, window.size)
    maps = [
        flags.encode(lesson.view, window),
        policy[window.slices],
        (mine + 2 * theirs)[window.slices],
        ending,
    ]
    return [each.T for each in maps] if window.shape[0] > window.shape[1] else maps


def _bucket(window: Window) -> int:
    """Windows of nearly one shape share a batch, which then needs little padding."""
    return min(window.shape) // 2 * WIDTH + max(window.shape) // 2


def encode(examples: Sequence[Example]) -> dict[str, Array]:
    """Return a row for each example. `examples.judged` turns `ending` and `sign` into owners."""
    arrays: dict[str, Array] = {
        name: np.zeros((len(examples), HEIGHT, WIDTH), dtype) for name, dtype in _MAPS.items()
    }
    endings: dict[tuple[View | None, Window], Array] = {}
    for row, (lesson, window, _) in enumerate(examples):
        if (key := (lesson.ending, window)) not in endings:
            end = lesson.ending and lesson.ending._replace(last=0)
            endings[key] = flags.encode(end, window) if end else np.zeros(window.shape)
        for name, values in zip(_MAPS, _maps(lesson, window, endings[key]), strict=True):
            arrays[name][row, : len(values), : values.shape[1]] = values
    lessons = [example.lesson for example in examples]
    signs = [1 if each.ending and each.ending.mover == each.view.mover else -1 for each in lessons]
    return arrays | {
        "sign": np.array(signs, np.int8),
        "wins": np.array([-1 if each.wins is None else each.wins for each in lessons], np.float32),
        "weight": np.array([each.weight for each in lessons], np.float32),
        "kind": np.array([example.kind for example in examples], int),
        "move": arrays["policy"].reshape(len(examples), HEIGHT * WIDTH).argmax(1),
        "bucket": np.array([_bucket(example.window) for example in examples], int),
    }
