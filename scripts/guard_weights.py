"""Fits the weights for the local judge's two guards. It takes about four minutes.

python -m scripts.guard_weights

The names in guard_examples.csv are model-labelled. Its terms are mostly listed compounds, and
pairs of words that a program drew. Afterwards measure with `python -m benchmarks.guards`.
"""

import csv
from collections.abc import Hashable
from pathlib import Path

import numpy as np

from adapters.columns import Vector
from adapters.local_judge.entailment import Entailment
from domain.categories.judge.bakeoff import BANK, read_cases
from domain.categories.judge.local.examples import key_of
from domain.categories.judge.local.guards import GUARD_QUESTIONS, GUARD_WEIGHTS_FILE, claim_of
from domain.categories.judge.model import BROAD_NAMES, TERMS_IN_USE

ROOT = Path(__file__).parents[1]
PENALTY = 1000
# A score runs from about -1 for no to 1 for yes. These were chosen by cross-validation.
BARS = {BROAD_NAMES: 0.05, TERMS_IN_USE: 0.3}


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def measured_names() -> set[Hashable]:
    """Those that meet the guards where figures are reported."""
    names = [row["name"] for row in rows_of(ROOT / "benchmarks" / "cases" / "guard-names-test.csv")]
    return set(map(key_of, names + [case.category for case in read_cases(BANK) if case.guarded]))


def examples(question: str) -> dict[str, bool]:
    label = "broad" if question == BROAD_NAMES else "term"
    rows = rows_of(ROOT / "scripts" / "guard_examples.csv")
    found = {row["text"]: row["answer"] == "yes" for row in rows if row["question"] == label}
    if question == BROAD_NAMES:
        dev = rows_of(ROOT / "benchmarks" / "cases" / "guard-names-dev.csv")
        found |= {row["name"]: row["fair"] == "no" for row in dev if row["kind"] == "breadth"}
        measured = measured_names()
        return {name: broad for name, broad in found.items() if key_of(name) not in measured}
    return found


def features_of(entailment: Entailment, question: str, texts: list[str]) -> Vector:
    readings = (entailment.read([claim_of(question, text)])[0] for text in texts)
    return np.array([each.states for each in readings if each])


def fit(features: Vector, answers: Vector, bar: float) -> Vector:
    """Ridge regression. The last weight is the intercept, less the bar."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    rows, targets = (features - mean) / spread, 2 * answers - 1
    kernel = rows @ rows.T + PENALTY * np.eye(len(rows))
    weights = rows.T @ np.linalg.solve(kernel, targets - targets.mean()) / spread
    return np.append(weights, targets.mean() - weights @ mean - bar).astype(np.float32)


def main() -> None:
    entailment, fitted = Entailment(lambda _: None), []
    for question in GUARD_QUESTIONS:
        labelled = examples(question)
        features = features_of(entailment, question, list(labelled))
        fitted.append(fit(features, np.array([*labelled.values()], np.float32), BARS[question]))
    np.save(ROOT / "seeds" / GUARD_WEIGHTS_FILE, np.array(fitted))


if __name__ == "__main__":
    main()
