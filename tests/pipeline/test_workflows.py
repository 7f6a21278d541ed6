"""The recipes of the docs on experiments and training, and the tutorial, with the real tools."""

import hashlib
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

import psutil
import pytest

from tests.paths import ROOT
from tests.pipeline.conftest import S3_KEYS
from tests.ports import free_ports
from tests.workspaces import Workspace, environment, ok

pytestmark = pytest.mark.slow
TREES = "scrabble.models.rack_only.network.max_iter"


def clone(workspace, folder):
    ok(workspace.shell("git", "clone", ".", folder))
    shutil.copytree(workspace / "conf/local", folder / "conf/local")
    return Workspace(folder)


def test_a_queued_grid_is_run_compared_and_applied(workspace):
    source = workspace / "src/boardlab/tictactoe/baselines.py"
    source.write_text(source.read_text().replace("mean() >= 0.5", "mean() < 0.5"))
    rate = "tictactoe.models.best.train.optimizer.lr"
    queue = ("dvc", "exp", "run", "tictactoe-predict", "--queue")
    ok(workspace.shell(*queue, "-S", f"{rate}=0.0001,0.0002", "-n", "lr"))
    ok(workspace.shell("git", "checkout", "src"))
    log = ok(workspace.shell("dvc", "exp", "run", "--run-all"))
    assert "Running stage 'tictactoe-train@best'" in log and "train@reference':" not in log
    docs = (ROOT / "docs/training/experiments.md").read_text().replace("\\\n", "")
    command = re.findall(r"^dvc exp show.*", docs, re.MULTILINE)[0].replace("scrabble", "tictactoe")
    shown = ok(workspace.shell(*shlex.split(command), "--md"))
    assert re.search(r"lr-2.*\| 0\.\d+ +\| 0\.0002 ", shown), shown
    assert max(map(len, shown.splitlines())) <= 130
    assert rate in ok(workspace.shell("dvc", "exp", "diff", "lr-1", "lr-2"))
    ok(workspace.shell("dvc", "exp", "apply", "lr-2"))
    assert workspace.metrics("tictactoe")["majority"]["accuracy"] < 0.5  # It ran the queued code.
    assert "tictactoe/best.json" in ok(workspace.shell("dvc", "metrics", "diff"))
    assert "index.html" in ok(workspace.shell("dvc", "plots", "diff"))


def test_a_temporary_experiment_on_all_games_finds_a_relative_mirror(workspace, tmp_path):
    boards = (workspace / "src/boardlab/tictactoe/demo/endings.csv").read_bytes()
    (tmp_path / "mirror/data.invalid").mkdir(parents=True)
    (tmp_path / "mirror/data.invalid/endings.csv").write_bytes(boards)
    file = {"url": "https://data.invalid/endings.csv", "sha256": hashlib.sha256(boards).hexdigest()}
    workspace.configure(
        "data.tictactoe.boards.path=data/no-path", f"data.tictactoe.boards.files=[{file}]"
    )
    before = workspace.metrics("scrabble")
    places = {"BOARDLAB_MIRROR": "../mirror", "BOARDLAB_CACHE": str(tmp_path / "cache")}
    ran = workspace.shell("dvc", "exp", "run", "--temp", "-S", f"{TREES}=1", **places).stages_run
    assert {"tictactoe-download", "scrabble-predict", "report"} <= set(ran)
    assert [stage for stage in ran if "train" in stage] == ["scrabble-train@rack_only"]
    assert not any(stage.startswith("go-") for stage in ran)
    assert workspace.metrics("scrabble") == before


def test_a_fresh_clone_gives_the_same_bytes(built, tmp_path):
    second = clone(built, tmp_path / "clone")
    # The first was made with one thread in the environment. This one may have two.
    assert len(second.shell("boardlab", "run", OMP_NUM_THREADS="2").stages_run) > 30
    assert ok(second.shell("git", "status", "--porcelain")) == ""


