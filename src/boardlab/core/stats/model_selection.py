"""Which of a game's models is submitted: the one that validates best."""

from collections.abc import Callable, Collection

from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout


def best_model(
    layout: Layout, metric: str, best: Callable[..., str] = max, among: Collection[str] = ()
) -> str:
    """Return the model that validates best, by default among all that `predict` wrote for."""
    metrics = read_json(layout.metrics)
    written = {path.stem for path in layout.predictions.iterdir()} & metrics.keys()
    return best(sorted(among or written), key=lambda name: metrics[name]["validation"][metric])
