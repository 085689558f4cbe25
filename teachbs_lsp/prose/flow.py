"""How a sentence flows around what is not prose: formulas, listings and citations."""

import re

from teachbs_lsp.english.word_classes import BE, CONJUNCTIONS, PREPOSITIONS, word_set
from teachbs_lsp.prose.blocks import OMITTED

_BEFORE_A_NOUN = (
    PREPOSITIONS | CONJUNCTIONS | BE | word_set("see as like unlike than following that also cf. e.g. i.e.")
)
_STOP = re.compile(
    r"(?<![\\$.(])(?<!\\right)([.,;?])"
    r"(?:[\s}&]|\\[\\,; ]|\\(?:label|tag|end)\*?\{[^{}]*\}|\\(?:nonumber|notag|qedhere|q?quad)\b)*+(?:\$\$?|\\[\])])?$"
)
_FINISHED = re.compile(r"[.!?…][\"'”’)\]]*$")
_NEW_ITEM = re.compile(r"[|&]|\\\\|\\item|<(?:li|t[dh])\b|^[\s>]*+(?:[-*+.]++|\d++[.)])\s", re.MULTILINE)
_LONGEST_GAP = 400
_NOTE = re.compile(r"\b[a-z]{2,}+,? [a-z]{2}|\b[a-z]{6}")


def formula_stop(formula: str) -> str:
    """The mark of the sentence that a formula holds at its end, if any."""
    found = _STOP.search(formula[-120:])
    if found:
        return found[1]
    closes_a_bracket = formula.endswith(")$") and formula.count(")") > formula.count("(") + formula.count("[")
    return ")" if closes_a_bracket and formula.startswith("$") and len(formula) > len("$)$") else ""


def is_finished(last_word: str) -> bool:
    return bool(_FINISHED.search(last_word))


def carries_on(text: str) -> bool:
    """Whether `text` reads as the rest of a sentence."""
    first = text.lstrip(f" \t\n({OMITTED}")[:1]
    return first.islower() or first in (",", ";", ".")


def are_neighbours(source: str, end: int, start: int) -> bool:
    """Whether what ends at `end` and what starts at `start` share their list item or cell."""
    return start - end < _LONGEST_GAP and not _NEW_ITEM.search(source, end, start)


def citation_is_a_noun(before: str, after: str) -> bool:
    """It is in "as shown in [3]" and "Later, [3] showed", but not in "it works [3], [4]"."""
    if before.endswith((f"{OMITTED},", f"{OMITTED};")):
        return False
    before = before.replace(OMITTED, "")
    if not before or before.lstrip("(").lower() in _BEFORE_A_NOUN or before[-1] in ",;:":
        return True
    return before[-1] in ".!?" and bool(re.match(r"\s+[a-z]|\s*\.", after))


def is_a_note(text: str) -> bool:
    """Whether the words that go with a citation say more than a page or a chapter."""
    return bool(_NOTE.search(text))
