"""A damaged cache is made again. Any other damaged file is named, with a repair that works."""

import random
import shlex
import shutil

import numba
import numpy as np
import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.array_cache import cached_arrays
from boardlab.scrabble.engine.cache import cached
from tests.paths import ROOT
from tests.workspaces import DEMO, Workspace, ok

SIMILAR = ("go", "similar", DEMO["go"] / "sample.sgf", "--model", "best")
MOVES = ("scrabble", "moves", DEMO["scrabble"] / "sample.gcg", "--turn", 5)
COMPILED = """
import numpy as np
from boardlab.scrabble.engine.leaves import rank
print(rank(np.arange(3), 3))"""


def test_no_damage_to_a_cached_file_changes_what_it_gives(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path))
    built, rng = [], random.Random(0)

    def ask():
        arrays = cached_arrays("kind", [b"key"], lambda: built.append(1) or {"a": np.arange(9)}, 5)
        return {name: (array.dtype, array.tolist()) for name, array in arrays.items()}

    right = ask()
    assert ask() == right and len(built) == 1
    (path,) = tmp_path.glob("kind/*")
    whole = path.read_bytes()
    for at in range(len(whole)):
        flipped = bytes([whole[at] ^ 1 << rng.randrange(8)])
        for data in (whole[:at], whole[:at] + flipped + whole[at + 1 :]):
            path.write_bytes(data)
            assert ask() == right


def test_a_damaged_numba_cache_is_compiled_again_and_a_sound_one_serves_every_clone(tmp_path):
    def run(**env):
        return ok(
            Workspace(tmp_path).shell("python", "-c", COMPILED, BOARDLAB_CACHE=tmp_path, **env)
        )

    right = run()
    (code,), (index,) = tmp_path.rglob("*rank*.nbc"), tmp_path.rglob("*rank*.nbi")
    whole = code.read_bytes()
    code.write_bytes(whole[:200] + bytes(600) + whole[800:])
    assert run() == right and code.read_bytes()[200:800] != bytes(600)
    index.write_bytes(index.read_bytes()[:100])
    assert run() == right
    index.write_bytes(b"")
    index.with_name(f"{index.name}.crc").unlink()
    assert run() == right
    written = code.stat().st_mtime_ns
    assert run(PYTHONPATH=shutil.copytree(ROOT / "src", tmp_path / "clone")) == right
    assert list(tmp_path.rglob("*rank*.nbc")) == [code] and code.stat().st_mtime_ns == written


def test_what_is_built_with_numba_turned_off_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(numba.config, "DISABLE_JIT", True)
        cached([], lambda: {"a": np.zeros(1)})
    assert cached([], lambda: {"a": np.ones(1)})["a"] == 1


def test_a_cache_that_cannot_be_written_names_the_variable(tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path / "home/cache"))
    with pytest.raises(BoardlabError, match="Set BOARDLAB_CACHE"):
        cached_arrays("kind", [], dict, 5)
    assert "Set BOARDLAB_CACHE" in Workspace(tmp_path).shell("python", "-c", COMPILED).err


def test_the_repair_that_the_error_names_works(workspace):
    for pattern, command in [
        ("models/go/best/projection.safetensors", SIMILAR),
        ("outputs/go/index/vectors.safetensors", SIMILAR),
        ("models/scrabble/best/**/counts.npy", MOVES),
        ("data/tictactoe/clean/boards.parquet", ("tictactoe", "encode")),
        ("metrics/tictactoe.json", ("tictactoe", "submit")),
    ]:
        (path,) = workspace.path.glob(pattern)
        path.write_bytes((whole := path.read_bytes())[: len(whole) // 2])
        named = ["--model", "best"] if command in (SIMILAR, MOVES) else []
        error = workspace.shell("boardlab", *command, *named).error
        assert path.parent.name in error
        ok(workspace.shell(*shlex.split(error.partition("workspace: ")[2].splitlines()[0])))
        assert path.read_bytes() == whole
