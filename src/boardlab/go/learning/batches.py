"""Runs many searches in step, so that a GPU answers their questions together.

Each search is written to ask about one position and wait. Here it runs as a greenlet, which the
question suspends. On a CPU a batch gains little, and the searches simply run in turn.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numpy as np
import torch
from greenlet import getcurrent, greenlet
from safetensors.numpy import load_file

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.io.inference import MAIN, Network
from boardlab.go.encodings.reading import teacher
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH

T = TypeVar("T")
R = TypeVar("R")
BATCH = 128
WORTH_A_BATCH = 1 / 8
"""A network waits until this share of the suspended searches are waiting for it."""


class _Question(NamedTuple):
    asker: greenlet
    flags: Array


class _Batched:
    """It stands in for a `Network`, and gives the logits, the wins and the ownership."""

    def __init__(self, folder: Path, device: str) -> None:
        self._module = teacher.network(load_file(folder / f"{MAIN}.safetensors")).to(device)
        self._device = device
        self.waiting: list[_Question] = []

    def run(self, inputs: Arrays, names: list[str]) -> list[Array]:
        flags = inputs["flags"][0]
        is_tall = flags.shape[0] > HEIGHT
        self.waiting.append(_Question(asker := getcurrent(), flags.T if is_tall else flags))
        assert asker.parent is not None
        logits, wins, ownership = asker.parent.switch()
        if is_tall:
            logits, ownership = logits.T, ownership.T
        return [logits.reshape(1, -1), wins[None], ownership[None]]

    def answer(self) -> None:
        """Resume each search that waits. The batch has one shape, as each new one is slow."""
        questions, self.waiting = self.waiting, []
        padded = np.zeros((BATCH, HEIGHT, WIDTH), np.int16)
        for board, (_, flags) in zip(padded, questions, strict=False):
            board[: len(flags), : flags.shape[1]] = flags
        with torch.inference_mode():
            outputs = self._module(torch.from_numpy(padded).to(self._device))[:3]
        logits, wins, ownership = (each.cpu().numpy() for each in outputs)
        logits = logits.reshape(padded.shape)
        for row, (asker, flags) in enumerate(questions):
            seen = (row, slice(len(flags)), slice(flags.shape[1]))
            asker.switch((logits[seen], wins[row], ownership[seen]))


def in_step(
    function: Callable[[list[Network], T], R],
    items: Sequence[T],
    folders: Sequence[Path],
    device: str,
) -> list[R]:
    """Call a function with the networks in `folders` and each item, in batches on `device`."""
    networks = [_Batched(folder, device) for folder in folders]
    results: dict[int, R] = {}

    def work(at: int) -> None:
        results[at] = function(cast(list[Network], networks), items[at])

    started = 0
    while len(results) < len(items):
        while started < len(items) and started - len(results) < BATCH:
            greenlet(work).switch(started)
            started += 1
        for network in networks:
            if network.waiting and len(network.waiting) >= WORTH_A_BATCH * (started - len(results)):
                network.answer()
    return [results[at] for at in range(len(items))]


def mapped(
    function: Callable[[list[Network], T], R],
    items: Sequence[T],
    folders: Sequence[Path],
    device: str,
) -> list[R]:
    """Call a function with the networks in `folders` and each item, as suits the device."""
    if device != "cpu":
        return in_step(function, items, folders, device)
    networks = [Network(folder, threads=1) for folder in folders]
    return [function(networks, item) for item in items]
