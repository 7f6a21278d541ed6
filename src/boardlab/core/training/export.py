"""A trained network's two files: safetensors for its weights and ONNX to run it."""

import io
import warnings
from pathlib import Path

import onnx
import torch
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
    axes = {
        key: {0: "batch"} | module.varying_axes.get(key, {})
        for key in (*module.inputs, *module.outputs)
    }
    graph = io.BytesIO()
    # The tracing exporter takes a tenth of dynamo's time, and records no source paths.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "You are using the legacy TorchScript-based ONNX export")
        warnings.filterwarnings("ignore", "The feature will be removed", DeprecationWarning)
        warnings.filterwarnings("ignore", "Constant folding - Only steps=1")  # of a pad's sizes
        module.to_onnx(
            graph,
            tuple(torch.tensor(arrays[key][:2]) for key in module.inputs),
            input_names=list(module.inputs),
            output_names=list(module.outputs),
            dynamic_axes=axes,
            dynamo=False,
        )
    model = onnx.load_from_string(graph.getvalue())
    onnx.helper.set_model_props(model, version)
    onnx.save(model, folder / f"{name}.onnx")
