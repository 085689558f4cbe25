"""Rarity, adjusted loss, the fluency, structure and overall scores, and perplexity. docs/scoring.md defines them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from teachbs_lsp.english.sorted_table import SortedTable
from teachbs_lsp.scoring.weights import weigh

HEAT_LEVELS = 4
FREQUENCIES = SortedTable(Path(__file__).parent.parent / "data" / "frequencies.tsv")  # wordfreq's, for common words.
_ERRORS_AT_FIFTY = 2


@lru_cache(maxsize=50_000)
def frequency(word: str, language: str = "en") -> float:
    """The share of running text that is this word; 0 for a word never seen."""
    if language == "en" and word.isascii() and (known := FREQUENCIES.get(word.lower())):
        return float(known)
    import wordfreq  # Slow to load.

    return float(wordfreq.word_frequency(word, language))


def zipf(word: str) -> float:
    """log10 of an English word's uses per billion words; 0 for a word never seen."""
    return math.log10(max(frequency(word) * 1e9, 1))


def rarity(word: str, language: str = "en") -> float:
    return -math.log(frequency(word, language) + 1e-12)


def adjusted_loss(loss: float, word_rarity: float, alpha: float) -> float:
    return loss - alpha * word_rarity


def logistic(value: float) -> float:
    return 0.5 + 0.5 * math.tanh(value / 2)


def fluency(mean_adjusted_loss: float, steepness: float, midpoint: float) -> float:
    return 100 * logistic(-steepness * (mean_adjusted_loss - midpoint))


def heat(adjusted: float) -> int:
    """A word's tint in a heat map: 0 up to an adjusted loss of 1, then a level more for each 1.5."""
    return min(max(math.ceil((adjusted - 1) / 1.5), 0), HEAT_LEVELS)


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


class LanguageModel(Protocol):
    kind: str  # "causal", "ngram" or "masked".
    name: str
    vocabulary_size: int

    def log_probabilities(self, sentences: Sequence[str]) -> Iterator[list[float]]:
        """For each sentence in turn, the natural log of the probability of each predicted token."""


@dataclass(frozen=True)
class Likelihood:
    tokens: int
    log_probability: float

    @staticmethod
    def of(log_probabilities: Sequence[float]) -> "Likelihood":
        return Likelihood(len(log_probabilities), math.fsum(log_probabilities))

    @property
    def cross_entropy(self) -> float | None:
        """In nats per predicted token; None if nothing was predicted."""
        return 0.0 - self.log_probability / self.tokens if self.tokens else None

    @property
    def perplexity(self) -> float | None:
        if (cross_entropy := self.cross_entropy) is None:
            return None
        return math.exp(cross_entropy) if cross_entropy < 709 else math.inf
