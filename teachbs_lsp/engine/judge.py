"""The probability that a proposal is on an error, and how much of it is enough."""

from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.fluency import logistic
from teachbs_lsp.scoring.weights import fitted, weigh


def probability(proposal: Proposal) -> float:
    return logistic(weigh(proposal.judge, proposal.features)) if proposal.judge else 1


def least_probability(judge: str, level: str) -> float:
    """`level` is a sensitivity. A judge may have thresholds of its own."""
    thresholds = fitted("thresholds")[level]
    return float(thresholds.get(judge, thresholds["any"])) if judge else 0
