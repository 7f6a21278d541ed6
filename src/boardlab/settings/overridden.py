"""Finds the edits to `conf/` that cannot reach `params.yaml`, since a later file overrides them."""

from collections.abc import Iterator

from boardlab.core.base.stage import Params
from boardlab.settings import layers
from boardlab.settings.lock import Overridden
from boardlab.settings.schema import flatten


def survey(used: list[layers.Layer]) -> Overridden:
    by_file = {
        layer.path.as_posix(): {
            key: value
            for key, value in layer.values.items()
            if layers.winner(used, key) is not layer
        }
        for layer in used
    }
    return {path: values for path, values in by_file.items() if values}


def edits(before: Overridden, used: list[layers.Layer], params: Params) -> Iterator[str]:
    """Yield a sentence for each value that was edited since `before`, but that `params` lacks."""
    given = flatten(params)
    for layer in used:
        path = layer.path.as_posix()
        for key, old in before.get(path, {}).items():
            value = layer.values.get(key, old)
            winner = layers.winner(used, key)
            if winner and value not in (old, given.get(key), winner.values.get(key)):
                yield (
                    f"{key} is {value} in {path}, but {winner.path.as_posix()} overrides it with "
                    f"{winner.values.get(key)}. To use your value, set it there."
                )
