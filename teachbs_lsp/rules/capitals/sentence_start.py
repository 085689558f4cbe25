"""A sentence that starts in lower case."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, is_computing_term, word_set
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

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
    return STAND_IN in evidence.text or evidence.lower(0) in (
        "where",
        "and",
        "or",
        "which",
        "with",
        "then",
        "is",
        "are",
    )


def _proposal(found: re.Match[str]) -> Proposal:
    message = f"{quoted(found[1])} starts a sentence, so it takes a capital."
    return Proposal("capital-sentence-start", *found.span(1), message, (found[1].capitalize(),))


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    text = evidence.text
    first = _FIRST_WORD.match(text)
    if first and first[1] != "i" and _starts_a_sentence(evidence, first[1]) and _is_a_word(evidence, first.start(1)):
        yield _proposal(first)
    if "? " in text or "! " in text:
        yield from (_proposal(found) for found in _AFTER_A_MARK.finditer(text) if found[1] in _NEW_SUBJECTS)
