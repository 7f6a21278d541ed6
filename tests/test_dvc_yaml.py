"""DVC does not follow imports, so each stage's code dependencies are held to them."""

import ast
import shutil

import pytest
import yaml

from boardlab.settings import compose
from tests.imports import ROOT, closure

STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]


@pytest.fixture(scope="module")
def params(tmp_path_factory):
    root = tmp_path_factory.mktemp("defaults")
    shutil.copytree(ROOT / "conf", root / "conf", ignore=shutil.ignore_patterns("local"))
    return compose.composed(root)


def covers(dep, source):
    return source == dep or source.startswith(f"{dep}/")


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_lists_the_code_that_it_imports_and_no_other(name, params):
    stage = STAGES[name].get("do", STAGES[name])
    game, _, step = name.partition("-")
    needed = closure(stage["cmd"].split(" -m ")[1].split()[0])
    deps = {dep for dep in stage["deps"] if dep.startswith("src/")}
    part = "network" if step == "train" else "encoding"
    for model in params.get(game, {}).get("models", {}).values():
        if f"${{item.code.{part}}}" in stage["deps"] or "src/boardlab/go/encodings" in deps:
            needed |= closure(model[part]["_target_"].rpartition(".")[0])
            deps.add(model["code"][part])
    assert [s for s in needed if not any(covers(dep, s) for dep in deps)] == []
    assert [dep for dep in deps if not any(covers(dep, s) for s in needed)] == []
    assert not any("/cli/" in source for source in needed)


def test_package_files_hold_no_code_since_no_stage_lists_them():
    for path in (ROOT / "src").rglob("__init__.py"):
        assert [type(node) for node in ast.parse(path.read_text()).body] == [ast.Expr], path


def test_the_demo_data_stays_under_3_mb():
    files = [path for path in (ROOT / "src").glob("boardlab/*/demo/*") if path.is_file()]
    assert 0 < sum(path.stat().st_size for path in files) < 3_000_000
