"""The workspace's source files that a module needs, read from import statements."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from boardlab.core.base.errors import BoardlabError

SEARCHED = ("src", ".")
"""Where a stage's `PYTHONPATH=src python -m` finds the workspace's modules."""
NO_RESULT_DEPENDS = {f"boardlab.core.base.{name}" for name in ("console", "errors", "games")}
"""Every stage imports these, but an edit of a message or a new game must not retrain a model."""


def targets(settings: Any) -> Iterator[str]:
    """Yield every `_target_` in a nest of settings."""
    if isinstance(settings, dict):
        if "_target_" in settings:
            yield str(settings["_target_"])
        settings = list(settings.values())
    for each in settings if isinstance(settings, list) else ():
        yield from targets(each)


def source_of(module: str, root: Path) -> Path | None:
    """Return a module's file, from `root`, or None if the module is not the workspace's."""
    stems = (Path(folder, *module.split(".")) for folder in SEARCHED)
    paths = (path for stem in stems for path in (stem / "__init__.py", Path(f"{stem}.py")))
    return next((path for path in paths if (root / path).is_file()), None)


class Graph:
    """The imports of a workspace as it stands. Each module is looked up and read only once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._read = cache(self._files_and_imports)

    def needed(self, names: Iterable[str]) -> set[Path]:
        """Return the files behind some dotted names, and all that those import."""
        files: set[Path] = set()
        seen = {"", *NO_RESULT_DEPENDS}
        pending = list(names)
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                own, imported = self._read(name)
                files |= own
                pending += imported
        return files

    def _files_and_imports(self, name: str) -> tuple[set[Path], list[str]]:
        """A module that names a page's template depends on the templates beside it too."""
        parent = name.rpartition(".")[0]
        if not (source := source_of(name, self.root)):
            return set(), [parent]
        package = name if source.name == "__init__.py" else parent
        try:
            imported, names_a_page = _mentions((self.root / source).read_bytes(), package)
        except SyntaxError as error:
            raise BoardlabError(f"{source}, line {error.lineno}: {error.msg}") from None
        beside = (self.root / source).parent.glob("*.html") if names_a_page else ()
        return {source, *(source.with_name(page.name) for page in beside)}, [parent, *imported]


@lru_cache(1024)
def _mentions(source: bytes, package: str) -> tuple[list[str], bool]:
    """Return the dotted names that a module imports, and whether it names a page."""
    imported = []
    names_a_page = False
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                imported += [alias.name for alias in names]
            case ast.ImportFrom(module, names, level):
                origin = [package.rsplit(".", level - 1)[0]] if level else []
                imported += [".".join(filter(None, [*origin, module, n.name])) for n in names]
            case ast.Constant(str(text)) if text.endswith(".html"):
                names_a_page = True
    return imported, names_a_page


def listing(files: Iterable[Path], root: Path) -> str:
    """Return each file's digest and path, as `sha256sum` prints them."""
    return "".join(
        f"{hashlib.sha256((root / path).read_bytes()).hexdigest()}  {path.as_posix()}\n"
        for path in sorted(files)
    )
