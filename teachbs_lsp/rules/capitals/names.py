"""Names that lack their capitals."""

from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.names import names
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_RULES = {
    "date": ("capital-day-or-month", "Days and months take a capital: {}."),
    "holiday": ("capital-holiday", "Holidays take capitals: {}."),
    "people": ("capital-nationality", "Languages, nationalities and religions take a capital: {}."),
    "place": ("capital-place", "{} is the name of a place."),
    "person": ("capital-name", "{} is a name."),
    "body": ("capital-name", "{} is a name."),
    "brand": ("capital-brand", "This name is written {}."),
    "term": ("capital-brand", "This name is written {}."),
    "initials": ("capital-initials", "This abbreviation is written {}."),
}
# Before these the word says nothing about a place or a people, as in "french fries"; or it names a piece of code.
_EVERYDAY = word_set(
    "fries fry toast door doors window windows horn dressing press oven numeral numerals cheese chard sprouts nut nuts "
    "ink pastry muffin muffins shepherd ivy package module library command directory folder branch option flag "
    "argument parameter variable key encoding codec locale"
)
_SAID_AS_WORDS = word_set("Covid-19 Nasa Nato Fifa Unesco Unicef")  # As British guides write them.
_JOINS = word_set(r"/ \ _ = @ # < > [ ] { } | * + & $ %")


def _stands_free(evidence: Evidence, first: int, after: int) -> bool:
    """Whether the words are not part of an address, a label or a quoted value."""
    before, following = evidence.lower(first - 1), evidence.lower(after)
    if following in ("-", ".") and evidence.is_word(after + 1) and not evidence.is_spaced(after + 1):
        return following == "-" and evidence.lower(after + 1) in ("speaking", "born", "based", "style", "made")
    is_quoted = before in ('"', "'") and following == before
    is_joined = before in (".", ":") and not evidence.is_spaced(first)
    return not (is_quoted or is_joined or before in _JOINS or following in _JOINS)


def _is_miswritten(written: str, name: str, kind: str) -> bool:
    if written == name or written.isupper() or (written.islower() and kind == "term"):
        return False
    if name.removesuffix("s").isupper():  # "GPs" and "hTTP" are other things.
        return written[1:].islower() and written not in _SAID_AS_WORDS
    is_one_word = name.isalnum() and kind in ("brand", "term", "initials")
    return is_one_word or any(a.islower() and b.isupper() for a, b in zip(written, name, strict=True))


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    text, listed = evidence.text, names()
    for first, (start, _, word) in enumerate(evidence.units):
        for name, kind in listed.get(word.lower().partition("'")[0], ()):
            end = start + len(name)
            if (written := text[start:end]).lower() != name.lower() or text[end : end + 1].isalnum():
                continue
            after = sum(unit.start < end for unit in evidence.units)
            is_label = evidence.kind is not Kind.PARAGRAPH and evidence.is_label and written.islower()
            is_everyday = written.islower() and evidence.lower(after) in _EVERYDAY
            is_prose = not (is_label or is_everyday) and _stands_free(evidence, first, after)
            if is_prose and _is_miswritten(written, name, kind):
                rule, message = _RULES[kind]
                yield Proposal(rule, start, end, message.format(quoted(name)), (name,))
            break
