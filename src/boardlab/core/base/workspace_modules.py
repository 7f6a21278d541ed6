"""Lets a command import the modules that a workspace adds, as its stages do through PYTHONPATH."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

from boardlab.core.base import imports


class _Finder(MetaPathFinder):
    """It is asked last, so a workspace's file never takes the place of an installed module.

    An entry in `sys.path` would not do, as it cannot add a module to boardlab's own packages.
    """

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if source := imports.source_of(name, self._root):
            return spec_from_file_location(name, self._root / source)
        folder = self._root.joinpath("src", *name.split("."))
        return ModuleSpec(name, None, is_package=True) if folder.is_dir() else None


@contextmanager
def importable(root: Path) -> Iterator[None]:
    finder = _Finder(root)
    sys.meta_path.append(finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
