"""Batch norm over the whole batch, when processes on the CPU each hold a share of it.

torch's `SyncBatchNorm` does this on GPUs, and refuses to run anywhere else.
"""

from typing import Any

import torch
from pytorch_lightning.plugins import LayerSync
from torch import Tensor, distributed, nn
from torch.nn import functional

BatchNorm = nn.BatchNorm1d | nn.BatchNorm2d | nn.BatchNorm3d


class CpuSyncBatchNorm(LayerSync):
    """Lightning applies this plugin only where several processes train."""

    def __init__(self) -> None:
        self._originals: dict[str, BatchNorm] = {}

    def apply(self, model: nn.Module) -> nn.Module:
        layers = model.named_modules()
        self._originals = {name: each for name, each in layers if isinstance(each, BatchNorm)}
        for name, layer in self._originals.items():
            model.set_submodule(name, _SharedBatchNorm(layer))
        return model

    def revert(self, model: nn.Module) -> nn.Module:
        for name, layer in self._originals.items():
            layer.load_state_dict(model.get_submodule(name).state_dict())
            model.set_submodule(name, layer)
        return model


class _SharedBatchNorm(nn.BatchNorm1d):
    """It takes a layer's place, with the same parameters under the same names."""

    def __init__(self, layer: BatchNorm) -> None:
        super().__init__(
            layer.num_features, layer.eps, layer.momentum, layer.affine, layer.track_running_stats
        )
        self.load_state_dict(layer.state_dict(keep_vars=True), assign=True)
        self.train(layer.training)

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return functional.batch_norm(
                input,
                self.running_mean,
                self.running_var,
                self.weight,
                self.bias,
                training=not self.track_running_stats,
                eps=self.eps,
            )
        values = input.movedim(1, -1).to(torch.promote_types(input.dtype, torch.float32))
        axes = tuple(range(values.ndim - 1))  # All but the channels.
        count = _Total.apply(torch.tensor(values[..., 0].numel()))
        mean = _Total.apply(values.sum(axes)) / count
        variance = _Total.apply((values - mean).square().sum(axes)) / count
        self._track(mean.detach(), variance.detach() * count / (count - 1))
        normalised = (values - mean) * (variance + self.eps).rsqrt()
        if self.affine:
            normalised = normalised * self.weight + self.bias
        return normalised.movedim(-1, 1).to(input.dtype)

    def _track(self, mean: Tensor, variance: Tensor) -> None:
        if not self.track_running_stats:
            return
        batches = int(self.get_buffer("num_batches_tracked").add_(1))
        momentum = 1 / batches if self.momentum is None else self.momentum
        for name, value in (("running_mean", mean), ("running_var", variance)):
            running = self.get_buffer(name)
            running.lerp_(value.to(running.dtype), momentum)


class _Total(torch.autograd.Function):
    """The sum over all processes. Each one's loss depends on it, so its gradient is a sum too."""

    @staticmethod
    def forward(context: Any, share: Tensor) -> Tensor:
        total = share.clone(memory_format=torch.contiguous_format)
        distributed.all_reduce(total)
        return total

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return _Total.apply(gradient)
