"""A name that is written once in a way that is all but its usual one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import Word
from teachbs_lsp.rules.checks import DocumentCheck, document_check
from teachbs_lsp.rules.proposal import Proposal

_USUAL_FROM = 2
_SHORTEST = 5


def _names(sentence: Sentence) -> Iterator[tuple[str, Word]]:
    for word in sentence.words:
        if word.text[0].isupper() and len(name := word.text.removesuffix("'s")) >= _SHORTEST:
            is_name = name.isalpha() and not name.isupper() and familiarity(name.lower()) is not Familiarity.COMMON
            if is_name:
                yield name, word


@lru_cache(maxsize=10_000)
def _sound(name: str) -> str:
    """The same for "Maren" and "Marin", but not for "Mario" and "Maria"."""
    inner = re.sub(r"(.)\1", r"\1", re.sub("[aeiouy]", "a", name[1:-1].lower()))
    return name[0] + inner + name[-1].lower()


def summarise(sentence: Sentence) -> list[str]:
    return [name for name, _ in _names(sentence)]


def _is_a_slip(rare: str, usual: str) -> bool:
    are_two_names = rare.lower() != usual.lower() and familiarity(rare) is familiarity(usual) is Familiarity.COMMON
    return OSA.distance(rare.lower(), usual.lower()) <= 1 and not are_two_names


def decide(counts: Mapping[str, int], settings: Settings) -> dict[str, str]:
    alike = defaultdict(list)
    for name in counts:
        alike[_sound(name)].append(name)
    pairs = (sorted(names, key=counts.__getitem__) for names in alike.values() if len(names) == 2)
    return {
        rare: usual
        for rare, usual in pairs
        if counts[rare] == 1 and counts[usual] >= _USUAL_FROM and _is_a_slip(rare, usual)
    }


def propose(sentence: Sentence, objections: Mapping[str, str]) -> Iterator[Proposal]:
    for name, word in _names(sentence):
        if usual := objections.get(name):
            message = f"Elsewhere this document has {quoted(usual)}."
            yield Proposal("one-name", word.start, word.start + len(name), message, (usual,))


document_check(DocumentCheck(summarise, decide, propose))
