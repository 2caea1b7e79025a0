"""Fits the local judge's weights to model-labelled examples. It takes about fifteen minutes.

python -m scripts.judge_weights

Afterwards measure it as docs/judge.md describes.
"""

from pathlib import Path

import numpy as np

from adapters.columns import Vector
from domain.categories.judge.local.evidence import HINTS, WEIGHTS_FILE, Evidence
from scripts.judge_examples import examples

SEEDS = Path(__file__).parents[1] / "seeds"
PENALTY = 1000
NEWTON_STEPS = 8


def fit(features: Vector, labels: Vector) -> Vector:
    """Logistic regression with a ridge penalty. The last weight is the intercept."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    spread[-HINTS:] /= 5  # spares the hints most of the penalty that thousands of states need
    rows = np.column_stack([(features - mean) / spread, np.ones(len(features), np.float32)])
    penalty = np.append(np.full(len(mean), PENALTY), 0)
    weights = np.zeros(len(penalty), np.float32)
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-rows @ weights))
        weighted = rows * np.sqrt(chances * (1 - chances))[:, None]
        slope = rows.T @ (chances - labels) + penalty * weights
        weights -= np.linalg.solve(weighted.T @ weighted + np.diag(penalty), slope)
    unscaled = weights[:-1] / spread
    return np.append(unscaled, weights[-1] - unscaled @ mean)


def main() -> None:
    labelled = examples()
    features = np.array(Evidence(lambda _: None).features(list(labelled)))
    np.save(SEEDS / WEIGHTS_FILE, fit(features, np.array([*labelled.values()], np.float32)))


if __name__ == "__main__":
    main()
