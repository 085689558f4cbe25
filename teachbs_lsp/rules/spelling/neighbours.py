"""The words that a writer could have meant by a string, whatever the sentence."""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.rules.spelling.vocabulary import LETTERS, is_listed, pair_count, shelf

_MOST_NEAR = 30  # For each initial.
_ALIKE_INITIALS = word_set("aeiou cks cq fp gj hw kn nk rw sp sz xe uy vw")
_SOUNDS = (("ph", "f"), ("gh", ""), ("ti(?=[oa])|s?c(?=[eiy])|z", "s"), ("[cq]", "k"), ("x", "ks"), ("(?<=.)[hw']", ""))
_SILENT = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")


def sound(word: str) -> str:
    """The consonants of a word, without doubles: what a writer who spells by ear gets right."""
    for pattern, letters in _compiled_sounds():
        word = pattern.sub(letters, word)
    return _SILENT.sub("", word)


@cache
def _compiled_sounds() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), letters) for pattern, letters in _SOUNDS]


def _near(word: str) -> Iterator[str]:
    """Writers seldom get the first letter wrong, so only a few shelves are searched."""
    reach = 1 + (len(word) > 2) + (len(word) > 5) + (len(word) > 8)
    alike = {letter for group in _ALIKE_INITIALS if word[0] in group for letter in group}
    for initial in alike | set(word[:2]):
        most = reach if initial == word[0] else max(reach - 1, 1) if len(word) < 9 else 2
        matches = process.extract(word, shelf(initial), scorer=OSA.distance, score_cutoff=most, limit=None)
        nearest = matches[0][1] if matches else 0
        for at, (other, distance, _) in enumerate(matches):
            if distance == 1 or (at < _MOST_NEAR and distance <= nearest + 1) or _is_by_ear(word, other):
                yield other
    yield from filter(is_listed, (letter + rest for letter in LETTERS for rest in (word, word[1:])))


def _is_by_ear(word: str, other: str) -> bool:
    return set(word).symmetric_difference(other) <= set("aeiouyhcksztphf") and sound(word) == sound(other)


def _is_everyday(word: str) -> bool:
    return is_listed(word) and (len(word) > 1 or word in "ai") and familiarity(word) is Familiarity.COMMON


def _partings(word: str) -> Iterator[str]:
    """Two words that were run together."""
    for left, right in ((word[:at], word[at:]) for at in range(1, len(word))):
        if _is_everyday(left) and _is_everyday(right) and (pair_count(left, right) or min(len(left), len(right)) > 2):
            yield f"{left} {right}"


def neighbours(word: str) -> list[str]:
    """All in lower case, like `word`."""
    return sorted({*_near(word), *_partings(word)} - {word})
