"""From features at each point to features of the whole."""

from torch import Tensor


def masked_mean(x: Tensor, where: Tensor) -> Tensor:
    """Average (B, C, H, W) to (B, C), under (B, 1, H, W) weights."""
    return (x * where).sum((2, 3)) / where.sum((2, 3)).clamp(min=1)
