"""Lets DVC run temporary experiments in a folder such as `josé`.

DVC gives each experiment's copy a config file that names the workspace's cache, and it can write
that file only in ASCII. So the cache is named through a link whose own path is ASCII.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardlab.core.base.errors import BoardlabError

_COPIED_CONFIGS = (".git/config", ".dvc/config.local")
"""DVC writes these into each copy as well."""


@contextmanager
def dvc_variables(root: Path) -> Iterator[dict[str, str]]:
    """Yield the environment variables that `dvc exp run --temp` needs in this workspace."""
    _require_ascii_configs(root)
    cache = root.resolve() / ".dvc/cache"
    if str(cache).isascii():
        yield {}
        return
    from dvc.config import Config

    cache.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "cache")
        link.symlink_to(cache)
        # The system's level is the lowest, so a cache that the user has chosen still wins.
        system = Config(validate=False).read("system")
        system["cache"].setdefault("dir", str(link))
        with Config(folder, validate=False).edit("repo", validate=False) as config:
            config.update(system)
        yield {"DVC_SYSTEM_CONFIG_DIR": folder}


def _require_ascii_configs(root: Path) -> None:
    for name in _COPIED_CONFIGS:
        lines = (root / name).read_bytes().splitlines() if (root / name).is_file() else []
        for number, line in enumerate(lines, 1):
            if not line.isascii():
                raise BoardlabError(
                    f"{name}, line {number}: DVC copies this file for each experiment, and cannot "
                    "write a letter outside ASCII. Move that setting to your global config, or "
                    "give that path through a link."
                )
