"""The weights of each regression, and the thresholds, which `python -m training` fits."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

JUDGE_FOLDER = Path(__file__).parent.parent / "data" / "judge"


@cache
def fitted(name: str) -> dict[str, Any]:
    return dict(json.loads((JUDGE_FOLDER / f"{name}.json").read_bytes()))


def weigh(name: str, features: Mapping[str, float]) -> float:
    """The log-odds of a logistic regression."""
    weights = fitted(name)
    return float(weights["bias"] + sum(weights.get(feature, 0) * value for feature, value in features.items()))
