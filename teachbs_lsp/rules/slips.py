"""Slips that a pattern finds. Each is compiled and tried only when a sentence has one of its cues."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

Found = re.Match[str]
NUMBER, APOSTROPHE = (
    "<number>",
    "<apostrophe>",
)  # Cues for a unit that starts with a digit, or has an apostrophe inside.


def either(words: str) -> str:
    """A pattern for any one of some words. A plus joins the words of a phrase."""
    return "(?:" + "|".join(words.split()).replace("+", " ") + ")"


def first_words(words: str) -> str:
    """Cues for some words and phrases."""
    return " ".join(phrase.partition("+")[0].lower() for phrase in words.split())


def openings(words: str) -> str:
    """Cues for the sentences that start with one of some words and phrases."""
    return " ".join(f"^{word}" for word in first_words(words).split())


def tag_of(evidence: Evidence, found: Found, group: str) -> str:
    return evidence.tag(evidence.unit_at(found.start(group)))


@dataclass(frozen=True)
class Slip:
    rule: str
    cues: str  # Units in lower case. "^word" is the sentence's first word.
    pattern: str  # The finding covers its group "at", or else all of it.
    fix: str | Callable[[Found], str]  # A template for `expand`, with "|" between choices, or a function.
    message: str  # A template for `format`, with the groups, `old` and `new`.
    when: Callable[[Evidence, Found], object] | None = None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def proposals(self, evidence: Evidence) -> Iterator[Proposal]:
        for found in self._compiled.finditer(evidence.text):
            start, end = found.span("at" if "at" in self._compiled.groupindex else 0)
            fixes = tuple(map(found.expand, self.fix.split("|"))) if isinstance(self.fix, str) else (self.fix(found),)
            old = evidence.text[start:end]
            if fixes[0] != old and (self.when is None or self.when(evidence, found)):
                message = self.message.format(old=old.strip(), new=fixes[0].strip(), **found.groupdict())
                yield Proposal(self.rule, start, end, message, fixes)


_by_cue: defaultdict[str, list[Slip]] = defaultdict(list)


def watch_for(*slips: Slip) -> None:
    for slip in slips:
        for cue in set(slip.cues.split()):
            _by_cue[cue].append(slip)


def _cues(evidence: Evidence) -> set[str]:
    units = [unit.text.lower() for unit in evidence.units]
    cues = {*units, "^" + next((unit for unit in units if unit[0].isalnum()), "")}
    if any(unit[0].isdigit() for unit in units):
        cues.add(NUMBER)
    if "'" in evidence.text:
        cues.add(APOSTROPHE)
    return cues


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    cued = {id(slip): slip for cue in sorted(_by_cue.keys() & _cues(evidence)) for slip in _by_cue[cue]}
    for slip in cued.values():
        yield from slip.proposals(evidence)
