"""The Lightning module that every network extends."""

from typing import Any, ClassVar

from pytorch_lightning import LightningModule
from torch import Tensor

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params, build

Batch = dict[str, Tensor]


class Learner(LightningModule):
    """A subclass names its `inputs` and `outputs`, and writes `forward` and `losses`.

    It may override any of Lightning's hooks. What a step returns is logged, as `train/<name>`
    or `validation/<name>`.
    """

    inputs: ClassVar[tuple[str, ...]]
    """The encoded arrays that `forward` takes, in order."""
    outputs: ClassVar[tuple[str, ...]]
    """What `forward` returns, in order."""
    varying_axes: ClassVar[dict[str, dict[int, str]]] = {}
    """The axes of inputs and outputs, besides the first, whose length may vary once trained."""
    curve: ClassVar[str] = "loss"
    """Which of `losses` is drawn for both splits together, and judges a trial. Lower is better."""
    has_gradients: ClassVar[bool] = True
    """If it has none, the Trainer's settings for clipping and accumulating them do not apply."""

    quantized: str | None = None
    """Once exported, the convolutions whose parameters' names begin so run in 8 bits."""

    optimizer_config: Params | None = None

    def start_from(self, memory: Arrays) -> bool:
        """Take pretrained weights from what the encoding kept, and say whether there were any."""
        return False

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Return the batch's mean `loss`, and any other means for the learning curves."""
        raise NotImplementedError

    def training_step(self, batch: Batch, batch_idx: int = 0) -> dict[str, Tensor]:
        return self.losses(batch)

    def validation_step(self, batch: Batch, batch_idx: int = 0) -> dict[str, Tensor]:
        return self.losses(batch)

    def configure_optimizers(self) -> Any:
        if self.optimizer_config is None:
            raise BoardlabError(f"train.optimizer is null, but {type(self).__name__} needs one")
        return build(self.optimizer_config, self.parameters())
