"""Words with a letter of the wrong alphabet, or of the wrong case."""

import re

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.formulas import zipf

_LOOK_ALIKES = str.maketrans(
    "аеорсухіјѕԁԛԝһкАВЕКМНОРСТУХІЈЅ" + "οινρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "ıİ",
    "aeopcyxijsdqwhkABEKMHOPCTYXIJS" + "oivpABEZHIKMNOPTYX" + "iI",
)
_TWO_CAPITALS = re.compile(r"[A-Z]{2}(?!(?:s|es|ed|ing)$)[a-z]+(?:'[a-z]+)?")  # Not an acronym with an ending: "IDs".
_COMMONEST = 6  # As a Zipf frequency. Such words are short enough to have no Latin letter left.
_EVERYDAY = 4  # As a Zipf frequency. Rarer words in this shape are mostly names, such as "ELisp" and "GHz".


def _has_latin(word: str) -> bool:
    return any(letter.isascii() and letter.isalpha() for letter in word)


def look_alike(evidence: Evidence, index: int) -> Proposal | None:
    start, end, text = evidence.units[index]
    if (
        text.isascii()
        or not (latin := text.translate(_LOOK_ALIKES)).isascii()
        or familiarity(latin) is not Familiarity.COMMON
    ):
        return None
    if text[0] == "İ" and familiarity(latin.lower()) is not Familiarity.COMMON:  # A Turkish name, rightly spelled.
        return None
    is_mixed = len(text) > 2 and _has_latin(text)
    beside = (evidence.lower(at) for at in (index - 1, index + 1) if at >= 0)
    is_among_english = zipf(latin) > _COMMONEST and all(map(_has_latin, beside))
    if not (is_mixed or (is_among_english and (len(text) > 1 or text in "аАІ"))):
        return None
    letter = next(letter for letter in text if not letter.isascii())
    message = f"The {quoted(letter)} in {quoted(text)} is a letter of another alphabet (U+{ord(letter):04X})."
    return Proposal("look-alike-letter", start, end, message, (latin,))


def two_capitals(evidence: Evidence, index: int) -> Proposal | None:
    start, end, text = evidence.units[index]
    if not _TWO_CAPITALS.fullmatch(text) or familiarity(text.capitalize()) is not Familiarity.COMMON:
        return None
    is_name = familiarity(text.lower()) is not Familiarity.COMMON
    if zipf(text) < _EVERYDAY or (
        familiarity(text[1:]) is Familiarity.COMMON and len(text) > 4 and not evidence.opens_clause(index)
    ):
        return None  # Such as "XPath" and "IList": a letter and a word.
    fixes = (text.capitalize(),) if is_name or evidence.opens_clause(index) else (text.lower(), text.capitalize())
    return Proposal(
        "two-capitals",
        start,
        end,
        f"{quoted(text)} starts with two capitals.",
        fixes,
        may_be_term=not evidence.opens_clause(index),
    )
