"""Stores an ONNX network's weights in 16 bits. It still computes in 32, so it runs as fast."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FEWEST_VALUES = 1000
"""Smaller tensors, such as biases, are left whole: they cost little, and may be constants."""


def is_in_eight_bits(path: Path) -> bool:
    """Say whether the network was exported in 8 bits, which leaves little to halve."""
    return any(node.op_type == "DequantizeLinear" for node in onnx.load(path).graph.node)


def halve(path: Path) -> bool:
    """Rewrite the file. The result is whether it had any weights that were worth halving."""
    model = onnx.load(path)
    casts = []
    for tensor in model.graph.initializer:
        values = numpy_helper.to_array(tensor)
        if tensor.data_type == TensorProto.FLOAT and values.size >= FEWEST_VALUES:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            casts.append(helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))
    for cast in casts:
        model.graph.node.insert(0, cast)
    if casts:
        onnx.save(model, path)
    return bool(casts)
