"""From blocks of features to one vector: centre, whiten and scale each, then weigh them by view."""

import numpy as np

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import Params
from boardlab.go.similarity.cosines import unit


def fit(blocks: Arrays, kinds: Array, settings: Params) -> dict[str, Array]:
    """Return a mean and a matrix for each block that `settings` names; the others pass through.

    The matrix keeps the leading `dimensions`, divides each by its spread to the power `whiten`, and
    then shrinks the directions that vary within one of `kinds`, by the power `supervise`.
    """
    fitted = {}
    for name, options in settings.items():
        known = ~np.isnan(blocks[name][:, 0])
        if known.sum() < 2:
            raise BoardlabError(f"the {name} block needs two training problems with solutions")
        _, members = np.unique(kinds[known], return_inverse=True)
        mean = blocks[name][known].mean(0, dtype=float)
        centred = blocks[name][known] - mean
        variances, axes = _axes(centred)
        kept = slice(options["dimensions"])
        matrix = axes[:, kept] / variances[kept] ** (options["whiten"] / 2)
        if options["supervise"]:
            points = unit(centred @ matrix)
            centres = np.array([points[members == k].mean(0) for k in range(members.max() + 1)])
            variances, axes = _axes(points - centres[members])
            matrix = matrix @ (axes / variances ** (options["supervise"] / 2))
        fitted[f"{name}.mean"] = mean.astype(np.float32)
        fitted[f"{name}.matrix"] = np.ascontiguousarray(matrix, np.float32)
    return fitted


def _axes(centred: Array) -> tuple[Array, Array]:
    """Return principal variances, kept off zero, and their axes, the largest first."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return variances[::-1].clip(0) + 1e-3 * variances.mean() + 1e-12, axes[:, ::-1]


def project(blocks: Arrays, fitted: Arrays) -> dict[str, Array]:
    """Return each block as unit vectors, or as zeros where it is NaN because nothing is known."""
    projected = {}
    for name, values in blocks.items():
        if f"{name}.mean" in fitted:
            values = (values - fitted[f"{name}.mean"]) @ fitted[f"{name}.matrix"]
        projected[name] = unit(np.nan_to_num(values))
    return projected


def mix(projected: Arrays, weights: dict[str, float]) -> Array:
    """Return unit vectors whose cosine is the weighted mean of the blocks' cosines."""
    parts = [projected[name] * weight**0.5 for name, weight in sorted(weights.items()) if weight]
    return unit(np.concatenate(parts, axis=1)).astype(np.float32)
