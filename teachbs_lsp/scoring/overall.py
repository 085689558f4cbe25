"""The structure and overall scores. docs/scoring.md gives the reasoning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from teachbs_lsp.scoring.fluency import logistic
from teachbs_lsp.scoring.weights import weigh

_ERRORS_AT_FIFTY = 2


@dataclass(frozen=True)
class Signals:
    doubts: Sequence[float]  # For each word, the tagger's doubt, raised to the weight of a rule that flags it.
    mean_excess_loss: float  # The mean of adjusted losses, counting those below 0 as 0.

    def structure_features(self) -> dict[str, float]:
        return {"doubts": math.log(sum(self.doubts) + 0.05), "length": math.log(len(self.doubts))}

    def loss_features(self) -> dict[str, float]:
        return {"excess loss": math.log(self.mean_excess_loss + 0.1)}


def _score(signals: Signals, error_log_odds: float) -> float:
    """Readers judge a sentence by how many errors it has, more than by their share of its words."""
    errors = len(signals.doubts) * logistic(error_log_odds)
    return 100 / (1 + errors / _ERRORS_AT_FIFTY)


def _hard(signals: Signals) -> float:
    return weigh("structure", signals.structure_features())


def structure_score(signals: Signals) -> float:
    return _score(signals, _hard(signals))


def overall_score(signals: Signals) -> float:
    """The two estimates count equally, so that a surprising word lowers the score even where no check doubts it."""
    return _score(signals, (_hard(signals) + weigh("loss", signals.loss_features())) / 2)
