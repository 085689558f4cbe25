"""Misspellings: a word that the lexicon lacks, near a commoner word that fits the context."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, is_computing_term
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.fluency import zipf

_VOCABULARY = 80_000
_COST_OF_AN_EDIT = 5.0  # In nats.


class Neighbour(NamedTuple):
    text: str
    edits: float


@cache
def _vocabulary() -> list[str]:
    import wordfreq

    return list(wordfreq.top_n_list("en", _VOCABULARY))


def _sound(word: str) -> str:
    """The consonants of a word, without doubles: what a writer who spells by ear gets right."""
    letters = word.replace("ph", "f").translate(str.maketrans("ckzq", "ssss"))
    return "".join(b for a, b in zip(" " + letters, letters, strict=False) if b != a and b not in "aeiouy'")


def _is_everyday(word: str) -> bool:
    return (len(word) > 1 or word == "a") and standing(word) is Standing.COMMON and zipf(word) > 4.3


@lru_cache(maxsize=2_000)
def neighbours(word: str) -> tuple[Neighbour, ...]:
    """Real words that a writer could have meant, the likeliest first."""
    reach = 1 if len(word) <= 3 else 2 if len(word) <= 8 else 3
    found = []
    for other, distance, _ in process.extract(word, _vocabulary(), scorer=OSA.distance, score_cutoff=reach, limit=150):
        text = other if standing(other) else other.title()
        by_ear = _sound(other) == _sound(word) or sorted(other) == sorted(word)
        is_word = standing(text) and (len(other) > 1 or other in "ai")
        if distance and (distance < 3 or by_ear) and is_word and zipf(other) > zipf(word):
            found.append(Neighbour(text, distance * (0.7 if by_ear else 1) + 0.3 * (other[0] != word[0])))
    for left, right in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
        if {left, right} & FUNCTION_WORDS and all(map(_is_everyday, (left, right))):
            found.append(Neighbour(f"{left} {right}", 1.6))
    return tuple(sorted(found, key=lambda near: near.edits * _COST_OF_AN_EDIT - 1.5 * zipf(near.text))[:12])


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    for index, (start, end, text) in enumerate(evidence.units):
        if not (text.isascii() and text.isalpha()) or standing(text) is not Standing.UNKNOWN or is_computing_term(text):
            continue
        is_plain = len(text) > 4 and text.islower() and any(near.edits < 1 for near in neighbours(text)[:1])
        if is_plain or (evidence.has_tagger and evidence.opinion.actions[index].get("spell", 0) > 0.5):
            fixes = tuple(match_case(near.text, text) for near in neighbours(text.lower())[:3])
            yield Proposal("misspelling", start, end, f"{quoted(text)} looks misspelled.", fixes)
