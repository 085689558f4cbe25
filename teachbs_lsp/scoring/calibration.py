"""Weights that `training/judge/calibrate.py` fits."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

CALIBRATION_FILE = Path(__file__).parent.parent / "data" / "calibration.json"


@cache
def calibration() -> dict[str, list[float]]:
    return dict(json.loads(CALIBRATION_FILE.read_bytes()))


def weighted(weights: Sequence[float], features: Sequence[float]) -> float:
    return sum(weight * feature for weight, feature in zip(weights, features, strict=True))
