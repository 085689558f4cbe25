"""Brackets and quotation marks that have no partner in their block, or a space on the wrong side."""

import re
from collections.abc import Iterator

from teachbs_lsp.prose.place import paired_marks, unpaired
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_ANY = re.compile(r'[()\[\]"]')
_CLOSER = {"(": ")", "[": "]", "“": '"'}
# A smile, the label of an item, or inches.
_NO_CLOSER = re.compile(r"""(?:[:;=]-?|(?<![\w'])(?:[A-Za-z]|[ivxIVX]+|[\d.]+[a-z]?)|[\s']|^)\)*[)\]]$|\d"$""")
_LAST_WORD = re.compile(r"([\w'%]+)([.?!]*)$")
_REPORTED = re.compile(
    r"[,?!](?= (?:I|he|she|they|we|[A-Z][a-z]+) (?:said|asked|replied|answered|shouted|whispered)\b)"
)
_BEFORE_SPEECH = re.compile(r"\b(?:said|says|asked|replied|wrote)[,:] (?=[A-Z])")
# Each is for a sentence with one quotation, and has the span to change as its group.
_SPACE_AFTER_OPENING = re.compile(r'[^"]*(?<!\S)(" )[A-Za-z][^"]*\S"(?!\w)[^"]*')
_SPACE_BEFORE_CLOSING = re.compile(r'[^"]*(?<!\S)"[A-Za-z][^" ]* [^"]*[a-z.,!?]( ")(?![\w(])[^"]*')
_NO_SPACE_BEFORE_OPENING = re.compile(r'[^"]* ([a-z]{2,}[,:]?)"[A-Za-z][^"]*\S"(?!\w)[^"]*')


def _unclosed(evidence: Evidence, at: int, mark: str) -> Proposal | None:
    text, is_quote = evidence.text, mark == "“"
    if evidence.place.leads_on or text.endswith((":", STAND_IN)) or not text[at + 1 : at + 2].isalnum():
        return None
    rule = "unclosed-quote" if is_quote else "unclosed-bracket"
    message = "This quotation is never closed." if is_quote else f"The “{mark}” in this sentence is never closed."
    if is_quote and (reported := _REPORTED.search(text, at)):
        return Proposal(rule, *reported.span(), message, (reported[0] + '"',))
    if not (last := _LAST_WORD.search(text, at)) or (is_quote and at == 0):  # Speech may go on for paragraphs.
        return None
    is_inside = at == 0 or (is_quote and text[at + 1].isupper())
    fix = last[0] + _CLOSER[mark] if is_inside else last[1] + _CLOSER[mark] + last[2]
    return Proposal(rule, *last.span(), message, (fix,))


def _unopened(evidence: Evidence, at: int, mark: str) -> Proposal | None:
    text = evidence.text
    if evidence.place.resumes or _NO_CLOSER.search(text[: at + 1]):
        return None
    if mark != "”":
        return Proposal("unclosed-bracket", at, at + 1, f"This “{mark}” has no opening bracket.", ("",))
    message = "This quotation mark closes nothing."
    if text[at - 1] in ".,?!" and '"' not in text[:at]:
        speech = _BEFORE_SPEECH.search(text, 0, at)
        first = next(unit for unit in evidence.units if unit.start >= (speech.end() if speech else 0))
        return Proposal("unclosed-quote", *first[:2], "This quotation is never opened.", ('"' + first.text,))
    return Proposal("unclosed-quote", at, at + 1, message, ("",))


@sentence_check
def partners(evidence: Evidence) -> Iterator[Proposal]:
    if not _ANY.search(evidence.text):
        return
    place, own = evidence.place, paired_marks(evidence.text)
    left = unpaired([*((-1, mark) for mark in place.opened), *own, *((-1, mark) for mark in place.closed)])
    # Two that are left belong together, as in "[0, 1)"; a partner may be inside maths, or stand between spaces.
    is_unsure = len(left) != 1 or sum(mark in "“”" for _, mark in own) != evidence.text.count('"')
    if is_unsure or left[0][0] < 0:
        return
    at, mark = left[0]
    if mark in "()[]" and STAND_IN in (evidence.text[at:] if mark in _CLOSER else evidence.text[:at]):
        return
    if found := (_unclosed if mark in _CLOSER else _unopened)(evidence, at, mark):
        yield found


@sentence_check
def spaces_at_quotes(evidence: Evidence) -> Iterator[Proposal]:
    text = evidence.text
    if text.count('"') != 2 or evidence.place.opened:
        return
    if found := _SPACE_AFTER_OPENING.fullmatch(text):
        yield Proposal("space-at-quote", *found.span(1), "No space belongs after an opening quotation mark.", ('"',))
    if found := _SPACE_BEFORE_CLOSING.fullmatch(text):
        yield Proposal("space-at-quote", *found.span(1), "No space belongs before a closing quotation mark.", ('"',))
    if found := _NO_SPACE_BEFORE_OPENING.fullmatch(text):
        message = "A space belongs before an opening quotation mark."
        yield Proposal("space-at-quote", *found.span(1), message, (f"{found[1]} ",))
