"""The probability that a proposal is right, and how much of it is enough. `python -m training.judge` fits both."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.fluency import logistic

JUDGE_FOLDER = Path(__file__).parent.parent / "data" / "judge"


@cache
def fitted(name: str) -> dict[str, Any]:
    return dict(json.loads((JUDGE_FOLDER / f"{name}.json").read_bytes()))


def probability(proposal: Proposal) -> float:
    """A logistic regression on the proposal's features."""
    if not proposal.judge:
        return 1
    weights = fitted(proposal.judge)
    return logistic(weights["bias"] + sum(weights.get(name, 0) * value for name, value in proposal.features.items()))


def least_probability(judge: str, level: str) -> float:
    """`level` is a sensitivity, or "sure" for an edit that is made unread. A judge may have thresholds of its own."""
    thresholds = fitted("thresholds")
    return float((thresholds[level] | {"": 0}).get(judge, thresholds[level]["any"]))
