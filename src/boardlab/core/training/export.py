"""A trained network's two files: safetensors for its weights and ONNX to run it."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from safetensors.torch import save

from boardlab.core.base.arrays import Arrays
from boardlab.core.io.inference import FORMAT_VERSION
from boardlab.core.training.learner import Learner


def export(module: Learner, arrays: Arrays, folder: Path, name: str) -> None:
    """Write `<name>.safetensors` and `<name>.onnx`, the same from any device."""
    module.cpu().float().eval()
    version = {"format_version": str(FORMAT_VERSION)}
    weights = {key: tensor.contiguous() for key, tensor in module.state_dict().items()}
    (folder / f"{name}.safetensors").write_bytes(save(weights, version))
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
    program.model.metadata_props.update(version)
    program.save(folder / f"{name}.onnx", external_data=False)


@contextmanager
def _exporters_chatter_hidden() -> Iterator[None]:
    """Hide what the exporter says of every network, and that no user could act on."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # It notes that torchvision is absent.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "# The axis name")  # Inputs share the axis `batch`.
        warnings.filterwarnings("ignore", r"`isinstance\(treespec, LeafSpec\)`")  # torch's own call
        yield
