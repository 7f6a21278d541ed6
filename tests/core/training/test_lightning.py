"""What a Lightning user would try, each proved by its effect."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from tqdm import tqdm

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.inference import Network
from boardlab.core.training import callbacks
from tests.core.training.toy import LAYOUT, STEPS, Toy, train

SGD = {"optimizer": "torch.optim.SGD", "schedule": "constant"}


def callback(name, **options):
    return {"callbacks": [{"_target_": f"pytorch_lightning.callbacks.{name}", **options}]}


def moved(trained):
    """How far the weights are from where they started."""
    torch.manual_seed(0)
    start = Toy().state_dict()
    return float(torch.cat([(trained.tensors[k] - v).flatten() for k, v in start.items()]).norm())


class Halving(Toy):
    def configure_optimizers(self):
        self.optimizer = super().configure_optimizers()
        return [self.optimizer], [torch.optim.lr_scheduler.StepLR(self.optimizer, 1, 0.5)]


@pytest.mark.parametrize("schedule", ["constant", "cosine"])
def test_a_networks_own_scheduler_steps(schedule, capsys):
    trained = train(Halving, schedule=schedule)
    assert trained.module.optimizer.param_groups[0]["lr"] == 0.05 / 2**6
    assert ("replaces cosine" in capsys.readouterr().err) == (schedule == "cosine")
    assert trained.weights != train(schedule="constant").weights


class Hooked(Toy):
    def on_before_optimizer_step(self, optimizer):
        self.steps = getattr(self, "steps", 0) + 1

    def configure_gradient_clipping(self, optimizer, **_):
        optimizer.zero_grad()


def test_the_optimisers_hooks_are_called():
    trained = train(Hooked)
    assert (trained.module.steps, moved(trained)) == (6 * STEPS, 0)


class TwoRates(Toy):
    def configure_optimizers(self):
        first, *_, last = self.layers
        groups = [{"params": first.parameters()}, {"params": last.parameters(), "lr": 0.001}]
        return torch.optim.SGD(groups, lr=0.1)


def test_cosine_scales_each_groups_own_rate_and_the_monitor_draws_them():
    curves = train(TwoRates, callback("LearningRateMonitor", logging_interval="epoch")).curves
    done = (STEPS * np.arange(1, 6) + 0.5) / (6 * STEPS)
    factors = (1 + np.cos(np.pi * done)) / 2
    assert curves["lr-SGD/pg1"][1:] == pytest.approx(0.1 * factors, rel=1e-5)
    assert curves["lr-SGD/pg2"][1:] == pytest.approx(0.001 * factors, rel=1e-5)


class Logging(Toy):
    def validation_step(self, batch, batch_idx):
        self.log("my_mae", 5.0 + self.current_epoch, batch_size=1)
        return super().validation_step(batch, batch_idx)

    def on_train_epoch_end(self):
        self.log("late", 2.0)


def test_what_a_network_logs_is_drawn_and_can_stop_it_early():
    curves = train(Logging, callback("EarlyStopping", monitor="my_mae", patience=2)).curves
    assert (curves["my_mae"], curves["late"]) == ([5, 6, 7], [2, 2, 2])
    assert len(curves["train/loss"]) == len(curves["validation/loss"]) == 3


@pytest.mark.filterwarnings("ignore:Early stopping conditioned on metric")
def test_early_stopping_lets_a_fit_with_no_validation_run_its_course():
    stopper = callback("EarlyStopping", monitor="validation/loss", patience=1)
    assert train(trainer=stopper, validates=False).epoch == 6


def test_patience_stops_without_gain_and_the_best_epoch_is_kept():
    trained = train(epochs=200, patience=3, schedule="constant")
    curve, job = trained.curves["validation/loss"], trained.job
    assert len(curve) == trained.epoch + 3 < 200
    held_out = job.rows["validation"]
    predicted = Network(LAYOUT.network("m"))(job.arrays, held_out)["y"]
    error = ((predicted - job.arrays["target"][held_out]) ** 2).mean()
    assert error == pytest.approx(min(curve), abs=1e-5)


def test_gradients_are_clipped():
    limit = 6 * STEPS * 0.05 * 0.01
    assert 0 < moved(train(trainer={"gradient_clip_val": 0.01}, **SGD)) <= limit + 1e-6
    assert moved(train(**SGD)) > 10 * limit


class Plain(Toy):
    def __init__(self):
        super().__init__()
        self.layers[2].p = 0


def test_two_accumulated_batches_are_one_of_twice_the_size():
    halves = train(Plain, {"accumulate_grad_batches": 2}, batch_size=8)
    whole = train(Plain)
    assert halves.module.batches == 2 * whole.module.batches
    torch.testing.assert_close(halves.tensors, whole.tensors)
    assert halves.curves["train/loss"] == pytest.approx(whole.curves["train/loss"], rel=1e-4)


@pytest.mark.parametrize(
    ("trainer", "batches"),
    [
        ({"fast_dev_run": True}, 1),
        ({"limit_train_batches": 2}, 12),
        ({"overfit_batches": 1}, 6),
        ({"max_epochs": 2}, 2 * STEPS),
        ({"max_steps": 5}, 5),
        ({"enable_checkpointing": False, "logger": False, "num_sanity_val_steps": 1}, 6 * STEPS),
    ],
)
def test_a_trainer_argument_sets_how_much_is_trained(trainer, batches):
    trained = train(trainer=trainer)
    assert trained.module.batches == batches and trained.curves["train/loss"]


def test_a_logger_and_a_profiler_write_their_files():
    logger = {"_target_": "pytorch_lightning.loggers.CSVLogger", "save_dir": "logs"}
    profiler = {"_target_": "pytorch_lightning.profilers.SimpleProfiler", "filename": "times"}
    trained = train(trainer={"logger": {"csv": logger}, "profiler": profiler})
    logged = pd.read_csv(next(Path("logs").rglob("metrics.csv")))["validation/loss"].dropna()
    assert logged.tolist() == pytest.approx(trained.curves["validation/loss"], rel=1e-5)
    assert "training_step" in next(Path().rglob("*times.txt")).read_text()


def test_a_model_checkpoint_is_no_pickle():
    train(trainer=callback("ModelCheckpoint", dirpath="kept", monitor="validation/loss"))
    assert next(Path("kept").iterdir()).read_bytes()[8:9] == b"{"


@pytest.mark.filterwarnings("ignore:.*AMP with fp16 is not supported on CPU")
@pytest.mark.parametrize("precision", ["bf16-mixed", "16-mixed"])
def test_mixed_precision_learns_as_well_and_leaves_fp32_weights(precision):
    exact, mixed = train().curves["validation/loss"][-1], train(trainer={"precision": precision})
    assert exact != mixed.curves["validation/loss"][-1] == pytest.approx(exact, rel=0.1)
    assert {each.dtype for each in mixed.tensors.values()} == {torch.float32}


@pytest.mark.parametrize(
    ("trainer", "message"),
    [
        (callback("EarlyStopping", monitor="x", patiense=2), "patiense"),
        (callback("EarlyStoping"), "EarlyStoping"),
        (callback("EarlyStopping", monitor="my_mae"), "my_mae"),
        ({"logger": "csv"}, "needs a _target_"),
        ({"gradient_clip_algorithm": "nrom"}, "nrom"),
        ({"limit_train_batches": 0}, "nothing to train on"),
    ],
)
def test_a_setting_that_lightning_refuses_is_named(trainer, message):
    with pytest.raises(BoardlabError, match=message):
        train(trainer=trainer)


def test_a_loss_that_turns_nan_is_a_plain_error():
    with pytest.raises(BoardlabError, match="NaN"):
        train(optimizer="torch.optim.SGD", lr=1e9)


@pytest.mark.parametrize(("patience", "total"), [(None, 6 * STEPS), (2, None)])
def test_progress_promises_an_end_only_if_the_run_cannot_stop_early(monkeypatch, patience, total):
    totals = []

    def bar(**options):
        totals.append(options["total"])
        return tqdm(**options)

    monkeypatch.setattr(callbacks, "tqdm", bar)
    train(patience=patience)
    assert totals == [total]
