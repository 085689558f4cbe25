"""Tells which finding each dismissal or baseline record stands for, although the text and the rules have moved on."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import islice, product

from rapidfuzz import fuzz, process

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import BETWEEN, Entry, Located, Mark, Records
from teachbs_lsp.prose.words import WORD

# Within a family, one fault may be laid on either of two neighbours: "depends of" or "of", "[allows] to" or "[to]".
_FAMILIES = {"grammar": "words", "phrase": "words", "awkward": "words", "punctuation": "marks", "run-on": "marks"}
_RESPELT = 60  # Percent of their letters that a word and its correction share, as "teh" and "the" do.


class _Change(IntEnum):
    """How a finding may differ from its record; the least first."""

    NONE = 0
    RULE = 1
    SPAN = 2
    NEIGHBOUR = 3


def _places(mark: Mark) -> Iterator[tuple[str, ...]]:
    """Each of its words, and each gap in and beside them, with two words on each side. Spans that meet share one."""
    before, own = mark.before.split(), WORD.findall(mark.words.lower())
    words, first, rule = [*before, *own, *mark.after.split()], len(before), rules().get(mark.rule)
    families = {family for code, family in _FAMILIES.items() if rule is None or rule.code == code}
    for at in range(first, first + len(own) + 1):
        left = " ".join(words[max(at - 2, 0) : at])
        yield from ((family, left, *words[at : at + 2]) for family in families)
        if at < first + len(own):
            yield ("", left, *words[at : at + 3])


def _compare(old: str, new: str) -> tuple[int, int]:
    """How many words are kept, if only respelt, and how many are not."""
    left, kept = new.split(), 0
    for word in old.split():
        if close := process.extractOne(word, left, scorer=fuzz.ratio, score_cutoff=_RESPELT):
            left.remove(close[0])
            kept += 1
    return kept, max(len(old.split()) - kept, len(left))


@lru_cache(maxsize=50_000)
def _is_nearly(mark: Mark, other: Mark) -> bool:
    """Whether the words around them differ only as they do once a neighbour on either side has been mended."""
    kept, changed = zip(_compare(mark.before, other.before), _compare(mark.after, other.after), strict=True)
    return max(changed) <= 1 and (all(kept) if all(changed) else any(kept))


class _Index:
    def __init__(self, entries: frozenset[Entry]) -> None:
        self.entries = defaultdict[Mark, list[Entry]](list)
        self._marks = defaultdict[object, list[Mark]](list)  # By their words, their words in place, and their places.
        for entry in sorted(entries):
            self.entries[entry.mark].append(entry)
        for mark in self.entries:
            for key in (mark.words, mark._replace(rule=""), *_places(mark)):
                self._marks[key].append(mark)
        self.like = lru_cache(maxsize=50_000)(self._like)

    def with_words(self, mark: Mark) -> list[Mark]:
        return self._marks.get(mark.words, [])

    def _like(self, mark: Mark, change: _Change) -> list[Mark]:
        """The recorded marks that this one may be, after such a change."""
        if change is _Change.NONE:
            return [mark] if mark in self.entries else []
        if change is _Change.RULE:
            return self._marks.get(mark._replace(rule=""), [])
        if change is _Change.SPAN:
            return [other for place in _places(mark) for other in self._marks.get(place, ())]
        return [other for other in self.with_words(mark) if _is_nearly(other, mark)]


_index = lru_cache(maxsize=16)(_Index)


def recorded(marks: Sequence[Mark], baseline: Records) -> set[int]:
    """The indexes of the marks that the baseline has. Each of its entries answers for one, the likest first."""
    found, used = set[int](), Counter[tuple[_Index, Mark]]()

    def is_free(index: _Index, mark: Mark) -> bool:
        return used[index, mark] < len(index.entries[mark])

    for change, index in product(_Change, map(_index, baseline)):
        free: dict[str, list[Mark]] = {}  # By their words. Comparing neighbours is slow, and most entries are taken.
        for at, mark in ((at, mark) for at, mark in enumerate(marks) if at not in found):
            if change is _Change.NEIGHBOUR:
                if mark.words not in free:
                    free[mark.words] = [each for each in index.with_words(mark) if is_free(index, each)]
                like: Iterable[Mark] = (
                    each for each in free[mark.words] if is_free(index, each) and _is_nearly(each, mark)
                )
            else:
                like = (each for each in index.like(mark, change) if is_free(index, each))
            for other in islice(like, 1):
                used[index, other] += 1
                found.add(at)
    return found


def may_be_dismissed(mark: Mark, dismissals: Records, in_place: bool = False) -> bool:
    """`in_place` asks for the very words and neighbours. Only `dismissed` can tell copies apart."""
    changes = [_Change.RULE] if in_place else _Change
    return any(_index(entries).like(mark, change) for entries in dismissals for change in changes)


def _agreement(old: str, new: str) -> int:
    """How much of what stood around a sentence still does."""
    sides = map(_compare, old.split(BETWEEN), new.split(BETWEEN))
    return sum(kept + 1 for kept, changed in sides if changed <= min(kept, 1))


def dismissed(text: str, findings: Sequence[Located], dismissals: Records) -> dict[int, Entry]:
    """By the start of each finding that is dismissed. An entry takes the finding that is likest the one it names."""
    starts = cache(lambda words: [found.start() for found in re.finditer(re.escape(words), text)])
    pairs = []
    for (offset, finding), change, index in product(findings, _Change, map(_index, dismissals)):
        start = offset + finding.start
        for entry in (entry for mark in index.like(finding.mark, change) for entry in index.entries[mark]):
            agreement = distance = 0
            if entry.between:
                agreement = _agreement(entry.between, finding.between)
                distance = abs(bisect_left(starts(finding.text), start) + 1 - entry.occurrence)
            has_moved = bool(distance) or entry.mark.words != finding.mark.words
            pairs.append(((-agreement, has_moved, change, distance), start, entry))
    found, taken = dict[int, Entry](), dict[Entry, object]()
    for rank, start, entry in sorted(pairs):
        if not entry.between:  # It names no one copy, so it takes all that are equally like it.
            if taken.setdefault(entry, rank) == rank:
                found.setdefault(start, entry)
        elif entry not in taken and start not in found:
            found[start], taken[entry] = entry, rank
    return found
