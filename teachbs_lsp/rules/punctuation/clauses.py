"""Marks that depend on where the clauses are, which the count of finite verbs tells."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.word_classes import SUBJECT_PRONOUNS, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_OPENERS = word_set("if when although because unless whenever even while since after once")
_TAKES_A_CLAUSE = word_set("think know say said believe hope find found see sure feel suppose mean that then time way")
_SHORT_CLAUSE = 5  # Words. After fewer, the comma is optional.
_ONE_SEMICOLON = re.compile(r"(?:Although|Though|If|Because|Unless|Even though|Whereas) [^,;:]*[a-z](;) [^;]*$")
_LINK = re.compile(
    r"(?<=\w), (however|therefore|moreover|furthermore|nevertheless)(?= (?!(?:many|much|you)\b)[a-zI]+(?: [a-z]+){0,2}?"
    r" (?:is|are|was|were|has|have|had|can|may|will|would|do|does|did|should|must)(?:n't|not)?\b)"
)
_ASKS_OF_A_NOUN = re.compile(
    r"(?:Is|Are|Was|Does|Did|Can|Could|Will|Would) (?:the|your|my|his|her|our|the[is]\w+|those|[A-Z][a-z]+) "
)
_ASKS_FOR_THE_SUBJECT = re.compile(
    r"Who (?!knows|cares)|How many [a-z]+ (?!(?:I|you|s?he|it|we|they|there)\b)|What happen"
)
_ONE_CLAUSE = re.compile(r"""[^,:;"—–?]* (?!Mrs?\.|etc\.)([\w']+)\.""")
_NO_STOP = re.compile(r"(?:I|We|It|He|She|They|You|This|The|There|My) [^:]{17,} (?!following|example|command)[a-z]{3,}")


def _finite_verbs(evidence: Evidence, stop: int | None = None) -> list[int]:
    return [at for at in range(len(evidence.units))[:stop] if evidence.tag(at) in FINITE_TAGS]


def _ends_the_opening_clause(evidence: Evidence, last: int) -> bool:
    """One finite verb comes before the pronoun that follows, and one just after it."""
    if evidence.lower(last) in _TAKES_A_CLAUSE or evidence.tag(last) in ("IN", "CC", "DT", "TO"):
        return False
    if evidence.tag(1) in ("VBN", "VBG", "VBD", "JJ"):  # As in "when asked", which has no subject.
        return False
    if any(evidence.tag(at) in ("WDT", "WP", "WRB") for at in range(1, last + 1)):  # It starts a clause of its own.
        return False
    verbs = _finite_verbs(evidence)
    if evidence.lower(last + 1) == "please":
        return bool(verbs) and verbs[0] <= last
    return len(verbs) == 2 and verbs[0] <= last < verbs[1] <= last + 3 and last >= _SHORT_CLAUSE


@tagger_check
def comma_after_opening(evidence: Evidence) -> Iterator[Proposal]:
    text = evidence.text
    if evidence.lower(0) not in _OPENERS or text[-1] not in ".!" or any(mark in text for mark in ',;:"('):
        return
    subjects = (
        at for at in evidence.words[4:] if evidence.lower(at).partition("'")[0] in SUBJECT_PRONOUNS | {"please"}
    )
    if (subject := next(subjects, None)) and _ends_the_opening_clause(evidence, subject - 1):
        start, end, word = evidence.units[subject - 1]
        yield Proposal("comma-after-opening", start, end, "A comma belongs after the opening clause.", (f"{word},",))


@tagger_check
def semicolon_for_comma(evidence: Evidence) -> Iterator[Proposal]:
    found = _ONE_SEMICOLON.match(evidence.text)
    if found and len(_finite_verbs(evidence, evidence.unit_at(found.start(1)))) == 1:
        message = "The first part cannot stand alone, so a comma follows it, not a semicolon."
        yield Proposal("semicolon-for-comma", *found.span(1), message, (",",))


@tagger_check
def semicolon_before_link(evidence: Evidence) -> Iterator[Proposal]:
    for found in _LINK.finditer(evidence.text):
        comma = evidence.unit_at(found.start())
        follows_a_clause = evidence.lower(0) not in _OPENERS | SUBORDINATORS and _finite_verbs(evidence, comma)
        has_a_subject = evidence.tag(comma + 2) in ("PRP", "EX", "DT", "PRP$", "NNS") or evidence.tag(comma + 3) in (
            "NN",
            "NNS",
        )
        if follows_a_clause and has_a_subject:
            message = f"{quoted(found[1])} starts a new clause, so a semicolon goes before it and a comma after it."
            yield Proposal("semicolon-before-link", *found.span(), message, (f"; {found[1]},",))


def _has_its_verb_after_a_noun(evidence: Evidence) -> bool:
    """Unlike a manual's note, such as "Does the same as above"."""
    wanted = ("JJ", "VBG") if evidence.lower(0) in ("is", "are", "was") else ("VB",)
    return any(evidence.tag(at) in wanted and evidence.tag(at - 1).startswith("NN") for at in range(6))


@tagger_check
def question_mark(evidence: Evidence) -> Iterator[Proposal]:
    """For a question whose subject is no pronoun. The others are patterns."""
    text = evidence.text
    asks = _ASKS_FOR_THE_SUBJECT.match(text) or (_ASKS_OF_A_NOUN.match(text) and _has_its_verb_after_a_noun(evidence))
    if (
        asks
        and evidence.kind is Kind.PARAGRAPH
        and (found := _ONE_CLAUSE.fullmatch(text))
        and len(_finite_verbs(evidence)) == 1
    ):
        message = "This sentence asks a question, so it ends in a question mark."
        yield Proposal("question-mark", found.start(1), len(text), message, (f"{found[1]}?",))


@tagger_check
def missing_full_stop(evidence: Evidence) -> Iterator[Proposal]:
    follows_a_sentence = evidence.kind is Kind.PARAGRAPH and evidence.place.after.endswith((".", "?", "!"))
    if follows_a_sentence and _NO_STOP.fullmatch(evidence.text):
        start, end, word = evidence.units[-1]
        if evidence.tag(len(evidence.units) - 1) in ("NN", "NNS") and _finite_verbs(evidence):
            message = "The paragraph's last sentence has no full stop."
            yield Proposal("missing-full-stop", start, end, message, (f"{word}.",))
