"""House style: the words and phrases that a team's accepted prose uses again and again."""

from collections.abc import Sequence
from dataclasses import dataclass

from teachbs_lsp.english.forms import base_forms
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.models.ngram import END, START
from teachbs_lsp.scoring.formulas import frequency

_TERM_RATIO = 8  # A term is this many times commoner in the house than in English at large.


@dataclass(frozen=True, eq=False)
class HouseStyle:
    words: int
    counts: dict[str, int]  # Lower-case n-grams, joined by spaces.

    def uses_word(self, word: str) -> bool:
        return any(form in self.counts for form in base_forms(word))

    def is_term(self, word: str) -> bool:
        return self.counts.get(word.lower(), 0) > _TERM_RATIO * frequency(word) * self.words

    def uses_content_word(self, word: str) -> bool:
        return word.lower() in self.counts and word.lower() not in FUNCTION_WORDS

    def preference(self, written: Sequence[str], corrected: Sequence[str]) -> int:
        """How many more of a sentence's pairs and triples are learnt than of its correction's."""
        return len(self._learnt(written)) - len(self._learnt(corrected))

    def _learnt(self, words: Sequence[str]) -> set[str]:
        padded = [START, *(word.lower() for word in words), END]
        grams = (" ".join(padded[at : at + size]) for size in (2, 3) for at in range(len(padded) - size + 1))
        return {gram for gram in grams if gram in self.counts}

    def uses_phrase(self, words: Sequence[str], first: int, last: int) -> bool:
        """Whether the house writes `words[first]` to `words[last]` together with the words around them."""
        padded = [START, *(word.lower() for word in words[max(first - 2, 0) : last + 3]), END]
        start = min(first, 2) + 1
        stop = start + last - first + 1

        def seen(begin: int, size: int) -> bool:
            return begin >= 0 and begin + size <= len(padded) and " ".join(padded[begin : begin + size]) in self.counts

        pairs = [seen(at, 2) for at in range(start - 1, stop)]
        return all(pairs) and any(seen(at, 3) for at in range(start - 2, stop))
