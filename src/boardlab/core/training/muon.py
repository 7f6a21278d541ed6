"""Muon (Jordan et al., 2024) for convolutions, with AdamW for everything else.

`torch.optim.Muon` takes only matrices, and works in bf16, which is slow on many CPUs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

_QUINTIC = (3.4445, -4.7750, 2.0315)


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Bring each wide matrix's singular values near 1, by Newton-Schulz steps."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    a, b, c = _QUINTIC
    for _ in range(5):
        gram = x @ x.mT
        x = a * x + (b * gram + c * gram @ gram) @ x
    return x


class ConvMuon(torch.optim.Optimizer):
    """Updates are scaled to AdamW's usual size, so that one learning rate serves both."""

    def __init__(self, params: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(params, {"lr": lr, "weight_decay": weight_decay})

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for group in self.param_groups:
                kernels = defaultdict(list)
                for weight in (each for each in group["params"] if each.grad is not None):
                    state = self.state[weight]
                    if not state:
                        state["mean"] = torch.zeros_like(weight)
                        state["step"] = torch.zeros(())
                        state["square"] = torch.zeros_like(weight)
                    state["mean"].lerp_(weight.grad, 0.1)
                    if weight.ndim > 1:
                        weight.mul_(1 - group["lr"] * group["weight_decay"])
                    if weight.ndim == 4:
                        kernels[weight.shape].append(weight)
                    else:
                        self._adam(weight, state, group["lr"])
                for shape, weights in kernels.items():
                    ahead = [w.grad.lerp(self.state[w]["mean"], 0.9).flatten(1) for w in weights]
                    updates = _orthogonalised(torch.stack(ahead)) * 0.2 * shape[1:].numel() ** 0.5
                    for weight, update in zip(weights, updates, strict=True):
                        weight.sub_(update.view(shape), alpha=group["lr"])
        return loss

    @staticmethod
    def _adam(weight: Any, state: dict[str, Tensor], lr: float) -> None:
        steps = float(state["step"].add_(1))
        spread = state["square"].lerp_(weight.grad.square(), 0.01).div(1 - 0.99**steps).sqrt_()
        weight.addcdiv_(state["mean"], spread.add_(1e-8), value=-lr / (1 - 0.9**steps))
