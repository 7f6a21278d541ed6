"""Platt scaling: a score to a probability."""

import warnings

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import BoardlabError


def fit(scores: Array, truth: Array, what: str) -> dict[str, float]:
    """A logistic fit to Platt's softened labels, which stays finite when the classes separate."""
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    yes = int(truth.sum())
    no = len(truth) - yes
    if not yes or not no:
        raise BoardlabError(f"cannot calibrate on {what}: there is only one class among them")
    softened = np.where(truth, (yes + 1) / (yes + 2), 1 / (no + 2))
    design = np.column_stack([np.ones(len(scores)), scores])
    with warnings.catch_warnings(action="ignore", category=PerfectSeparationWarning):
        result = GLM(softened, design, family=Binomial()).fit()
    if not result.converged:
        raise BoardlabError(f"the logistic calibration on {what} did not converge")
    return {"intercept": float(result.params[0]), "slope": float(result.params[1])}


def probability(scores: Array, line: dict[str, float]) -> Array:
    return expit(line["intercept"] + line["slope"] * scores.astype(float))
