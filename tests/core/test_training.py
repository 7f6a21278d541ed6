import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.layout import Layout
from boardlab.core.io import tensors
from boardlab.core.io.inference import Network
from boardlab.core.training import supervisor
from boardlab.core.training.batches import Batches
from boardlab.core.training.job import MAIN, training_job
from boardlab.core.training.learner import Learner


class Toy(Learner):
    inputs, outputs = ("x",), ("y",)
    steps_left = None

    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Conv2d(1, 2, 2),
            torch.nn.Flatten(),
            torch.nn.Dropout(0.2),
            torch.nn.Linear(2, 1),
        )

    def forward(self, x):
        return self.layers(x)[:, 0]

    def losses(self, batch):
        if Toy.steps_left is not None and self.training:
            Toy.steps_left -= 1
            if Toy.steps_left < 0:
                raise InterruptedError
        return {"loss": (self(batch["x"]) - batch["target"]).square().mean()}


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(supervisor, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    x = np.random.default_rng(0).normal(size=(80, 1, 2, 2)).astype(np.float32)
    rows = {"train": np.arange(64), "validation": np.arange(64, 80)}
    layout = Layout("toy")
    tensors.save(layout.tensors("m"), tensors.Encoded({"x": x, "target": x.sum((1, 2, 3))}, rows))

    def run(
        steps=None,
        accelerator="cpu",
        optimizer="torch.optim.AdamW",
        lr=0.05,
        precision="32-true",
        **changes,
    ):
        monkeypatch.setattr(Toy, "steps_left", steps)
        recipe = {"seed": 0, "epochs": 6, "patience": None, "batch_size": 16, "shuffle": True}
        recipe |= {"optimizer": {"_target_": optimizer, "lr": lr, "weight_decay": 0.01}}
        model = {"network": {"_target_": f"{__name__}.Toy"}}
        model["train"] = recipe | {"schedule": "cosine"} | changes
        hardware = {"accelerator": accelerator, "precision": precision}
        with training_job(
            {"toy": {"models": {"m": model}}, "trainer": hardware}, "toy", "m"
        ) as job:
            job.module = job.fit(MAIN, job.rows["train"], job.rows["validation"])
        job.files = [layout.network("m") / "model.safetensors", *sorted(job.curves.rglob("*.tsv"))]
        job.bytes = [path.read_bytes() for path in job.files]
        return job

    return run


@pytest.mark.parametrize("optimizer", ["torch.optim.AdamW", "boardlab.core.training.muon.ConvMuon"])
def test_a_broken_run_resumes_to_the_same_weights_and_curves(fit, optimizer, capsys):
    unbroken = fit(optimizer=optimizer).bytes
    with pytest.raises(InterruptedError):
        fit(steps=14, optimizer=optimizer)
    assert fit(steps=12, optimizer=optimizer).bytes == unbroken
    assert "resuming after epoch 3" in capsys.readouterr().err


def test_another_configs_checkpoint_is_not_resumed(fit, capsys):
    with pytest.raises(InterruptedError):
        fit(steps=14)
    assert not Layout("toy").network("m").exists()
    fit(lr=0.04)
    assert "resuming" not in capsys.readouterr().err


def test_training_stops_without_gain_and_keeps_the_best_epoch(fit):
    job = fit(epochs=200, patience=3, schedule="constant")
    curve = np.loadtxt(job.curves / "plots/metrics/validation/loss.tsv", skiprows=1)[:, 1]
    assert len(curve) == job.epochs[MAIN] + 3 < 200
    held_out = job.rows["validation"]
    predicted = Network(Layout("toy").network("m"))(job.arrays, held_out)["y"]
    error = ((predicted - job.arrays["target"][held_out]) ** 2).mean()
    assert error == pytest.approx(curve.min(), abs=1e-5)
    assert load_file(job.files[0]).keys() == job.module.state_dict().keys()


def test_mixed_precision_learns_as_well_and_leaves_fp32_weights(fit):
    def last_loss(job):
        return np.loadtxt(job.curves / "plots/metrics/validation/loss.tsv", skiprows=1)[-1, 1]

    exact, mixed = last_loss(fit()), fit(precision="bf16-mixed")
    assert exact != last_loss(mixed) == pytest.approx(exact, rel=0.1)
    assert {each.dtype for each in load_file(mixed.files[0]).values()} == {torch.float32}


def test_a_loss_that_turns_nan_is_a_plain_error(fit):
    with pytest.raises(BoardlabError, match="NaN"):
        fit(optimizer="torch.optim.SGD", lr=1e9)


@pytest.mark.skipif(
    torch.cuda.is_available() or torch.backends.mps.is_available(), reason="has a GPU"
)
def test_asking_for_a_gpu_that_is_not_there_is_a_plain_error(fit):
    with pytest.raises(BoardlabError, match="finds no GPU"):
        fit(accelerator="gpu")


def test_processes_share_an_epoch_equally_and_without_overlap():
    arrays = {"x": np.arange(101)}
    shares = [list(Batches(arrays, arrays["x"], 20, 0, rank, 2)) for rank in range(2)]
    assert [len(batch["x"]) for share in shares for batch in share] == [10] * 10
    assert len({int(x) for share in shares for batch in share for x in batch["x"]}) == 100
