"""Proposes the entries that a sentence matches: the team's, ours, and those that a setting asks for."""

import math
from collections.abc import Iterator

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.patterns.book import ERRORS, Entry, shipped
from teachbs_lsp.rules.patterns.fixes import Fix
from teachbs_lsp.rules.patterns.tokens import Tokens
from teachbs_lsp.rules.proposal import Proposal

LANGUAGES = {"es": "Spanish", "pt": "Portuguese", "fr": "French", "it": "Italian", "de": "German", "ru": "Russian"}
_CLEARLY_LIKELIER = math.log(1000)


def tokens_of(evidence: Evidence) -> Tokens:
    def tag_at(offset: int) -> str:
        return evidence.tag(evidence.unit_at(offset))

    return Tokens(evidence.text, tag_at, evidence.kind is Kind.HEADING)


def _proposal(entry: Entry, found: Fix, reason: str) -> Proposal:
    written, *meant = (quoted(text.replace(STAND_IN, "…")) for text in (found.written, *found.meant))
    message = f"Write {' or '.join(meant)}, not {written}. {reason}".strip()
    return Proposal(
        entry.rule, found.start, found.end, message, found.fixes, has_no_correct_reading=entry.has_no_correct_reading
    )


def look_alikes(entry: Entry) -> dict[str, str]:
    """A false friend's reason lists them by language: "es actual, pt atual"."""
    return {each[:2]: each[3:] for each in entry.reason.split(", ")}


def _surprise(evidence: Evidence, start: int, end: int) -> float:
    return sum(evidence.surprise(at) for at in evidence.words if start <= evidence.units[at].start < end)


def _is_meant(evidence: Evidence, found: Fix) -> bool:
    """Whether the masked LM finds the other word far likelier here than the one that is written."""
    written, edit = _surprise(evidence, found.start, found.end), Edit(found.start, found.end, found.fixes[0])
    if written < _CLEARLY_LIKELIER:
        return False
    return written - _surprise(evidence.edited(edit), edit.start, edit.start + len(edit.text)) >= _CLEARLY_LIKELIER


def _false_friends(evidence: Evidence, tokens: Tokens, language: str) -> Iterator[Proposal]:
    for file in ("false_friends", "doubtful_friends"):
        for entry, found in shipped(file).find(tokens):
            if (word := look_alikes(entry).get(language)) and (file == "false_friends" or _is_meant(evidence, found)):
                cause = (
                    f"The {LANGUAGES[language]} {quoted(word)} looks like the English word, but its meaning differs."
                )
                yield _proposal(entry, found, cause)


def _all_proposals(evidence: Evidence) -> Iterator[Proposal]:
    tokens, settings = tokens_of(evidence), evidence.settings
    if evidence.phrases:
        yield from (_proposal(entry, found, entry.reason) for entry, found in evidence.phrases.find(tokens))
    if settings.first_language in LANGUAGES:
        yield from _false_friends(evidence, tokens, settings.first_language)
    for book in (shipped(*ERRORS), shipped("wordy")) if settings.wants_wordy else (shipped(*ERRORS),):
        yield from (_proposal(entry, found, entry.reason) for entry, found in book.find(tokens))


@sentence_check
def check(evidence: Evidence) -> list[Proposal]:
    """Of two entries for the same words the earlier stands, so a narrow one can go before a general one."""
    chosen: list[Proposal] = []
    for proposal in _all_proposals(evidence):
        if not any(proposal.start < other.end and other.start < proposal.end for other in chosen):
            chosen.append(proposal)
    return chosen
