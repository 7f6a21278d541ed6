"""What docs/training/lightning.md promises, on every real network.

`make test-gpu` runs these on a GPU."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from boardlab.core.base.stage import build, load_params
from boardlab.core.io import inference
from boardlab.core.training import hardware
from tests.core.training.networks import ACCELERATOR, EPOCHS, NETWORKS, STEPS, Network, Steps
from tests.core.training.toy import crash, sigterm
from tests.paths import ROOT
from tests.workspaces import Workspace, ok

pytestmark = pytest.mark.filterwarnings("ignore:.*AMP with fp16 is not supported on CPU")
PRECISIONS = ["32-true", "bf16-mixed", "16-mixed"]
_TRAINER_SECTION = (
    (ROOT / "docs/training/lightning.md").read_text().split("## The Trainer")[1].split("##")[0]
)
EXAMPLES = re.findall(r"(?m)^boardlab (configure .*)", _TRAINER_SECTION)


@pytest.fixture(scope="session", autouse=True)
def device():
    """A missing GPU is an error before any work, and never a skipped test."""
    return hardware.accelerator(ACCELERATOR)


@pytest.fixture(params=NETWORKS)
def network(request, built):
    return Network(built.path, request.param).link_tensors()


@pytest.fixture(scope="module")
def configured(built, tmp_path_factory):
    """Gives the folder of a workspace's settings after the docs' examples, typed in order."""
    workspace = Workspace(tmp_path_factory.mktemp("examples") / "workspace")
    shutil.copytree(built.path, workspace.path, ignore=shutil.ignore_patterns("cache", "tensors"))
    folders = []
    for example in EXAMPLES:
        ok(workspace.boardlab(*shlex.split(example, comments=True)))
        folders.append(tmp_path_factory.mktemp("settings"))
        shutil.copy(workspace / "params.yaml", folders[-1])
    return folders


def untrained(network):
    torch.manual_seed(network.config["train"]["seed"])
    return build(network.config["network"])


def has_learned(network, trained):
    start = dict(untrained(network).named_parameters()) or untrained(network).state_dict()
    return any(not torch.equal(trained.tensors[name], start[name]) for name in start)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_a_run_that_is_broken_twice_ends_as_an_unbroken_one(network, precision):
    network.trainer["precision"] = precision
    unbroken = network.train()
    assert has_learned(network, unbroken)

    with pytest.raises(InterruptedError):
        network.train(at=STEPS + 2, stop=crash)
    with pytest.raises(SystemExit, match="143"):
        network.train(at=4, stop=sigterm)
    resumed = network.train()

    assert Steps.count == (EPOCHS - 1) * STEPS - 4
    torch.testing.assert_close(resumed.tensors, unbroken.tensors, rtol=0, atol=0)
    assert resumed.curves == unbroken.curves


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_export_answers_on_the_cpu_as_the_network_does_on_its_device(
    network, precision, device
):
    network.trainer["precision"] = precision
    network.config["train"]["epochs"] = 1
    trained = network.train()
    rows = trained.job.rows["train"][:5]
    inputs = [trained.job.arrays[name][rows] for name in trained.module.inputs]
    module = untrained(network)
    module.load_state_dict(trained.tensors)

    with torch.no_grad(), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        outputs = module.to(device).eval()(*(torch.tensor(each).to(device) for each in inputs))
    exported = inference.Network(network.layout.network(network.model), threads=1)
    answers = exported(trained.job.arrays, rows)

    outputs = outputs if isinstance(outputs, tuple) else (outputs,)
    for name, expected in zip(module.outputs, outputs, strict=True):
        assert answers[name].dtype == np.float32
        np.testing.assert_allclose(answers[name], expected.cpu(), rtol=1e-3, atol=1e-3)


@pytest.mark.filterwarnings("ignore:Early stopping conditioned on metric")
@pytest.mark.filterwarnings("ignore:.*Anomaly Detection has been enabled")
@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("typed", range(len(EXAMPLES)), ids=EXAMPLES)
def test_each_example_of_the_docs_trains(built, configured, name, typed):
    network = Network(built.path, name, load_params(configured[typed])).link_tensors()
    network.config["train"]["epochs"] = 1
    trained = network.train()
    assert Steps.count == STEPS
    assert np.isfinite(trained.curves["train/loss"]).all()


@pytest.mark.parametrize("precision", PRECISIONS)
def test_gradients_are_clipped_in_every_precision(built, precision):
    """Go's `reference` has fused Adam, which takes no step along a gradient far below `eps`."""
    network = Network(built.path, "go/reference").link_tensors()
    network.trainer |= {"precision": precision, "gradient_clip_val": 1e-12}
    weights = network.train().tensors["embed.weight"]
    assert 0 < (weights - untrained(network).embed.weight).abs().max() < 1e-5


def test_settings_for_gradients_leave_the_perceptron_as_it_is(built):
    network = Network(built.path, "tictactoe/reference").link_tensors()
    plain = network.train()
    network.trainer |= {"gradient_clip_val": 0.01, "accumulate_grad_batches": 3}
    changed = network.train()
    assert (changed.weights, changed.curves) == (plain.weights, plain.curves)


@pytest.mark.slow
def test_two_processes_reach_the_weights_of_one(built):
    names = [name for name in NETWORKS if not name.startswith("tictactoe")]
    networks = [Network(built.path, name).link_tensors() for name in names]
    alone = [network.train_without_chance().tensors for network in networks]
    shutil.rmtree("models")

    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone"]
    processes = ["--local-addr=127.0.0.1", "--nproc-per-node=2"]
    program = ["-m", "tests.core.training.networks", built.path, *names]
    ok(Workspace(Path()).shell(*torchrun, *processes, *program, PYTHONPATH=f"{ROOT}/src:{ROOT}"))

    for network, expected in zip(networks, alone, strict=True):
        shared = load_file(network.layout.network(network.model) / "model.safetensors")
        torch.testing.assert_close(shared, expected, rtol=1e-4, atol=1e-5)