def test_training_that_is_killed_resumes_to_the_same_weights(workspace):
    workspace.configure("scrabble.models.reference.train={epochs: 12, patience: null}")
    command = ("boardlab", "scrabble", "train", "--model", "reference")
    network = workspace / "models/scrabble/reference/network"
    ok(workspace.shell(*command))
    unbroken = {path.name: path.read_bytes() for path in network.iterdir()}
    shutil.rmtree(network)
    with subprocess.Popen(command, cwd=workspace.path, env=environment()) as process:
        while process.poll() is None and not any(workspace.path.glob(".checkpoints/*/*/[!.]*")):
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert not network.exists()
    assert "resuming after epoch" in ok(workspace.shell(*command))
    assert {path.name: path.read_bytes() for path in network.iterdir()} == unbroken


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("boardlab scrabble train --model reference", "dvc repro scrabble-train@reference"),
        ("boardlab run scrabble", "boardlab scrabble train --model reference"),
        ("dvc exp run --temp scrabble-train@reference",) * 2,
    ],
)
def test_training_that_is_terminated_resumes_however_it_is_started(workspace, first, then):
    workspace.configure("scrabble.models.reference.train={epochs: 12, patience: null}")
    with subprocess.Popen(first.split(), cwd=workspace.path, env=environment()) as process:
        while process.poll() is None and not any(workspace.path.glob(".checkpoints/*/*/[!.]*")):
            time.sleep(0.01)
        is_ours = first.startswith("boardlab")
        (process if is_ours else psutil.Process(process.pid).children(True)[-1]).terminate()
    assert process.returncode == 143 if is_ours else process.returncode != 0
    assert "resuming" in ok(workspace.shell(*then.split()))
    assert not any(workspace.path.glob(".checkpoints/*/*/*"))


def test_an_experiment_on_one_game_runs_in_a_fresh_clone(built, tmp_path):
    second, change = clone(built, tmp_path / "clone"), "tictactoe.models.best.network.hidden=16"
    ok(second.shell("dvc", "exp", "run", "tictactoe-submit", "-S", change, "-n", "narrow"))
    assert "narrow" in ok(second.shell("dvc", "exp", "list"))


def test_the_debug_preset_with_callbacks_and_a_logger_runs_a_whole_game(workspace):
    workspace.configure("+debug=default", "+logger=csv", "+callbacks=[early_stopping,lr_monitor]")
    ok(workspace.shell("boardlab", "run", "scrabble"))
    curves = workspace / "models/scrabble/best/curves/plots/metrics"
    assert len((curves / "lr-AdamW.tsv").read_text().splitlines()) == 2
    assert any((workspace / "outputs/logs").rglob("metrics.csv"))


def test_two_processes_write_one_set_of_files_and_learn_as_well_as_one(workspace):
    folder, single = (
        workspace / "models/scrabble/best",
        workspace.metrics("scrabble")["best"]["rmse"],
    )
    files = sorted(folder.rglob("*"))
    weights = (folder / "network/model.safetensors").read_bytes()
    workspace.configure("trainer=ddp", "trainer.accelerator=cpu")
    assert "torchrun" in ok(workspace.shell("dvc", "repro", "scrabble-card@best"))
    assert sorted(folder.rglob("*")) == files
    assert (folder / "network/model.safetensors").read_bytes() != weights
    assert workspace.metrics("scrabble")["best"]["rmse"] == pytest.approx(single, rel=0.1)


def test_two_nodes_train_as_two_processes_on_one_do(workspace, tmp_path):
    stage = ("-m", "boardlab.scrabble.stages.train", "reference")
    weights = workspace / "models/scrabble/reference/network/model.safetensors"
    workspace.configure("trainer=ddp", "trainer.accelerator=cpu")
    single = weights.read_bytes()
    ok(workspace.shell("boardlab", "scrabble", "train", "--model", "reference"))
    on_one_node = weights.read_bytes()
    shutil.rmtree(weights.parent)
    (port,) = free_ports(1)
    launcher = f"torchrun --nnodes=2 --master-addr=127.0.0.1 --master-port={port} --node-rank="
    workspace.configure(f"trainer.launcher={launcher}0")
    with ThreadPoolExecutor() as nodes:
        second = nodes.submit(workspace.shell, *f"{launcher}1".split(), *stage, PYTHONPATH="src")
        ok(workspace.shell("dvc", "repro", "scrabble-train@reference"))
        ok(second.result())
    assert weights.read_bytes() == on_one_node != single


