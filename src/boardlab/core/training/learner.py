"""The Lightning module that every network extends."""

from typing import Any, ClassVar

import torch
from pytorch_lightning import LightningModule
from torch import Tensor

from boardlab.core.base.stage import Params, build

Batch = dict[str, Tensor]


class Learner(LightningModule):
    """A subclass names its `inputs` and `outputs`, and writes `forward` and `losses`."""

    inputs: ClassVar[tuple[str, ...]]
    """The encoded arrays that `forward` takes, in order."""
    outputs: ClassVar[tuple[str, ...]]
    """What `forward` returns, in order."""
    varying_axes: ClassVar[dict[str, dict[int, str]]] = {}
    """The axes of inputs and outputs, besides the first, whose length may vary once trained."""

    optimizer_config: Params

    def __init__(self) -> None:
        super().__init__()
        self.automatic_optimization = False  # Its hooks cost a small network 7% of each step.

    def __setattr__(self, name: str, value: Any) -> None:
        # Lightning sets this twice for every hook, and a Module's own method is slow.
        if name == "_current_fx_name":
            self.__dict__[name] = value
        else:
            super().__setattr__(name, value)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Batch means: `loss`, which is minimised, and anything else for the learning curves."""
        raise NotImplementedError

    def training_step(self, batch: Batch) -> dict[str, Tensor]:
        (optimizer,) = self.trainer.optimizers
        optimizer.zero_grad()
        losses = self.losses(batch)
        with torch.autocast(self.device.type, enabled=False):  # Only the forward pass is mixed.
            self.manual_backward(losses["loss"])
            optimizer.step()
        return losses

    def validation_step(self, batch: Batch) -> dict[str, Tensor]:
        return self.losses(batch)

    def configure_optimizers(self) -> Any:
        return build(self.optimizer_config, self.parameters())

    def transfer_batch_to_device(self, batch: Batch, device: torch.device, _: int) -> Batch:
        if device.type == "cpu":
            return batch
        return {name: tensor.to(device, non_blocking=True) for name, tensor in batch.items()}
