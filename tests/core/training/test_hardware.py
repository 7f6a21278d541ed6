"""There is no GPU here. A card that the driver lists is mocked; the operation on it is real."""

from types import SimpleNamespace

import pytest
import torch

from boardlab.core.base.errors import BoardlabError
from boardlab.core.training import hardware
from boardlab.core.training.callbacks import SeedEachEpoch
from tests.core.training.toy import Toy, train

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="has a GPU")


def test_asking_for_a_gpu_that_is_not_there_is_a_plain_error():
    with pytest.raises(BoardlabError, match="finds no NVIDIA GPU"):
        train(trainer={"accelerator": "gpu"})


def test_a_card_that_torch_cannot_use_is_passed_over_with_the_reason(monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert hardware.accelerator("auto") == "cpu"
    assert "cannot use the NVIDIA card here (" in capsys.readouterr().err
    with pytest.raises(BoardlabError, match="cannot use the NVIDIA card"):
        hardware.accelerator("gpu")


def test_apples_gpu_is_taken_only_by_name(monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert hardware.accelerator("auto") == "cpu"
    assert hardware.accelerator("mps") == "mps"
    with pytest.raises(BoardlabError, match="finds no NVIDIA GPU"):
        hardware.accelerator("gpu")


def test_a_run_resumes_on_fewer_cards_with_the_random_state_of_its_own(monkeypatch):
    cards = ["first state", "second state"]

    def set_rng_state(state, device):
        cards[device.index] = state

    monkeypatch.setattr(torch.cuda, "get_rng_state", lambda device: cards[device.index])
    monkeypatch.setattr(torch.cuda, "set_rng_state", set_rng_state)
    stopped = SeedEachEpoch(0)
    stopped.on_train_start(None, SimpleNamespace(device=torch.device("cuda", 1)))
    resumed = SeedEachEpoch(0)
    resumed.load_state_dict(stopped.state_dict())
    cards[:] = ["a fresh state"]
    resumed.on_train_start(None, SimpleNamespace(device=torch.device("cuda", 0)))
    assert cards == ["second state"]


def test_gpus_synchronise_their_batch_norms_unless_told_not_to():
    settings = {"precision": "32-true"}
    assert hardware.arguments(settings, "cuda")["sync_batchnorm"]
    assert not hardware.arguments(settings | {"sync_batchnorm": False}, "cuda")["sync_batchnorm"]


@pytest.mark.parametrize(("is_native", "precision"), [(True, "bf16-mixed"), (False, "16-mixed")])
def test_bf16_is_used_only_where_it_is_native(monkeypatch, is_native, precision):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: is_native)
    assert hardware.arguments({"precision": "bf16-mixed"}, "cuda")["precision"] == precision


@pytest.mark.parametrize(
    ("cards", "rank", "is_spare"), [(1, 0, False), (1, 1, True), (2, 1, False)]
)
def test_two_processes_leave_one_gpu_to_the_first(monkeypatch, cards, rank, is_spare):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: cards)
    for name, value in {"WORLD_SIZE": 2, "LOCAL_WORLD_SIZE": 2, "RANK": rank}.items():
        monkeypatch.setenv(name, str(value))
    assert hardware.is_spare("cuda") == is_spare
    assert hardware.arguments({"precision": "32-true"}, "cuda")["devices"] == cards


def test_a_slurm_job_with_several_tasks_trains_as_one_process(monkeypatch):
    alone = train().weights
    for name, value in {
        "NTASKS": 4,
        "JOB_NAME": "a",
        "JOB_ID": 1,
        "PROCID": 0,
        "LOCALID": 0,
    }.items():
        monkeypatch.setenv(f"SLURM_{name}", str(value))
    assert train().weights == alone


def test_a_copy_to_mps_blocks():
    class Numbers(torch.Tensor):
        def to(self, device, non_blocking=False):
            return non_blocking

    batch = {"x": Numbers()}
    assert Toy().transfer_batch_to_device(batch, torch.device("mps"), 0) == {"x": False}
    assert Toy().transfer_batch_to_device(batch, torch.device("cuda"), 0) == {"x": True}
