"""Logistic regression on named features, and where its weights are kept."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from teachbs_lsp.scoring.weights import JUDGE_FOLDER, fitted


class Row(NamedTuple):
    features: Mapping[str, float]
    outcome: float  # From 0 to 1.
    weight: float = 1


def logistic_regression(rows: Sequence[Row], penalty: float = 1) -> dict[str, float]:
    """By Newton's method. The result has a "bias" beside the features' weights."""
    names = ["bias", *sorted({name for row in rows for name in row.features})]
    features = np.array([[1, *(row.features.get(name, 0) for name in names[1:])] for row in rows], float)
    outcomes, counts = np.array([row.outcome for row in rows], float), np.array([row.weight for row in rows], float)
    weights, penalties = np.zeros(len(names)), np.array([1e-3] + [penalty] * (len(names) - 1))
    for _ in range(30):
        chances = 0.5 + 0.5 * np.tanh(features @ weights / 2)
        curvature = (features.T * counts * chances * (1 - chances)) @ features + np.diag(penalties)
        weights += np.linalg.solve(curvature, features.T @ (counts * (outcomes - chances)) - penalties * weights)
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def save_fitted(name: str, values: Mapping[str, Any]) -> None:
    (JUDGE_FOLDER / f"{name}.json").write_text(json.dumps(values, indent=1) + "\n", encoding="utf-8")
    fitted.cache_clear()
