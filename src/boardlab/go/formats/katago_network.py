"""The weights of a KataGo network of format version 8, under the names of `ReaderNet`'s.

The file is gzipped text, with each array as `@BIN@` and little-endian float32.
"""

import gzip
import math
import re
import zlib
from pathlib import Path

import numpy as np

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError

FILE = "network.bin.gz"
"""The network has this name among the clean data."""
VERSION = 8
_WORD = re.compile(rb"\s*(@BIN@|\S+)")
_PLANES: list[list[int]] = [[0], [1], [2], [3], [4], [5], [6], [9], [14, 15, 16], [17], []]
"""KataGo's input planes for each of `point_flags`. With no history its ladder planes agree."""
_JAPANESE_RULES = [9, 10]
"""The global inputs that are 1 under those rules, with no komi. The others are 0."""


class _Layers:
    """It reads the file from its start. Each method takes one layer."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self.weights: dict[str, Array] = {}

    def words(self, count: int) -> list[bytes]:
        words = []
        for _ in range(count):
            if not (found := _WORD.match(self._data, self._at)):
                raise ValueError("it ends early")
            words.append(found[1])
            self._at = found.end()
        return words

    def _array(self, *shape: int) -> Array:
        if self.words(1) != [b"@BIN@"]:
            raise ValueError("its weights are not binary")
        array = np.frombuffer(self._data, "<f4", math.prod(shape), self._at)
        self._at += array.nbytes
        return array.reshape(shape)

    def convolution(self, name: str) -> None:
        shape = map(int, self.words(7)[1:5])
        self.weights[f"{name}.weight"] = self._array(*shape).transpose(3, 2, 0, 1)

    def matrix(self, name: str) -> None:
        self.weights[f"{name}.weight"] = self._array(*map(int, self.words(3)[1:])).T

    def bias(self, name: str) -> None:
        self.weights[f"{name}.bias"] = self._array(int(self.words(2)[1]))

    def activation(self, name: str) -> None:
        """Read a batch norm, folded into a scale and a bias, and the ReLU after it."""
        _, channels, epsilon, has_scale, has_bias = self.words(5)
        mean = self._array(int(channels))
        variance = self._array(int(channels))
        scale = (self._array(len(mean)) if int(has_scale) else 1) / (
            variance + float(epsilon)
        ) ** 0.5
        bias = self._array(len(mean)) if int(has_bias) else 0
        self.weights |= {f"{name}.scale": scale, f"{name}.bias": bias - mean * scale}
        self.words(1)

    def gathering(self, name: str) -> None:
        self.convolution(f"{name}.local")
        self.convolution(f"{name}.pooled")
        self.activation(f"{name}.activate")
        self.matrix(f"{name}.spread")


def _network(layers: _Layers) -> dict[str, Array]:
    if (version := int(layers.words(4)[1])) != VERSION:
        raise ValueError(f"its version is {version}")
    blocks = int(layers.words(7)[1])
    layers.convolution("stem")
    layers.matrix("unused.rules")
    for name in (f"blocks.{index}" for index in range(blocks)):
        gathers = layers.words(2)[0] == b"gpool_block"
        layers.activation(f"{name}.before")
        (layers.gathering if gathers else layers.convolution)(f"{name}.first")
        layers.activation(f"{name}.between")
        layers.convolution(f"{name}.second")
    layers.activation("finish")
    layers.words(1)
    layers.gathering("policy.first")
    layers.activation("policy.between")
    layers.convolution("policy.second")
    layers.matrix("unused.pass")
    layers.words(1)
    layers.convolution("ownership.first")
    layers.activation("ownership.between")
    for activations in (1, 0, 0):  # the whole game's value and score
        layers.matrix("unused.value")
        layers.bias("unused.value")
        layers.words(activations)
    layers.convolution("ownership.second")
    weights = layers.weights
    planes = [weights["stem.weight"][:, each].sum(1) for each in _PLANES]
    weights["stem.weight"] = np.stack(planes, 1)
    weights["stem.bias"] = weights["unused.rules.weight"][:, _JAPANESE_RULES].sum(1)
    return {
        name: np.array(array, np.float32, order="C")
        for name, array in weights.items()
        if not name.startswith("unused")
    }


def read(path: Path) -> dict[str, Array]:
    try:
        return _network(_Layers(gzip.decompress(path.read_bytes())))
    except (ValueError, IndexError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise BoardlabError(
            f"{path} is not a gzipped KataGo network of format version {VERSION}: {error}"
        ) from None


def among(clean: Path) -> dict[str, Array]:
    """Return the weights that the clean data holds, which are none if that source is off."""
    return read(clean / FILE) if (clean / FILE).exists() else {}
