"""Platt scaling: a score to a probability."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError


def fit(scores: Array, truth: Array, what: str) -> dict[str, float]:
    """Fit to Platt's softened labels, which keep the fit finite if the classes separate."""
    if truth.all() or not truth.any():
        raise BoardlabError(f"cannot calibrate on {what}: there is only one class among them")
    intercept, slope = fit_several(scores[:, None], truth, what)
    return {"intercept": intercept, "slope": slope}


def fit_several(inputs: Array, truth: Array, what: str, penalty: float = 0) -> list[float]:
    """Return the intercept, and a weight for each column. A ridge `penalty` suits few rows."""
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    yes = int(truth.sum())
    softened = np.where(truth, (yes + 1) / (yes + 2), 1 / (len(truth) - yes + 2))
    design = np.column_stack([np.ones(len(inputs)), inputs])
    model = GLM(softened, design, family=Binomial())
    with warnings.catch_warnings(action="ignore", category=PerfectSeparationWarning):
        if penalty:
            alpha = np.r_[0, np.full(inputs.shape[1], penalty / len(truth))]
            return list(map(float, model.fit_regularized(alpha=alpha, L1_wt=0).params))
        result = model.fit()
    if not result.converged:
        raise BoardlabError(f"the logistic calibration on {what} did not converge")
    return list(map(float, result.params))


def probability(scores: Array, line: dict[str, float]) -> Array:
    return expit(line["intercept"] + line["slope"] * scores.astype(float))


def chances(inputs: Array, weights: Sequence[float]) -> Array:
    """Return each row's chance, under the weights that `fit_several` gave."""
    return expit(weights[0] + inputs @ weights[1:])


def calibration_error(chances: Array, truth: Array, bins: int = 10) -> float:
    """Return the expected calibration error, over groups of equal size."""
    groups = np.array_split(np.argsort(chances, kind="stable"), bins)
    return float(sum(abs((chances[rows] - truth[rows]).sum()) for rows in groups) / len(chances))
