"""A trained network's two files: safetensors for its weights and ONNX to run it."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from safetensors.torch import save

from boardlab.core.base.arrays import Arrays
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.training.learner import Learner

SAMPLES = (32, 8)
"""The batches, and the rows of each, that set the ranges of a network in 8 bits."""
_VERSION = {"format_version": str(FORMAT_VERSION)}


def save_weights(module: Learner, folder: Path, name: str) -> None:
    module.cpu().float().eval()
    weights = {key: tensor.contiguous() for key, tensor in module.state_dict().items()}
    (folder / f"{name}.safetensors").write_bytes(save(weights, _VERSION))


def export(module: Learner, arrays: Arrays, folder: Path, name: str) -> None:
    """Write `<name>.safetensors` and `<name>.onnx`, the same from any device."""
    save_weights(module, folder, name)
    with _exporters_chatter_hidden():
        program = torch.onnx.export(
            module,
            tuple(torch.tensor(arrays[key][:2]) for key in module.inputs),
            input_names=module.inputs,
            output_names=module.outputs,
            dynamic_shapes=tuple(
                {0: "batch"} | module.varying_axes.get(key, {}) for key in module.inputs
            ),
            verbose=False,
        )
    assert program
    # Each node's metadata holds paths of this machine, which would change the file's digest.
    ClearMetadataAndDocStringPass()(program.model)
    program.model.metadata_props.update(_VERSION)
    program.save(folder / f"{name}.onnx", external_data=False)
    if module.quantized:
        from boardlab.core.training.quantization import quantize

        total = len(arrays[module.inputs[0]])
        samples = np.random.default_rng(0).integers(total, size=SAMPLES)
        batches = ({key: arrays[key][rows] for key in module.inputs} for rows in samples)
        quantize(folder / f"{name}.onnx", module.quantized, batches)


@contextmanager
def _exporters_chatter_hidden() -> Iterator[None]:
    """Hide what the exporter says of every network, and that no user could act on."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # It notes that torchvision is absent.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "# The axis name")  # Inputs share the axis `batch`.
        warnings.filterwarnings("ignore", r"`isinstance\(treespec, LeafSpec\)`")  # torch's own call
        yield
