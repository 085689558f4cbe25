"""The chain rule: log-probability, cross-entropy and perplexity."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol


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
