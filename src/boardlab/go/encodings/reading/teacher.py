"""Who owns each point where a line ends, in the view of the pretrained network."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import torch

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.console import progress
from boardlab.go.encodings.reading import flags
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View
from boardlab.go.models.reader_net import ReaderNet, size_of

BATCH = 64
Ending = tuple[View, Window]


def black_ownership(weights: Arrays, endings: Iterable[Ending]) -> dict[Ending, Array]:
    """Return who owns each point, from -127 for White to 127 for Black, and never 0."""
    network = ReaderNet(*size_of(weights), ownership=0, kinds=0).eval()
    network.start_from(weights)
    by_shape = defaultdict(list)
    for view, window in dict.fromkeys(endings):
        by_shape[window.shape].append((view, window))
    batches = [
        each[at : at + BATCH] for each in by_shape.values() for at in range(0, len(each), BATCH)
    ]
    owners = {}
    for batch in progress(batches, "judging where lines end"):
        seen = np.array([flags.encode(view._replace(last=0), window) for view, window in batch])
        with torch.inference_mode():
            judged = network(torch.from_numpy(seen))[2].tanh().numpy()
        levels = np.copysign(np.ceil(126 * abs(judged) + 0.5), judged).astype(np.int8)
        for (view, window), mine in zip(batch, levels, strict=True):
            owners[view, window] = mine if view.mover == "B" else -mine
    return owners
