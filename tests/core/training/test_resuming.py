from pathlib import Path

import numpy as np
import pytest
import torch

from boardlab.core.training.data import share
from tests.core.training.toy import LAYOUT, STEPS, Toy, sigterm, train

MUON = "boardlab.core.training.muon.ConvMuon"
schedulers = torch.optim.lr_scheduler


class Stepped(Toy):
    def configure_optimizers(self):
        optimizer = super().configure_optimizers()
        return [optimizer], [schedulers.MultiStepLR(optimizer, [2, 4])]


class Plateau(Toy):
    """Nothing counts as a gain, so the rate falls after every epoch."""

    def configure_optimizers(self):
        optimizer = super().configure_optimizers()
        scheduler = schedulers.ReduceLROnPlateau(optimizer, "min", 0.7, 0, 100, "abs")
        return [optimizer], [{"scheduler": scheduler, "monitor": "validation/loss"}]


RECIPES = [
    {},
    {"optimizer": MUON},
    {"network": Stepped},
    {"network": Plateau},
    {"trainer": {"accumulate_grad_batches": 2}},
    {"trainer": {"limit_train_batches": 3}, "epochs": 8},
    {"validates": False},
]


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_broken_run_resumes_to_the_same_weights_and_curves(recipe, capsys):
    unbroken = train(**recipe)
    with pytest.raises(InterruptedError):
        train(at=14, **recipe)
    resumed = train(**recipe)
    assert (resumed.weights, resumed.curves) == (unbroken.weights, unbroken.curves)
    assert resumed.module.batches == unbroken.module.batches - 12
    assert "resuming after epoch" in capsys.readouterr().err


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("step", [2, 3 * STEPS, 14, 6 * STEPS])
def test_sigterm_saves_the_very_step_and_exits_143(recipe, step):
    unbroken = train(**recipe)
    with pytest.raises(SystemExit) as stopped:
        train(at=step, stop=sigterm, **recipe)
    assert stopped.value.code == 143
    resumed = train(**recipe)
    assert (resumed.weights, resumed.curves) == (unbroken.weights, unbroken.curves)
    assert resumed.module.batches == unbroken.module.batches - step


def test_patience_is_remembered_across_a_break():
    recipe = {"epochs": 200, "patience": 3, "schedule": "constant"}
    unbroken = train(**recipe)
    with pytest.raises(InterruptedError):
        train(at=unbroken.module.batches - 1, **recipe)
    assert train(**recipe).curves == unbroken.curves


def test_a_checkpoint_is_the_jobs_own_and_lives_in_the_original_workspace(capsys, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(Path("original").resolve()))
    with pytest.raises(InterruptedError):
        train(at=14)
    (checkpoint,) = Path("original/.checkpoints/toy/m").iterdir()
    assert not LAYOUT.network("m").exists()
    train(lr=0.04)
    assert "resuming" not in capsys.readouterr().err and checkpoint.exists()
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    assert train().module.batches == 6 * STEPS and not checkpoint.exists()


def test_processes_share_an_epoch_equally_and_without_overlap():
    first, second = (share(np.arange(101), 0, 0, rank, 2) for rank in range(2))
    assert len(first) == len(second) == len({*first, *second}) / 2 == 50