def test_experiments_run_side_by_side_each_with_its_own_device(workspace):
    """The recipe for one experiment on each GPU. The stage prints the device that it was given."""
    workspace.configure("trainer.launcher=printenv CUDA_VISIBLE_DEVICES && PYTHONPATH=src python")
    runs = []
    for device in "56":
        seed = f"scrabble.models.reference.train.seed={device}"
        command = f"dvc exp run scrabble-train@reference --temp -n on-{device} -S {seed}".split()
        env = environment(CUDA_VISIBLE_DEVICES=device)
        runs.append(subprocess.Popen(command, cwd=workspace.path, env=env, stdout=PIPE, text=True))
        assert f"{device}\n" in iter(runs[-1].stdout.readline, "")
    assert [run.communicate() and run.returncode for run in runs] == [0, 0]
    change = workspace.shell("dvc", "exp", "diff", "on-5", "on-6", "--json").json["params"]
    assert change["params.yaml"][seed[:-2]] == {"old": 5, "new": 6, "diff": 1}


def test_the_tutorial(workspace):
    shutil.copytree(ROOT / "docs/tutorial", workspace / "docs/tutorial")
    estimator, script, with_encoding = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/training/new-model.md").read_text(), re.DOTALL
    )
    result = workspace.shell("sh", "-ec", estimator)
    assert [stage for stage in result.stages_run if "train" in stage] == ["tictactoe-train@forest"]
    assert re.search(r"forest.*(unclear|worse)", result.out), result.out
    result = workspace.shell("sh", "-ec", script)
    assert [stage for stage in result.stages_run if "train" in stage] == ["scrabble-train@rack"]
    assert re.search(r"^rack +\d", result.out, re.MULTILINE)
    assert workspace.metrics("scrabble")["rack"]["rmse_over_reference"]["ratio"] < 1
    assert re.search(r"^rack +(better|worse|unclear) .* to ", result.out, re.MULTILINE)
    assert workspace.boardlab("scrabble", "train", "--model", "rack").status == 0
    plots = workspace.shell("dvc", "plots", "show", "--json").json["data"]
    assert sum("rack/curves" in name and "/loss.tsv" in name for name in plots) == 2
    before = workspace.metrics("scrabble")["rack"]["rmse"]
    assert "scrabble-encode@rack" in workspace.shell("sh", "-ec", with_encoding).stages_run
    assert workspace.metrics("scrabble")["rack"]["rmse"] != before
    review = (
        "scrabble",
        "review",
        ROOT / "src/boardlab/scrabble/demo/sample.gcg",
        "--model",
        "rack",
    )
    assert "Model: rack" in ok(workspace.shell("boardlab", *review))


def test_a_clone_pulls_working_models_from_s3(s3, workspace, tmp_path):
    make = f"import s3fs; s3fs.S3FileSystem(endpoint_url={s3!r}).mkdir('bucket')"
    ok(workspace.shell("python", "-c", make, **S3_KEYS))
    ok(workspace.shell("dvc", "remote", "add", "--default", "store", "s3://bucket/boardlab"))
    ok(workspace.shell("dvc", "remote", "modify", "store", "endpointurl", s3))
    ok(workspace.shell("git", "commit", "-am", "Add a remote"))
    ok(workspace.shell("dvc", "push", **S3_KEYS))
    second = clone(workspace, tmp_path / "clone")
    ok(second.shell("dvc", "pull", **S3_KEYS))
    for command in (
        ("tictactoe", "judge", "xxxoobbbb"),
        ("go", "similar", ROOT / "src/boardlab/go/demo/sample.sgf"),
        ("scrabble", "review", ROOT / "src/boardlab/scrabble/demo/sample.gcg"),
    ):
        assert (
            second.boardlab(*command, "--json").json == workspace.boardlab(*command, "--json").json
        )
    assert second.shell("dvc", "repro").stages_run == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads GNU OpenMP's settings")
def test_training_does_not_spin_while_it_waits(built, monkeypatch):
    monkeypatch.delenv("OMP_WAIT_POLICY", raising=False)
    load = ("python", "-c", "import boardlab.go.stages.train, torch")
    assert "GOMP_SPINCOUNT = '0'" in ok(built.shell(*load, OMP_DISPLAY_ENV="verbose"))
