"""Copies wordfreq's values for the commonest English words, so that a first finding need not wait for it to load."""

import wordfreq

from teachbs_lsp.scoring.formulas import FREQUENCIES

_WORDS = 50_000


def build_frequencies() -> None:
    words = filter(str.isascii, wordfreq.top_n_list("en", _WORDS))
    FREQUENCIES.write({word: repr(wordfreq.word_frequency(word, "en")) for word in words})
