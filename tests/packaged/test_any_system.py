"""The players' commands need neither the pipeline's libraries nor anything that only POSIX has."""

import ast
import tomllib

import pytest

from tests.paths import ROOT
from tests.workspaces import Workspace, ok

WITHOUT = """
import os, signal, sys
from importlib.machinery import PathFinder

PIPELINE = "torch pytorch_lightning dvc dvclive hydra omegaconf kaggle onnx pyarrow sklearn"
ABSENT = f"{PIPELINE} statsmodels matplotlib psutil ruamel greenlet joblib".split()

class Without(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in ABSENT else super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Without
for name in ("nice", "sched_getaffinity", "killpg", "setsid"):
    delattr(os, name)
for name in ("SIGHUP", "SIGALRM", "SIGUSR1"):
    delattr(signal, name)
"""
POSIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


@pytest.mark.slow
def test_every_players_command_runs_without_them(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT)
    script = ROOT / "scripts/check_play.py"
    assert "ok: app" in ok(Workspace(tmp_path).shell("python", script, PYTHONPATH=str(tmp_path)))


def test_the_source_imports_nothing_that_only_posix_has_and_names_its_encodings():
    for path in ROOT.glob("src/boardlab/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                assert not {each.name for each in node.names} & POSIX_ONLY, path
            elif isinstance(node, ast.ImportFrom):
                assert node.module not in POSIX_ONLY, path
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "read_text":
                assert node.args or "encoding" in [each.arg for each in node.keywords], path


def test_the_players_install_takes_a_part_of_the_full_ones_libraries():
    full, light = (
        set(tomllib.loads((ROOT / name).read_text())["project"]["dependencies"])
        for name in ("pyproject.toml", "play/pyproject.toml")
    )
    assert light < full
