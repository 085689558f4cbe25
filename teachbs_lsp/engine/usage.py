"""What a document uses how often, kept up to date a block at a time, and what the document's rules make of it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.checks import document_checks
from teachbs_lsp.rules.proposal import Proposal

_USES_OF_A_TERM = 3
Summary = tuple[tuple[Hashable, ...], ...]  # A block's strange words, and then what each document check counts in it.
Changes = Mapping[int, Set[Hashable]]  # By their place in a summary.
_NONE = object()


def term(word: str) -> str:
    return word.lower().removesuffix("'s").removesuffix("s")


def summarise(sentences: Sequence[Sentence]) -> Summary:
    words = (word.text for sentence in sentences for word in sentence.words)
    terms = tuple(term(word) for word in words if word[0].isalpha() and standing(word) is not Standing.COMMON)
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

    def is_term(self, word: str) -> bool:
        return term(word) in self._objections[0]

    def proposals(self, sentence: Sentence, summary: Summary) -> Iterator[Proposal]:
        for check, keys, objections in zip(document_checks(), summary[1:], self._objections[1:], strict=False):
            if _any_of(keys, objections):
                yield from check.propose(sentence, objections)


def _any_of(keys: Iterable[Hashable], objections: Mapping[Any, Any]) -> bool:
    return any(key in objections for key in keys)
