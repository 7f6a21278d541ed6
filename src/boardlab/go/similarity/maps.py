"""Embeddings in two dimensions."""

import numpy as np

from boardlab.core.base.arrays import Array


def tsne(vectors: Array) -> Array:
    """Return t-SNE of the cosines, scaled to the unit square."""
    from sklearn.manifold import TSNE

    perplexity = min(30.0, max(1.0, (len(vectors) - 1) / 3))
    layout = TSNE(perplexity=perplexity, metric="cosine", max_iter=500, random_state=0)
    points = layout.fit_transform(vectors)
    return (points - points.min(0)) / np.maximum(np.ptp(points, axis=0), 1e-9)


def regions(points: Array, most: int = 24) -> Array:
    """Return a number for each point's patch of the map."""
    from sklearn.cluster import KMeans

    return KMeans(min(most, 1 + len(points) // 25), n_init=3, random_state=0).fit_predict(points)
