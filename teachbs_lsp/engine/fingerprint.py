"""Names a finding by its content, so that the name survives edits elsewhere."""

import hashlib

from teachbs_lsp.core.results import BETWEEN, Mark
from teachbs_lsp.prose.words import WORD

_REACH = 80  # Characters that hold three words.


def fingerprint(code: str, sentence: str, start: int, end: int) -> str:
    """Stands for a finding's code, its words and two words on each side. Stored files depend on this recipe."""
    before, after = WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]
    parts = [code, *(" ".join(words).lower() for words in (before, WORD.findall(sentence[start:end]), after))]
    return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


def mark(rule: str, sentence: str, start: int, end: int) -> Mark:
    """The readable name. Stored files depend on this recipe, too."""
    before, after = WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]
    return Mark(rule, sentence[start:end].strip(), " ".join(before).lower(), " ".join(after).lower())


def between(source: str, start: int, end: int) -> str:
    """The three words of source on each side of a sentence, which tell its copies apart."""
    before, after = (
        WORD.findall(source[max(start - _REACH, 0) : start])[-3:],
        WORD.findall(source[end : end + _REACH])[:3],
    )
    return " ".join([*before, BETWEEN, *after]).lower()
