"""Online clustering: each new answer joins the nearest idea or starts its own."""

from collections.abc import Sequence

import numpy as np

from adapters.columns import Vector


def nearest_centroid(centroids: Sequence[Vector], vector: Vector, threshold: float) -> int | None:
    """The index of the idea to join, if any is near enough."""
    if not centroids:
        return None
    matrix = np.stack(centroids)
    similarities = matrix @ vector / np.linalg.norm(matrix, axis=1)
    best = int(similarities.argmax())
    return best if similarities[best] >= threshold else None


def running_mean(centroid: Vector, size: int, vector: Vector) -> Vector:
    return ((centroid * size + vector) / (size + 1)).astype(np.float32)
