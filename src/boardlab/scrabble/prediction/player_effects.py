"""Player effects: the write-up's `points ~ 0 + xpoints + (1|nickname)`."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array
from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError


def fit(points: Array, xpoints: Array, nicknames: Array) -> dict[str, Any]:
    """Fit the players' effects by maximum likelihood.

    With one player, or no convergence, a slope alone, and it says so.
    """
    from statsmodels.regression.mixed_linear_model import MixedLM
    from statsmodels.tools.sm_exceptions import ModelWarning

    points = points.astype(float)
    xpoints = xpoints.astype(float)
    if not np.isfinite(xpoints).all() or not xpoints.any():
        raise BoardlabError("the network predicts nothing but zeros or NaN; train it again")
    codes, names = pd.factorize(nicknames, sort=True)
    fallback = "there is only one player"
    if len(names) > 1:
        fallback = "the mixed model did not converge"
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                # The result is checked below, and the fallback says what happened.
                warnings.simplefilter("ignore", ModelWarning)
                warnings.filterwarnings("ignore", ".*[Rr]andom effects covariance is singular")
                # The default optimiser is slow on many rows, and often fails to converge.
                result = MixedLM(points, xpoints[:, None], codes).fit(reml=False, method="powell")
                effects = {names[c]: float(e.iloc[0]) for c, e in result.random_effects.items()}
            if result.converged and np.isfinite([*effects.values()]).all():
                return {
                    "slope": float(result.fe_params[0]),
                    "player_sd": float(np.sqrt(result.cov_re[0, 0])),
                    "residual_sd": float(np.sqrt(result.scale)),
                    "players": effects,
                }
        except (np.linalg.LinAlgError, ValueError):
            fallback = "the players do not differ measurably"
    note(f"notice: {fallback}, so the calibration is a slope with no player effects")
    return {
        "slope": float(points @ xpoints / (xpoints @ xpoints)),
        "players": {},
        "fallback": fallback,
    }


def apply(effects: dict[str, Any], xpoints: Array, nicknames: pd.Series) -> Array:
    """An unknown player has no effect."""
    return effects["slope"] * xpoints + nicknames.map(effects["players"]).fillna(0).to_numpy(float)
