"""Keeps a suggestion from changing what the writer says: a negation, a number, a date, a unit or a name."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import OSA

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.forms import base_forms, same_lemma
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import CONFUSED_WITH, FUNCTION_WORDS, word_set
from teachbs_lsp.prose.words import STAND_IN, WORD, Word, find_words

_NEGATION = re.compile(
    r"\b(?!(?:never|none) the ?less|not withstanding)"
    r"(?:not|no|never|nor|neither|none|nobody|noone|nothing|nowhere|with ?out|hardly|scarcely|barely|unless|cann?ot"
    r"|(?:ai|are|ca|could|did|do|does|dos|had|has|have|is|might|must|need|sha|should|was|were|wo|would)"
    r"(?:[ei]?n[^\w\s]?t|'nt|not))\b|\wn't\b"
)
_NEGATIVE_PREFIXES = ("un", "non", "dis", "im", "in", "il", "ir")
_NUMBER = re.compile(r"(?:(?<![^\s(=])[-−+])?\d+(?:[.,:]\d+)*")
_SYMBOL = re.compile(rf"[%‰°$€£¥{STAND_IN}]")
_DIGITS_BEFORE_LETTERS = re.compile(r"(?<=\d)(?=[^\W\d])(?!(?:st|nd|rd|th|s)\b)")
_OPENING = re.compile(r"""(?:^\W*|[:.!?]["')]? \W*|["(\[]| ')$""")
_FACTS = word_set(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion "
    "dozen half quarter twice first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth hundredth "
    "january february april june july august september october november december today tomorrow yesterday tonight "
    "monday tuesday wednesday thursday friday saturday sunday minute hour day week month year decade century "
    "millisecond meter metre kilometer kilometre centimeter centimetre millimeter millimetre mile inch yard "
    "gram kilogram milligram kilo tonne ton ounce pound liter litre gallon degree volt watt byte kilobyte megabyte "
    "gigabyte dollar euro cent percent mm cm km kg mg ml ms kb mb gb hz khz mhz ghz"
)
# Units beside a number, and something else elsewhere.
_BESIDE_A_NUMBER = word_set(
    "am pm may march foot feet acre hectare pint cup stone bit pixel point amp ohm joule calorie knot bar mole "
    "yen pence penny sec min mph"
)
_MONTHS_TOO = word_set("may march")
_MOST_SLIPS = 2  # A word that is no word may be this many letters from the one that was meant.


def _letters(text: str) -> str:
    return "".join(WORD.findall(text.lower())).replace("'", "")


def _is_small(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or word.lower().split("'")[0].removesuffix("n") in FUNCTION_WORDS


def _is_listed(word: str) -> bool:
    return not _FACTS.isdisjoint(base_forms(word))


def _is_unit(word: str) -> bool:
    """Of a word after a number."""
    is_symbol = len(word) < 3 or familiarity(word) is Familiarity.UNKNOWN
    return not _BESIDE_A_NUMBER.isdisjoint(base_forms(word)) or (is_symbol and not _is_small(word))


def _needs_its_capital(word: str) -> bool:
    return familiarity(word.lower()) is Familiarity.UNKNOWN or familiarity(word.lower()) < familiarity(word)


def _is_name(word: str, has_capital_anyway: bool) -> bool:
    if word.islower():  # A name that lacks its capital.
        return familiarity(word) is Familiarity.UNKNOWN and familiarity(word.title()) is Familiarity.COMMON
    if has_capital_anyway:
        return _needs_its_capital(word) and not _is_small(word)
    return not _is_small(word) or word in ("May", "Will") or (word.isupper() and word.isalpha() and len(word) > 1)


def _facts(text: str, words: tuple[Word, ...], among: list[str]) -> Iterator[str]:
    """The numbers, dates, units and names `among` a sentence's words."""
    long = [word.text for word in words if word.text[0].isalpha() and not _is_small(word.text)]
    is_title = text.isupper() or (len(long) > 1 and not text.endswith(".") and not any(map(str.islower, long)))
    for before, (start, _, word) in zip(("", *(each.text for each in words)), words, strict=False):
        if word not in among or not word[0].isalpha():
            continue
        has_capital_anyway = is_title or (_OPENING.search(text[:start]) is not None and word[1:] == word[1:].lower())
        follows_a_number = before.isdigit() or _is_listed(before)
        if _is_listed(word) or _is_name(word, has_capital_anyway) or (follows_a_number and _is_unit(word)):
            yield word


def is_misspelling_of(word: str, other: str) -> bool:
    is_no_word = familiarity(word) is Familiarity.UNKNOWN and familiarity(word.title()) is not Familiarity.COMMON
    is_symbol = len(word) < 3 or (word[0].islower() and not word.islower())
    most = 0 if is_symbol else max(_MOST_SLIPS, len(word) // 3)
    return is_no_word and OSA.distance(word.lower(), other.lower()) <= most


def _is_the_same(word: str, other: str) -> bool:
    a, b = word.lower(), other.lower()
    if a == b or (min(len(a), len(b)) > 2 and not set(base_forms(a)).isdisjoint(base_forms(b))):
        return True
    if _is_listed(a) and _is_listed(b):
        return a.replace("re", "er") == b.replace("re", "er")
    if same_lemma(a, b) or is_misspelling_of(word, other):
        return True
    # Such as "two" for "too", or "first" for "firstly".
    return not _is_listed(b) and (b in CONFUSED_WITH.get(a, ()) or b in (a + "ly", a + "n", a + "ese"))


def _is_negation_of(word: str, other: str) -> bool:
    """Such as "unable" and "able"."""
    a, b = word.lower(), other.lower()
    has_prefix = a.endswith(b) and a.removesuffix(b) in _NEGATIVE_PREFIXES and not (_is_small(a) or _is_small(b))
    return has_prefix and familiarity(a) is familiarity(b) is Familiarity.COMMON


def _keeps_the_negations(sentence: str, after: str, gone: list[str], added: list[str]) -> bool:
    more = len(_NEGATION.findall(after.lower())) - len(_NEGATION.findall(sentence.lower()))
    if _letters(sentence) == _letters(after):  # "No t" is a slip, but "not able" is not "notable".
        return not more or any(len(word) == 1 or familiarity(word) is not Familiarity.COMMON for word in gone)
    negations = [word for word in added if _NEGATION.search(word.lower())]
    meant = [w for w in gone if not _NEGATION.search(w.lower()) and any(is_misspelling_of(w, n) for n in negations)]
    by_prefix = any(_is_negation_of(a, b) or _is_negation_of(b, a) for a in gone for b in added)
    return 0 <= more <= len(meant) and not by_prefix


def _figures(text: str) -> tuple[list[str], list[str]]:
    return _NUMBER.findall(text.replace("−", "-")), sorted(_SYMBOL.findall(text))


def _once(words: tuple[Word, ...]) -> Counter[str]:
    """A word that is written twice in a row counts once."""
    return Counter(next(run).text for _, run in groupby(words, lambda word: word.text.lower()))


def keeps_the_meaning(sentence: str, edit: Edit) -> bool:
    after = edit.apply(sentence)
    if _figures(sentence) != _figures(after):
        return False
    sentence, after = (_DIGITS_BEFORE_LETTERS.sub(" ", text) for text in (sentence, after))
    old, new = find_words(sentence), find_words(after)
    gone, added = list(_once(old) - _once(new)), list(_once(new) - _once(old))
    if not _keeps_the_negations(sentence, after, gone, added):
        return False
    if _letters(sentence) == _letters(after):  # Only spaces, marks or capitals change.
        return True
    facts = list(_facts(sentence, old, gone))
    if any(map(_is_listed, added)):  # What takes its place shows that "may" was a month, or "Peter" a name.
        facts += [word for word in gone if word.lower() in _MONTHS_TOO]
    if any(word.istitle() and _needs_its_capital(word) for word in added):
        facts += [word for word in gone if word.istitle() and not _is_small(word)]
    return all(any(_is_the_same(fact, other) for other in added) for fact in facts)
