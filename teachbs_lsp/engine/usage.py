"""What a document uses how often, kept up to date a block at a time, and what the document's rules make of it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from sys import intern
from typing import Any

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.regional import Variety, regional_words, spellings
from teachbs_lsp.english.word_classes import ARTICLES, FUNCTION_WORDS
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD, match_case
from teachbs_lsp.rules.checks import document_checks
from teachbs_lsp.rules.consistency.regional import REGIONAL_CHECK, closest_varieties
from teachbs_lsp.rules.proposal import Proposal

_USES_OF_A_TERM = 3
Summary = tuple[tuple[Hashable, ...], ...]  # A block's possible terms, and then what each document check counts in it.
Changes = Mapping[int, Set[Hashable]]  # By their place in a summary.
_NONE = object()


def term(word: str) -> str:
    return word.lower().removesuffix("'s").removesuffix("s")


def _possible_terms(sentence: Sentence) -> Iterator[tuple[str, int, int]]:
    """With their spans: strange words, names without an article, and pairs of content words."""
    words, text = sentence.words, sentence.text
    for at, (start, end, word) in enumerate(words):
        if not word[0].isalpha() or word.lower() in FUNCTION_WORDS:
            continue
        before = words[at - 1] if at else None
        if familiarity(word) is not Familiarity.COMMON:
            yield term(word), start, end
        if before and before.text.lower() in FUNCTION_WORDS:
            if word[0].isupper() and before.text.lower() not in ARTICLES:
                yield word, start, end
        elif before and before.text[0].isalpha() and text[before.end : start] in (" ", "-"):
            yield intern(f"{before.text.lower()} {term(word)}"), before.start, end


@lru_cache(maxsize=1)  # A sentence's flags are asked about one after another.
def _term_spans(sentence: Sentence) -> tuple[tuple[str, int, int], ...]:
    return tuple(_possible_terms(sentence))


def summarise(sentences: Sequence[Sentence]) -> Summary:
    terms = tuple(name for sentence in sentences for name, _, _ in _possible_terms(sentence))
    return (terms, *(tuple(key for s in sentences for key in check.summarise(s)) for check in document_checks()))


def is_touched(summary: Summary, changes: Changes) -> bool:
    return bool(summary) and not all(keys.isdisjoint(summary[at]) for at, keys in changes.items())


def _terms(counts: Mapping[Hashable, int]) -> dict[Hashable, bool]:
    return {word: True for word, count in counts.items() if count >= _USES_OF_A_TERM}


class Usage:
    def __init__(self) -> None:
        self._counts = [Counter[Hashable]() for _ in range(1 + len(document_checks()))]
        self._objections: list[Mapping[Any, Any]] = [{} for _ in self._counts]
        self._gains = [Counter[Hashable]() for _ in self._counts]  # Since the last decision.

    def count(self, summary: Summary, times: int) -> None:
        """`times` is negative for a block that is gone."""
        for gains, keys in zip(self._gains, summary, strict=False):
            for key in keys:
                gains[key] += times

    def decide(self, settings: Settings) -> Changes:
        """The things whose objections have changed. The first objections are to findings on the document's terms."""
        changes = {}
        for at, (counts, gains) in enumerate(zip(self._counts, self._gains, strict=True)):
            if any(gains.values()):  # Most edits put back all that they took away.
                counts += gains
                old, new = (
                    self._objections[at],
                    document_checks()[at - 1].decide(counts, settings) if at else _terms(counts),
                )
                if old != new:
                    changes[at] = {key for key in {*old, *new} if old.get(key, _NONE) != new.get(key, _NONE)}
                self._objections[at] = new
            gains.clear()
        return changes

    def objections_to(self, summary: Summary) -> tuple[object, ...]:
        """A block's findings need another look only when this changes."""
        pairs = zip(summary, self._objections, strict=False)
        return tuple((at, key, found[key]) for at, (keys, found) in enumerate(pairs) for key in keys if key in found)

    def varieties(self, settings: Settings) -> list[Variety]:
        """Those that the document may be in: all of them, where nothing tells."""
        counts = dict[object, Any](zip(document_checks(), self._counts[1:], strict=False))
        return closest_varieties(counts.get(REGIONAL_CHECK, {}), settings.language)

    def is_term(self, sentence: Sentence, start: int, end: int) -> bool:
        """Whether the document uses what is in this span, or a pair of words with it, again and again."""
        return any(a < end and start < b and name in self._objections[0] for name, a, b in _term_spans(sentence))

    def proposals(self, sentence: Sentence, summary: Summary) -> Iterator[Proposal]:
        for check, keys, objections in zip(document_checks(), summary[1:], self._objections[1:], strict=False):
            if keys and objections:
                yield from check.propose(sentence, objections)


def has_a_regional_fix(flag: Flag) -> bool:
    return flag.code == "spelling" and not regional_words().keys().isdisjoint(" ".join(flag.fixes).lower().split())


def _in_variety(word: str, varieties: Sequence[Variety]) -> str:
    if (lower := word.lower()) not in regional_words() or lower in map(spellings(lower).get, varieties):
        return word
    return match_case(spellings(lower)[varieties[0]], word)


def respelled(sentence: Sentence, flag: Flag, varieties: Sequence[Variety]) -> Flag:
    """The flag with its suggestions in the document's variety of English.

    A word that any of the varieties accepts stays. So does one that may be a name's, as in "Pearl Harbor".
    """
    written = sentence.text[flag.start : flag.end]
    if not has_a_regional_fix(flag) or (written.istitle() and flag.start > sentence.words[0].start):
        return flag
    fixes = tuple(dict.fromkeys(WORD.sub(lambda word: _in_variety(word[0], varieties), fix) for fix in flag.fixes))
    if written in fixes:
        return flag
    # Its own message may name letters that the other spelling lacks.
    message = flag.message if fixes[0] == flag.fixes[0] else f"{quoted(written)} looks misspelled."
    return replace(flag, fixes=fixes, message=message)
