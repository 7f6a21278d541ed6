"""An edit makes stale the stages that it can affect, and no others."""

import re
from fnmatch import fnmatch

import pytest
import yaml

from boardlab.core.base.stage import load_params
from boardlab.settings import code
from tests.paths import ROOT

GO_EMBEDDING = "go-predict go-adapt go-submit"

LISTING_PLAYS = "scrabble-encode@best scrabble-encode@hgb scrabble-calibrate@* scrabble-predict"


def lists(workspace):
    code.write(load_params(workspace.path), workspace.path)
    return {path.name: path.read_text() for path in (workspace / code.FOLDER).iterdir()}


def stale_after(workspace, path):
    before = lists(workspace)
    with (workspace / path).open("a") as source:
        source.write("\n")
    return {name for name, text in lists(workspace).items() if text != before[name]}, set(before)


@pytest.mark.parametrize(
    ("path", "stages"),
    [
        ("core/training/muon.py", "go-train@best go-train@reader go-learn"),
        ("core/training/callbacks.py", "*-train@* go-learn"),
        ("core/base/console.py", ""),
        ("core/io/downloads.py", "*-download scrabble-calibrate@* report"),
        ("cli/go.py", ""),
        ("go/study/app.py", ""),
        ("scrabble/review/verdicts.py", ""),
        ("go/models/corner_cnn.py", "go-train@reference"),
        (
            "go/encodings/fight/shape.py",
            f"go-encode@best go-calibrate@best go-encode@reader go-calibrate@reader {GO_EMBEDDING}",
        ),
        ("go/reader/mining/tactics.py", "go-collect@*"),
        ("go/reader/search.py", "go-learn go-calibrate@* go-collect@* go-predict"),
        ("go/similarity/votes/voters.py", "go-adapt"),
        ("scrabble/engine/search.py", f"{LISTING_PLAYS} scrabble-leaves"),
        ("scrabble/formats/play_features.py", f"{LISTING_PLAYS} scrabble-train@best"),
        ("scrabble/evaluation/blending.py", "scrabble-predict"),
        ("tictactoe/symmetry.py", "tictactoe-clean tictactoe-train@best"),
        ("report/head.html", "report"),
        ("report/section.html", "report"),
        ("go/report.html", "report"),
        ("go/description.py", "go-card report"),
        ("core/base/games.py", ""),
    ],
)
def test_an_edit_and_the_stages_that_go_stale(here, path, stages):
    stale, every = stale_after(here, f"src/boardlab/{path}")
    assert stale == {name for name in every if any(fnmatch(name, s) for s in stages.split())}


@pytest.mark.parametrize("folder", ["src/mine", "mine"])
def test_a_users_optimiser_and_what_it_imports_count_wherever_they_are(here, folder):
    (here / folder).mkdir()
    (here / folder / "optimizer.py").write_text("from . import steps\n")
    (here / folder / "steps.py").write_text("")
    here.configure("scrabble.models.best.train.optimizer._target_=mine.optimizer.Mine")
    assert stale_after(here, f"{folder}/steps.py")[0] == {"scrabble-train@best"}


def test_a_code_key_is_an_optional_extra(here):
    (here / "src/table.csv").write_text("1,2\n")
    here.configure("+go.models.reference.code.network=src/table.csv")
    assert stale_after(here, "src/table.csv")[0] == {"go-train@reference"}
    assert stale_after(here, "src/boardlab/go/models/fight_net.py")[0] == {"go-train@best"}


def test_dvc_yaml_is_short_and_each_stage_depends_on_its_own_list():
    text = (ROOT / "dvc.yaml").read_text()
    assert len(text.splitlines()) <= 350 and "src/" not in text
    for name, stage in list(yaml.safe_load(text)["stages"].items())[1:]:
        stage = stage.get("do", stage)
        commands = str(stage["cmd"])
        if name.endswith("-card"):
            assert f"{code.FOLDER}/{name}" in stage["deps"]
            continue
        assert f"{code.FOLDER}/{name}{'@${key}' * ('${key}' in commands)}" in stage["deps"]
        module = "report.page" if name == "report" else name.replace("-", ".stages.")
        assert module in re.findall(r"-m boardlab\.([\w.]+)", commands)


def test_the_demo_data_stays_under_3_mb():
    files = [path for path in (ROOT / "src").glob("boardlab/*/demo/*") if path.is_file()]
    assert 0 < sum(path.stat().st_size for path in files) < 3_000_000
