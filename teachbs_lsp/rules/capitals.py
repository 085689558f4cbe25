"""Missing capitals that no pattern can describe."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.names import names
from teachbs_lsp.english.word_classes import AUXILIARIES, FUNCTION_WORDS, MODALS, is_computing_term, word_set
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

# The start of a sentence.

_FIRST_WORD = re.compile(r"\"?([a-z]+(?:'[a-z]+)?)(?=[ ,!?]|\.$)")
_FULL_STOP = re.compile(r"\(?([A-Za-z']{2,}|\d{4})\)?\.")
_AFTER_A_MARK = re.compile(r"\b[a-z]{2,}[?!] ([a-z']+) [a-z']+ [a-zI]")
# Words in the lists that are abbreviations too.
_SHORT_FORMS = word_set(
    "etc vs al cf fig figs no sec min max ref resp approx ed eds est inc co ex mod var vol lb oz ft"
)
_COMMANDS = word_set(
    "git pip make curl grep sed tar cat less find black ruff cargo yarn brew docker apt ping sort touch kill top echo "
    "poetry twine tox hatch flit wheel build sphinx requests pandas python bash vim screen patch diff conda mount"
)
# These carry on from a formula or a list in the block before.
_CARRIES_ON = word_set(
    "where and or which with then for to is are such so but whereas while as if in that respectively"
)
_ALWAYS_CARRIES_ON = word_set("where and or which with then is are")
_NEW_SUBJECTS = word_set("i it's we they this there you my please")


def _is_a_word(evidence: Evidence, index: int) -> bool:
    """Not a name that is in lower case on purpose: as a subject, it would have an article or be a plural."""
    word = evidence.lower(index)
    if word.partition("'")[0] in FUNCTION_WORDS:
        return len(word) > 1 or evidence.tag(index + 1) not in ("VBZ", "MD", "CC")
    if len(word) < 2 or familiarity(word) is not Familiarity.COMMON or is_computing_term(word):
        return False
    if word in _COMMANDS:
        return evidence.lower(index + 1) in ("sure", "the", "a", "an", "it", "your", "out")
    is_subject = evidence.tag(index + 1) in ("VBZ", "MD") or evidence.lower(index + 1) in ("is", "-", "(", STAND_IN)
    return not is_subject or word.endswith("ing") or word == "people"


def _starts_a_sentence(evidence: Evidence, word: str) -> bool:
    place = evidence.place
    if place.after:
        stop = _FULL_STOP.fullmatch(place.after)
        return bool(stop and stop[1].lower() not in _SHORT_FORMS and (stop[1].isdigit() or familiarity(stop[1])))
    is_prose = evidence.kind is Kind.PARAGRAPH and evidence.text.rstrip('"')[-1] in ".!?" and len(evidence.words) > 2
    return is_prose and not place.resumes and not (word in _CARRIES_ON and _may_carry_on(evidence))


def _may_carry_on(evidence: Evidence) -> bool:
    return STAND_IN in evidence.text or evidence.lower(0) in _ALWAYS_CARRIES_ON


def _first_capital(found: re.Match[str]) -> Proposal:
    message = f"{quoted(found[1])} starts a sentence, so it takes a capital."
    return Proposal("capital-sentence-start", *found.span(1), message, (found[1].capitalize(),))


@sentence_check
def sentence_start(evidence: Evidence) -> Iterator[Proposal]:
    text = evidence.text
    first = _FIRST_WORD.match(text)
    if first and first[1] != "i" and _starts_a_sentence(evidence, first[1]) and _is_a_word(evidence, first.start(1)):
        yield _first_capital(first)
    if "? " in text or "! " in text:
        yield from (_first_capital(found) for found in _AFTER_A_MARK.finditer(text) if found[1] in _NEW_SUBJECTS)


# The pronoun “I”, told from a variable of that name.

_I = re.compile(r"""i(?<![^\s"(]i)(?:'(?:m|ve|ll|d))?(?= [a-z]|[.?!]$)""")
_AFTER_THE_PRONOUN = MODALS | word_set(
    "am have had was do did don't didn't can't won't haven't wasn't couldn't wouldn't think thought want need know "
    "like love hope believe agree feel guess suppose really just also never always"
)
_BEFORE_THE_PRONOUN = MODALS | AUXILIARIES - {"is", "are", "be"}
_AFTER_A_VARIABLE = word_set("is are has does be")
_BEFORE_A_VARIABLE = word_set(
    "index row column element item variable letter each every any some the an of node step position case part "
    "subject patient gene sample state type group class level layer small lowercase integer"
)
_MATHS = re.compile(r"[=<>+]|\b[jkn]\b|\bii\b")


def _is_the_pronoun(evidence: Evidence, at: int) -> bool:
    before, after = evidence.lower(at - 1), evidence.lower(at + 1)
    if evidence.lower(at) != "i" or after == "am":
        return True
    if before in _BEFORE_A_VARIABLE or after in _AFTER_A_VARIABLE or _MATHS.search(evidence.text):
        return False
    if after in _AFTER_THE_PRONOUN or before in _BEFORE_THE_PRONOUN:
        return True
    verb = at + 1 + (evidence.tag(at + 1) == "RB")
    return evidence.tag(verb) in ("VBP", "VBD", "VB") or (before == "and" and evidence.tag(at - 2) in ("NN", "NNP"))


@sentence_check
def pronoun(evidence: Evidence) -> Iterator[Proposal]:
    for found in _I.finditer(evidence.text):
        if _is_the_pronoun(evidence, evidence.unit_at(found.start())):
            yield Proposal("capital-i", *found.span(), "The pronoun “I” is always a capital.", (found[0].capitalize(),))


# Listed names.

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
def listed_names(evidence: Evidence) -> Iterator[Proposal]:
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
