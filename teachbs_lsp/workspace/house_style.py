"""House style: the words and phrases that a team's accepted prose uses again and again."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.models.ngram import END, START, count_ngrams
from teachbs_lsp.scoring.fluency import frequency
from teachbs_lsp.workspace.dictionary import base_forms
from teachbs_lsp.workspace.files import VersionError, parse_versioned, update

STYLE_FILE = "style.json"
LEAST_COUNT = 3  # What appears once or twice may be a slip.
_FORMAT, _VERSION = "teachbs-style", 1
_ORDER = 3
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


def learn_style(sentences: Iterable[Sequence[str]]) -> HouseStyle:
    lowered = [[sys.intern(word.lower()) for word in sentence] for sentence in sentences]
    counts = {
        " ".join(gram): count
        for order in range(1, _ORDER + 1)  # One order at a time, which bounds the memory.
        for gram, count in count_ngrams(lowered, order).items()
        if count >= LEAST_COUNT and gram[1:2] != (START,)
    }
    return HouseStyle(sum(map(len, lowered)), dict(sorted(counts.items())))


def parse_style(text: str) -> HouseStyle:
    data = parse_versioned(text, _FORMAT, _VERSION)
    words, counts = data.get("words"), data.get("counts")
    if not (isinstance(words, int) and isinstance(counts, dict) and all(type(n) is int for n in counts.values())):
        raise InputError("is damaged; run `teachbs learn` again")
    return HouseStyle(words, counts)


def save_style(path: Path, style: HouseStyle, project: Path | None) -> None:
    data = {"format": _FORMAT, "version": _VERSION, "order": _ORDER, "words": style.words, "counts": style.counts}

    def change(read: Callable[[], str | None]) -> str:
        try:
            parse_style(read() or "")
        except VersionError:
            raise
        except InputError:
            pass  # Learning again is how a damaged file is mended.
        return json.dumps(data, indent=0, ensure_ascii=False) + "\n"

    update(path, change, project)
