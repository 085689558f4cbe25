"""Makes the suggestions for a misspelled word follow the document's variety of English."""

from collections.abc import Sequence
from dataclasses import replace

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.english.regional import Variety, regional_words, spellings
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD, match_case


def has_a_regional_fix(flag: Flag) -> bool:
    return flag.code == "spelling" and not regional_words().keys().isdisjoint(" ".join(flag.fixes).lower().split())


def _in_variety(word: str, varieties: Sequence[Variety]) -> str:
    if (lower := word.lower()) not in regional_words() or lower in map(spellings(lower).get, varieties):
        return word
    return match_case(spellings(lower)[varieties[0]], word)


def respelled(sentence: Sentence, flag: Flag, varieties: Sequence[Variety]) -> Flag:
    """A word that any of the varieties accepts stays. So does one that may be a name's, as in "Pearl Harbor"."""
    written = sentence.text[flag.start : flag.end]
    if not has_a_regional_fix(flag) or (written.istitle() and flag.start > sentence.words[0].start):
        return flag
    fixes = tuple(dict.fromkeys(WORD.sub(lambda word: _in_variety(word[0], varieties), fix) for fix in flag.fixes))
    if written in fixes:
        return flag
    # Its own message may name letters that the other spelling lacks.
    message = flag.message if fixes[0] == flag.fixes[0] else f"{quoted(written)} looks misspelled."
    return replace(flag, fixes=fixes, message=message)
