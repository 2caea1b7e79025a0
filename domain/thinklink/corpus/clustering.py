"""Online clustering: each new answer joins the nearest idea or starts its own."""

from collections.abc import Sequence

import numpy as np

from adapters.columns import Vector


def near_centroids(centroids: Sequence[Vector], vector: Vector, threshold: float) -> list[int]:
    """The indexes of the ideas that are near enough to join, nearest first."""
    if not centroids:
        return []
    matrix = np.stack(centroids)
    similarities = matrix @ vector / np.linalg.norm(matrix, axis=1)
    near = (similarities >= threshold).nonzero()[0].tolist()
    return sorted(near, key=lambda index: -similarities[index])


def running_mean(centroid: Vector, size: int, vector: Vector) -> Vector:
    return ((centroid * size + vector) / (size + 1)).astype(np.float32)
