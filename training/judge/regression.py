"""Logistic regression on named features, and where its weights are kept."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from teachbs_lsp.scoring.formulas import logistic
from teachbs_lsp.scoring.weights import JUDGE_FOLDER, fitted


class Row(NamedTuple):
    features: Mapping[str, float]
    outcome: float  # From 0 to 1.
    weight: float = 1


def logistic_regression(rows: Sequence[Row], penalty: float = 1) -> dict[str, float]:
    """The result has a "bias" beside the features' weights."""
    # scikit-learn takes only 0 and 1, so each row counts in part as both.
    parts = [
        (row.features, outcome, row.weight * (row.outcome if outcome else 1 - row.outcome))
        for row in rows
        for outcome in (0, 1)
    ]
    features, outcomes, counts = zip(*(part for part in parts if part[2]), strict=True)
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky")
    model.fit(columns.fit_transform(features), outcomes, counts)
    weights = {"bias": model.intercept_[0]} | dict(zip(columns.feature_names_, model.coef_[0], strict=True))
    return {name: round(float(weight), 4) for name, weight in weights.items()}


def chance(weights: Mapping[str, float], row: Row) -> float:
    return logistic(weights["bias"] + sum(weights.get(name, 0) * value for name, value in row.features.items()))


def out_of_fold_chances(rows: Sequence[Row], others: Sequence[Row], penalty: float) -> list[float]:
    """Each row's chance by a fit that saw neither it nor its neighbours. Every fit sees `others`."""
    chances = []
    for seen, unseen in KFold(10).split(rows):
        weights = logistic_regression([*(rows[at] for at in seen), *others], penalty)
        chances += [chance(weights, rows[at]) for at in unseen]
    return chances


def save_fitted(name: str, values: Mapping[str, Any]) -> None:
    text = json.dumps(values, indent=1, ensure_ascii=False)
    (JUDGE_FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    fitted.cache_clear()
