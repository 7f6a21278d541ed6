"""Which device a run gets, and its place among the processes."""

import os
from typing import Any

import torch
from lightning_fabric.plugins.environments.lightning import LightningEnvironment

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.programs import rank
from boardlab.core.base.stage import Params
from boardlab.core.training.batch_norm import CpuSyncBatchNorm


def _cuda_fault() -> str | None:
    """The driver lists cards that this build of torch cannot use, so try one small operation."""
    try:
        torch.ones(1, device="cuda").add(1).item()
    except (RuntimeError, AssertionError) as error:
        return str(error).strip().partition("\n")[0]
    return None


def accelerator(wanted: str) -> str:
    """Return what `auto` or `gpu` comes to here.

    Neither takes Apple's MPS. With the pinned torch it has reported wrong gradients and crashes for
    channels-last batch norm (pytorch/pytorch 175189, 181411 and 188371).
    """
    if wanted not in ("auto", "gpu", "cuda"):
        return wanted
    why = "PyTorch finds no NVIDIA GPU here"
    if torch.cuda.device_count():
        if not (fault := _cuda_fault()):
            return "cuda"
        why = f"this build of PyTorch cannot use the NVIDIA card here ({fault})"
        if wanted == "auto":
            note(f"notice: training on the CPU, because {why}")
    if wanted == "auto":
        return "cpu"
    raise BoardlabError(
        f"trainer.accelerator is {wanted}, but {why}. "
        "Use `boardlab configure trainer=auto`, or install a build of torch that suits the machine."
    )


def processes(device: str) -> tuple[int, int]:
    """Return how many processes train in all, and how many on this node.

    Processes that would share one GPU leave it to the first.
    """
    world, here = (int(os.environ.get(name, 1)) for name in ("WORLD_SIZE", "LOCAL_WORLD_SIZE"))
    cards = {"cuda": torch.cuda.device_count(), "mps": 1}.get(device, here)
    if here <= cards:
        return world, here
    if cards > 1 or world > here:
        raise BoardlabError(
            f"trainer.launcher starts {here} processes on a node with {cards} GPUs: "
            f"give it --nproc-per-node={cards}"
        )
    return 1, 1


def is_spare(device: str) -> bool:
    """Say whether this process has no GPU left for it."""
    return "LOCAL_WORLD_SIZE" in os.environ and rank() >= processes(device)[0]


def arguments(settings: Params, device: str) -> dict[str, Any]:
    """Return the Trainer's arguments for `device`."""
    chosen: dict[str, Any] = {"accelerator": device, "precision": settings["precision"]}
    chosen |= _whole_batch_norm(settings, device)
    if device != "cpu":
        chosen["deterministic"] = settings.get("deterministic", "warn")
    wants_bf16 = device == "cuda" and settings["precision"] == "bf16-mixed"
    if wants_bf16 and not torch.cuda.is_bf16_supported(including_emulation=False):
        note("notice: this GPU only emulates bf16, so the precision is 16-mixed")
        chosen["precision"] = "16-mixed"
    world, here = processes(device)
    if world > 1 and "LOCAL_WORLD_SIZE" in os.environ:
        strategy = settings.get("strategy", "ddp")
        return chosen | {"strategy": strategy, "devices": here, "num_nodes": world // here}
    # Left to itself, Lightning would take a Slurm job's tasks for its own processes.
    if settings.get("num_nodes", 1) == 1:
        chosen["plugins"].append(LightningEnvironment())
    return chosen | {"devices": settings.get("devices", 1)}


def _whole_batch_norm(settings: Params, device: str) -> dict[str, Any]:
    """Processes divide each batch, so their batch norms must pool their statistics."""
    is_wanted = settings.get("sync_batchnorm", True)
    if device == "cpu" and is_wanted:
        return {"sync_batchnorm": False, "plugins": [CpuSyncBatchNorm()]}
    return {"sync_batchnorm": is_wanted, "plugins": []}
