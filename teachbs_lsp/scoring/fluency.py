"""Rarity, adjusted loss and the fluency score. docs/scoring.md has the definitions."""

import math
from functools import lru_cache
from pathlib import Path

from teachbs_lsp.english.sorted_table import SortedTable

HEAT_LEVELS = 4
FREQUENCIES = SortedTable(Path(__file__).parent.parent / "data" / "frequencies.tsv")  # wordfreq's, for common words.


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
