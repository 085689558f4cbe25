"""Names a finding by its content, and tells which finding each dismissal or baseline record stands for.

Both survive edits elsewhere in the text, and changes to the rules.
"""

import hashlib
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import islice, product

from rapidfuzz import fuzz, process

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import BETWEEN, Located, Locator, Records, StoredFinding
from teachbs_lsp.prose.words import WORD

_REACH = 80  # Characters that hold three words.
# Within a family, one fault may be laid on either of two neighbours: "depends of" or "of", "[allows] to" or "[to]".
_FAMILIES = {"grammar": "words", "phrase": "words", "awkward": "words", "punctuation": "marks", "run-on": "marks"}
_RESPELT = 60  # Percent of their letters that a word and its correction share, as "teh" and "the" do.


def _neighbours(sentence: str, start: int, end: int) -> tuple[list[str], list[str]]:
    return WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]


def fingerprint(code: str, sentence: str, start: int, end: int) -> str:
    """Stands for a finding's code, its words and two words on each side. Stored files depend on this recipe."""
    before, after = _neighbours(sentence, start, end)
    parts = [code, *(" ".join(words).lower() for words in (before, WORD.findall(sentence[start:end]), after))]
    return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


def locator(rule: str, sentence: str, start: int, end: int) -> Locator:
    """The readable name. Stored files depend on this recipe, too."""
    before, after = _neighbours(sentence, start, end)
    return Locator(rule, sentence[start:end].strip(), " ".join(before).lower(), " ".join(after).lower())


def between(source: str, start: int, end: int) -> str:
    """The three words of source on each side of a sentence, which tell its copies apart."""
    before, after = (
        WORD.findall(source[max(start - _REACH, 0) : start])[-3:],
        WORD.findall(source[end : end + _REACH])[:3],
    )
    return " ".join([*before, BETWEEN, *after]).lower()


class _Change(IntEnum):
    """How a finding may differ from its record; the least first."""

    NONE = 0
    RULE = 1
    SPAN = 2
    NEIGHBOUR = 3


def _places(locator: Locator) -> Iterator[tuple[str, ...]]:
    """Each of its words, and each gap in and beside them, with two words on each side. Spans that meet share one."""
    before, own = locator.before.split(), WORD.findall(locator.words.lower())
    words, first, rule = [*before, *own, *locator.after.split()], len(before), rules().get(locator.rule)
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
def _is_nearly(locator: Locator, other: Locator) -> bool:
    """Whether the words around them differ only as they do once a neighbour on either side has been mended."""
    kept, changed = zip(_compare(locator.before, other.before), _compare(locator.after, other.after), strict=True)
    return max(changed) <= 1 and (all(kept) if all(changed) else any(kept))


class _Index:
    def __init__(self, entries: frozenset[StoredFinding]) -> None:
        self.entries = defaultdict[Locator, list[StoredFinding]](list)
        self._locators = defaultdict[object, list[Locator]](
            list
        )  # By their words, their words in place, and their places.
        for entry in sorted(entries):
            self.entries[entry.locator].append(entry)
        for locator in self.entries:
            for key in (locator.words, locator._replace(rule=""), *_places(locator)):
                self._locators[key].append(locator)
        self.like = lru_cache(maxsize=50_000)(self._like)

    def with_words(self, locator: Locator) -> list[Locator]:
        return self._locators.get(locator.words, [])

    def _like(self, locator: Locator, change: _Change) -> list[Locator]:
        """The recorded locators that this one may be, after such a change."""
        if change is _Change.NONE:
            return [locator] if locator in self.entries else []
        if change is _Change.RULE:
            return self._locators.get(locator._replace(rule=""), [])
        if change is _Change.SPAN:
            return [other for place in _places(locator) for other in self._locators.get(place, ())]
        return [other for other in self.with_words(locator) if _is_nearly(other, locator)]


_index = lru_cache(maxsize=16)(_Index)


def recorded(locators: Sequence[Locator], baseline: Records) -> set[int]:
    """The indexes of the locators that the baseline has. Each of its entries answers for one, the likest first."""
    found, used = set[int](), Counter[tuple[_Index, Locator]]()

    def is_free(index: _Index, locator: Locator) -> bool:
        return used[index, locator] < len(index.entries[locator])

    for change, index in product(_Change, map(_index, baseline)):
        free: dict[str, list[Locator]] = {}  # By their words. Comparing neighbours is slow, and most entries are taken.
        for at, locator in ((at, locator) for at, locator in enumerate(locators) if at not in found):
            if change is _Change.NEIGHBOUR:
                if locator.words not in free:
                    free[locator.words] = [each for each in index.with_words(locator) if is_free(index, each)]
                like: Iterable[Locator] = (
                    each for each in free[locator.words] if is_free(index, each) and _is_nearly(each, locator)
                )
            else:
                like = (each for each in index.like(locator, change) if is_free(index, each))
            for other in islice(like, 1):
                used[index, other] += 1
                found.add(at)
    return found


def may_be_dismissed(locator: Locator, dismissals: Records, in_place: bool = False) -> bool:
    """`in_place` asks for the very words and neighbours. Only `dismissed` can tell copies apart."""
    changes = [_Change.RULE] if in_place else _Change
    return any(_index(entries).like(locator, change) for entries in dismissals for change in changes)


def _agreement(old: str, new: str) -> int:
    """How much of what stood around a sentence still does."""
    sides = map(_compare, old.split(BETWEEN), new.split(BETWEEN))
    return sum(kept + 1 for kept, changed in sides if changed <= min(kept, 1))


def dismissed(text: str, findings: Sequence[Located], dismissals: Records) -> dict[int, StoredFinding]:
    """By the start of each finding that is dismissed. An entry takes the finding that is likest the one it names."""
    starts = cache(lambda words: [found.start() for found in re.finditer(re.escape(words), text)])
    pairs = []
    for (offset, finding), change, index in product(findings, _Change, map(_index, dismissals)):
        start = offset + finding.start
        for entry in (entry for locator in index.like(finding.locator, change) for entry in index.entries[locator]):
            agreement = distance = 0
            if entry.between:
                agreement = _agreement(entry.between, finding.between)
                distance = abs(bisect_left(starts(finding.text), start) + 1 - entry.occurrence)
            has_moved = bool(distance) or entry.locator.words != finding.locator.words
            pairs.append(((-agreement, has_moved, change, distance), start, entry))
    found, taken = dict[int, StoredFinding](), dict[StoredFinding, object]()
    for rank, start, entry in sorted(pairs):
        if not entry.between:  # It names no one copy, so it takes all that are equally like it.
            if taken.setdefault(entry, rank) == rank:
                found.setdefault(start, entry)
        elif entry not in taken and start not in found:
            found[start], taken[entry] = entry, rank
    return found
