"""Keeps a suggestion from changing what the writer says: a negation, a number, a date, a unit or a name."""

import re
from collections import Counter

from rapidfuzz.distance import OSA

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.forms import base_forms, same_lemma
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import CONFUSED_WITH, FUNCTION_WORDS, word_set
from teachbs_lsp.prose.words import STAND_IN, WORD

_NEGATION = re.compile(
    r"\b(?:not|no|never|nor|neither|none|nobody|noone|nothing|nowhere|without|hardly|scarcely|barely|unless|cannot"
    r"|(?:ai|are|ca|could|did|do|does|had|has|have|is|might|must|need|sha|should|was|were|wo|would)(?:n[^\w\s]?t|'nt))\b"
    r"|\wn't\b"
)
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_FACTS = word_set(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion "
    "dozen half quarter twice first second third fourth fifth sixth seventh eighth ninth tenth "
    "january february april june july august september october november december today tomorrow yesterday tonight "
    "monday tuesday wednesday thursday friday saturday sunday minute hour day week month year decade century "
    "millisecond meter metre kilometer kilometre centimeter centimetre millimeter millimetre mile inch yard "
    "gram kilogram milligram kilo tonne ton ounce pound liter litre gallon degree volt watt byte kilobyte megabyte "
    "gigabyte dollar euro cent percent mm cm km kg mg ml ms kb mb gb hz khz mhz ghz"
)
_MOST_SLIPS = 2  # A word that is no word may be this many letters from the one that was meant.


def _letters(text: str) -> str:
    return "".join(WORD.findall(text.lower())).replace("'", "")


def _is_fact(word: str, opens: bool) -> bool:
    if not _FACTS.isdisjoint(base_forms(word)):
        return True
    if word.islower():  # A name that lacks its capital.
        return standing(word) is Standing.UNKNOWN and standing(word.title()) is Standing.COMMON
    is_name = not opens or standing(word.lower()) is Standing.UNKNOWN
    return (
        is_name
        and word[0].isalpha()
        and word.lower().split("'")[0].removesuffix("n") not in FUNCTION_WORDS
        and word.lower() not in FUNCTION_WORDS
    )


def _is_misspelling_of(word: str, other: str) -> bool:
    is_no_word = standing(word) is Standing.UNKNOWN and standing(word.title()) is not Standing.COMMON
    return is_no_word and OSA.distance(word.lower(), other.lower()) <= max(_MOST_SLIPS, len(word) // 3)


def _is_the_same(word: str, other: str) -> bool:
    a, b = word.lower(), other.lower()
    if not set(base_forms(a)).isdisjoint(base_forms(b)) or same_lemma(a, b) or _is_misspelling_of(word, other):
        return True
    if _FACTS.isdisjoint(base_forms(b)):  # Such as "two" for "too", or "first" for "firstly".
        return b in CONFUSED_WITH.get(a, ()) or b in (a + "ly", a + "n", a + "ese")
    return a.replace("re", "er") == b.replace("re", "er")


def keeps_the_meaning(sentence: str, edit: Edit) -> bool:
    after = edit.apply(sentence)
    if _NUMBER.findall(sentence) != _NUMBER.findall(after) or sentence.count(STAND_IN) != after.count(STAND_IN):
        return False
    if _letters(sentence) == _letters(after):  # Only spaces, marks or capitals change.
        return True
    old, new = WORD.findall(sentence), WORD.findall(after)
    gone, added = list(Counter(old) - Counter(new)), list(Counter(new) - Counter(old))
    negations = len(_NEGATION.findall(after.lower())) - len(_NEGATION.findall(sentence.lower()))
    misspelled = [w for w in gone if not _NEGATION.search(w.lower()) and any(_is_misspelling_of(w, o) for o in added)]
    if not 0 <= negations <= len(misspelled):
        return False
    is_title = sum(word[0].isupper() for word in old) * 2 > len(old) > 2
    facts = (word for word in gone if _is_fact(word, is_title or word == old[0] or f'"{word}' in sentence))
    return all(any(_is_the_same(fact, other) for other in added) for fact in facts)
