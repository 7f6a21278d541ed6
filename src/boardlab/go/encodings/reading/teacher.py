"""Who owns each point where a line ends, in the view of the pretrained network."""

import numpy as np
import torch

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.go.models.reader_net import ReaderNet, layout_of

BATCH = 256


def network(weights: Arrays) -> ReaderNet:
    teacher = ReaderNet(**layout_of(weights), ownership=0, kinds=0).eval()
    teacher.start_from(weights)
    return teacher


def ownership(weights: Arrays, endings: Array, device: str) -> Array:
    """Return who owns each point, from -127 for the opponent to 127 for the mover, and never 0.

    The endings are padded flags. One that is all padding gets zeros.
    """
    rows = endings.reshape(len(endings), -1)
    as_bytes = rows.view(f"V{rows[0].nbytes}")[:, 0]
    _, first, inverse = np.unique(as_bytes, return_index=True, return_inverse=True)
    distinct = endings[first]
    heights, widths = (distinct.any(axis).sum(1) for axis in (2, 1))
    order = np.lexsort((widths, heights))
    order = order[heights[order] > 0]
    teacher = network(weights).to(device)
    owners = np.zeros(distinct.shape, np.int8)
    for start in progress(range(0, len(order), BATCH), "judging where lines end"):
        batch = order[start : start + BATCH]
        seen: tuple[Array | slice, ...] = (batch,)
        if device == "cpu":  # A CPU pays for padding, and a GPU for each new shape.
            seen = (batch, slice(heights[batch].max()), slice(widths[batch].max()))
        with torch.inference_mode():
            judged = teacher(torch.from_numpy(distinct[seen]).to(device))[2].tanh().cpu().numpy()
        owners[seen] = np.copysign(np.ceil(126 * abs(judged) + 0.5), judged)
    return np.where(endings != 0, owners[inverse], 0)
