"""Which of a game's models is submitted: the one that validates best."""

from collections.abc import Callable

from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout


def best_model(layout: Layout, metric: str, best: Callable[..., str] = max) -> str:
    """Return the model that validates best, among those that `predict` wrote for."""
    metrics = read_json(layout.metrics)
    models = sorted({path.stem for path in layout.predictions.iterdir()} & metrics.keys())
    return best(models, key=lambda name: metrics[name]["validation"][metric])
