"""Fuzz one reader with atheris: `python -m tests.fuzz go:sgf [SECONDS]`.

Each module here has `READERS`, which maps a name to a function of bytes and a list of good inputs.
The function may refuse its input with `BoardlabError`. Any other error, or a stall, is a finding.
"""

import importlib
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import numba

numba.config.DISABLE_JIT = True  # As Python, the trie's walk is traced and its indices checked.

with atheris.instrument_imports(include=["boardlab", "sgfmill"]):
    from boardlab.core.base.errors import BoardlabError

    module, _, name = sys.argv[1].partition(":")
    read, seeds = importlib.import_module(f"tests.fuzz.{module}").READERS[name]


def try_one(data):
    with suppress(BoardlabError):
        read(data)


folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
for number, seed in enumerate(seeds):
    read(seed)
    (folder / f"seed-{number}").write_bytes(seed)
seconds = sys.argv[2] if len(sys.argv) > 2 else 600
options = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={folder}/", str(folder)]
atheris.Setup([sys.argv[0], *options], try_one)
atheris.Fuzz()
