"""Names a finding by its content, so that the name survives edits elsewhere."""

import hashlib

from teachbs_lsp.core.results import Mark
from teachbs_lsp.prose.words import WORD


def fingerprint(code: str, sentence: str, start: int, end: int) -> str:
    """Stands for a finding's code, its words and two words on each side. Stored files depend on this recipe."""
    before, after = WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]
    parts = [code, *(" ".join(words).lower() for words in (before, WORD.findall(sentence[start:end]), after))]
    return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


def mark(rule: str, sentence: str, start: int, end: int) -> Mark:
    """The readable name. Stored files depend on this recipe, too."""
    before, after = WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]
    return Mark(rule, sentence[start:end].strip(), " ".join(before).lower(), " ".join(after).lower())
