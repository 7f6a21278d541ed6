"""Makes an exported network's convolutions run in 8 bits, which is over twice as fast on a CPU."""

import logging
from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from boardlab.core.base.arrays import Arrays


class _Samples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Arrays]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> Arrays | None:
        return next(self._batches, None)


def quantize(path: Path, prefix: str, batches: Iterable[Arrays]) -> None:
    """Rewrite the convolutions whose weights' names begin with `prefix`.

    The `batches` show what range each activation needs. The weights keep 7 bits, since with 8 a
    processor that lacks VNNI would overflow, and so give other answers.
    """
    model = onnx.load(path)
    convolutions = [
        node.name
        for node in model.graph.node
        if node.op_type == "Conv" and node.input[1].startswith(prefix)
    ]
    logging.disable(logging.WARNING)  # It advises the optimising that the export has done.
    try:
        quantize_static(
            path,
            path,
            _Samples(batches),
            nodes_to_quantize=convolutions,
            op_types_to_quantize=["Conv"],
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
            extra_options={"CalibMovingAverage": True},
        )
    finally:
        logging.disable(logging.NOTSET)
