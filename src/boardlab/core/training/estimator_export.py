"""Stores a fitted estimator, with no pickle.

ONNX is preferred: it opens in the players' install, under any later scikit-learn, and has the same
bytes each time. skl2onnx converts nearly all of scikit-learn, and skops takes whatever is left.
"""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from onnx.helper import set_model_props
from skl2onnx import to_onnx

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_json
from boardlab.core.io import estimators
from boardlab.core.io.estimators import Estimator, Wiring
from boardlab.core.io.inference import FORMAT_VERSION

TOLERANCE = 1e-3
"""ONNX computes in 32 bits. Its mean error may be this share of the outputs' mean size."""


def export(estimator: Any, wiring: Wiring, sample: Array, folder: Path, name: str) -> None:
    """Write the estimator's files. On the rows of `sample`, they give what it gives."""
    about = {"format_version": FORMAT_VERSION} | wiring._asdict()
    write_json(estimators.wiring_file(folder, name), about)
    expected = wiring.read(getattr(estimator, wiring.method)(sample))
    if not np.isfinite(expected).all():
        raise BoardlabError(f"{type(estimator).__name__} predicts NaN or infinity")
    # Some classifiers must be told to give a plain array, and others refuse to be told.
    attempts = ({"zipmap": False}, None) if hasattr(estimator, "classes_") else (None,)
    for options in attempts:
        # Each of skl2onnx's converters fails in its own way, some only once they are run.
        with suppress(Exception), warnings.catch_warnings(action="ignore", category=FutureWarning):
            _write_onnx(estimator, sample, options, folder / f"{name}.onnx")
            found = wiring.read(Estimator(folder, name, is_trusted=False).answer(sample))
            if np.abs(found - expected).mean() <= TOLERANCE * np.abs(expected).mean():
                return
    (folder / f"{name}.onnx").unlink(missing_ok=True)
    from skops import io

    note(f"notice: ONNX cannot express this {type(estimator).__name__}, so skops stores it")
    io.dump(estimator, folder / f"{name}.skops")


def _write_onnx(estimator: Any, sample: Array, options: dict[str, bool] | None, path: Path) -> None:
    model = to_onnx(estimator, sample[:1], name=path.stem, options=options)
    set_model_props(model, {"format_version": str(FORMAT_VERSION)})
    # They come from a set, whose order differs from one process to the next.
    model.opset_import.sort(key=lambda opset: opset.domain)
    path.write_bytes(model.SerializeToString())
