"""Finds the edits to `conf/` that cannot reach `params.yaml`."""

from collections.abc import Iterator
from pathlib import Path

from boardlab.core.base.stage import Params
from boardlab.settings import layers, lock
from boardlab.settings.lock import IdleSettings
from boardlab.settings.schema import flatten


def survey(root: Path, used: list[layers.Layer]) -> IdleSettings:
    idle = IdleSettings()
    for layer in used:
        for key, value in layer.values.items():
            if layers.winner(used, key) is not layer:
                idle.overridden.setdefault(layer.path.as_posix(), {})[key] = value
    files = {path.relative_to(root) for path in root.glob("conf/**/*.yaml")}
    for path in sorted(files - {layer.path for layer in used}):
        text = (root / path).read_text("utf-8", errors="replace")
        lines = (line.partition("#")[0].rstrip() for line in text.splitlines())
        idle.unused[path.as_posix()] = lock.digest({"lines": list(filter(None, lines))})
    return idle


def overridden_edits(before: IdleSettings, used: list[layers.Layer], params: Params) -> list[str]:
    """Return a sentence for each value that was edited since `before`, but that `params` does not
    have.
    """
    given = flatten(params)
    found = []
    for layer in used:
        path = layer.path.as_posix()
        for key, old in before.overridden.get(path, {}).items():
            value = layer.values.get(key, old)
            winner = layers.winner(used, key)
            if winner and value not in (old, given.get(key), winner.values.get(key)):
                found.append(
                    f"{key} is {value} in {path}, but {winner.path.as_posix()} overrides it with "
                    f"{winner.values.get(key)}. To use your value, set it there."
                )
    return found


def unused_edits(before: IdleSettings, now: IdleSettings) -> Iterator[str]:
    """Yield a sentence for each file that was edited since `before`, but that is not in use."""
    for path, digest in now.unused.items():
        if before.unused.get(path, digest) != digest:
            yield f"the edit to {path} has no effect, since the settings do not use that file"
