"""Marks inside what a pattern takes for one word, and marks that a pattern cannot name."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.forms import lemmas
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, word_set
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import sentence_check, tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.formulas import zipf

_STOP_BETWEEN_WORDS = re.compile(r"[.?!][A-Z]")
_RUN_TOGETHER = re.compile(r"(?<![^\s(])([A-Z]?[a-z']{2,})([.?!])([A-Z][a-z']+|[AI])(?=,? [a-z])")
_LOPSIDED_SLASH = re.compile(r"(?<=[a-z]{2})(?: /|/ )(?=[a-z]{2,}\b)")
_ENGLISH_MARKS = dict(zip("，、。；：？！،؟）", ",,.;:?!,?)", strict=True))
_FOREIGN_MARK = re.compile(rf"(?<=[A-Za-z\d){STAND_IN}]) ?([{''.join(_ENGLISH_MARKS)}]) ?(?![^\x00-\xff{STAND_IN}])")
_ORDINAL = re.compile(r"(?<![\w.+/-])(\d+)(?:'?(?:st|nd|rd|th)| (?:nd|rd|th)(?= [a-zA-Z]))\b")
_DOTTED_THOUSANDS = re.compile(r"(?<![\w.,])\d{1,3}(?:\.\d{3})+\.000(?!\w|[.,] ?\d)")
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_COUNT = rf"\d+|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-(?:{_ONES}))?|{_ONES}|ten|eleven|twelve|[a-z]+teen"
_AGE = re.compile(rf"(?<![\w-])({_COUNT})[ -](year|month|week|day)s?[ -](olds?)\b(?!-)")
_FAR_COMMONER = 1.3  # In Zipf's units, twenty times. A name of its own, such as "Williams", is not that much rarer.
_BEFORE_A_STATED_AGE = word_set("am is are was were i'm at")


def _is_common(word: str) -> bool:
    return familiarity(word) is Familiarity.COMMON


def _is_noun(evidence: Evidence, index: int) -> bool:
    word = evidence.lower(index)
    return word.isalpha() and word not in FUNCTION_WORDS and evidence.tag(index) in ("NN", "NNS")


@sentence_check
def sentences_run_together(evidence: Evidence) -> Iterator[Proposal]:
    for found in _RUN_TOGETHER.finditer(evidence.text) if _STOP_BETWEEN_WORDS.search(evidence.text) else ():
        left, mark, right = found.groups()
        # Unlike "System.Console", which is a name in a program.
        is_prose = right.lower().partition("'")[0] in FUNCTION_WORDS or (left.islower() and found.start() > 10)
        if is_prose and _is_common(left) and _is_common(right):
            message = f"A space belongs after {quoted(mark)}."
            yield Proposal("space-after-mark", *found.span(), message, (f"{left}{mark} {right}",))


@sentence_check
def slashes(evidence: Evidence) -> Iterator[Proposal]:
    for found in _LOPSIDED_SLASH.finditer(evidence.text) if "/" in evidence.text else ():
        yield Proposal("space-at-slash", *found.span(), "A slash has no space beside it.", ("/",))


@sentence_check
def foreign_marks(evidence: Evidence) -> Iterator[Proposal]:
    for found in () if evidence.text.isascii() else _FOREIGN_MARK.finditer(evidence.text):
        mark, space = _ENGLISH_MARKS[found[1]], " " * evidence.text[found.end() :][:1].isalnum()
        message = f"{quoted(found[1])} comes from another keyboard. English has {quoted(mark)}."
        yield Proposal("foreign-mark", *found.span(), message, (mark + space,))


@sentence_check
def ordinals(evidence: Evidence) -> Iterator[Proposal]:
    for found in _ORDINAL.finditer(evidence.text):
        digits = found[1]
        right = digits + ("th" if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th"))
        if right != found[0]:
            yield Proposal("ordinal-ending", *found.span(), f"This ordinal is written {quoted(right)}.", (right,))


@sentence_check
def thousands(evidence: Evidence) -> Iterator[Proposal]:
    for found in _DOTTED_THOUSANDS.finditer(evidence.text) if ".000" in evidence.text else ():
        right = found[0].replace(".", ",")
        yield Proposal(
            "thousands-comma", *found.span(), f"English parts thousands with commas: {quoted(right)}.", (right,)
        )


@sentence_check
def ages(evidence: Evidence) -> Iterator[Proposal]:
    for found in _AGE.finditer(evidence.text) if "old" in evidence.text else ():
        count, unit, old = found.groups()
        before, after = evidence.unit_at(found.start()) - 1, evidence.unit_at(found.end())
        is_stated = evidence.lower(before) in _BEFORE_A_STATED_AGE
        if old == "olds" or (not is_stated and _is_noun(evidence, after)):
            right, reason = f"{count}-{unit}-{old}", "As a noun or before one, an age has hyphens and no plural"
        elif is_stated and "-" in found[0][len(count) :] and not _is_noun(evidence, after):
            right, reason = (
                f"{count} {unit}{'s' * (count not in ('1', 'one'))} old",
                "After the verb, an age has no hyphens",
            )
        else:
            continue
        if right != found[0]:
            yield Proposal("hyphen-in-age", *found.span(), f"{reason}: {quoted(right)}.", (right,))


@sentence_check
def plural_owners(evidence: Evidence) -> Iterator[Proposal]:
    for start, end, word in evidence.units if "s's" in evidence.text else ():
        plural = word.removesuffix("'s")
        if (
            plural != word
            and plural.islower()
            and plural.endswith("s")
            and plural not in lemmas(plural).get("NOUN", (plural,))
        ):
            message = "After a plural that ends in “s”, the apostrophe stands alone."
            yield Proposal("possessive-apostrophe", start, end, message, (f"{plural}'",))


@tagger_check
def named_owners(evidence: Evidence) -> Iterator[Proposal]:
    """A name has no plural, so an -s on it before a noun is a possessive's."""
    for index, (start, end, word) in enumerate(evidence.units[:-1]):
        if word[-1] != "s" or not (word.istitle() and word.isalpha()) or evidence.lower(index - 1) == "the":
            continue
        name, owned = word[:-1], evidence.units[index + 1].text
        is_a_slip = len(name) > 2 and _is_common(name) and zipf(name) > zipf(word) + _FAR_COMMONER
        if is_a_slip and owned.islower() and evidence.tag(index) == "NNP" and _is_noun(evidence, index + 1):
            right = f"{name}'s"
            yield Proposal(
                "possessive-apostrophe", start, end, f"The owner takes an apostrophe: {quoted(right)}.", (right,)
            )
