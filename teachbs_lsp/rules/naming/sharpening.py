"""Gives a listed phrase the lesson of the very rule that it breaks, where its own family's would be vaguer."""

from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from teachbs_lsp.core.registry import rules
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.naming import Change, name
from teachbs_lsp.rules.proposal import Proposal

_SHARPER = word_set(
    "their-there its-it-is your-you-are whose-who-is then-than to-too were-where lose-loose affect-effect "
    "hundreds-and-millions other-another most-of base-after-make-let extra-be preposition-of-time for-or-since "
    "double-comparative than-after-comparative one-link-is-enough"
)


def _change(evidence: Evidence, proposal: Proposal) -> Change:
    old, new = [unit.text for unit in evidence.units], UNIT.findall(proposal.edits()[0].apply(evidence.text))
    lower_old, lower_new = ([unit.lower() for unit in units] for units in (old, new))
    first = Prefix.similarity(lower_old, lower_new)
    kept = Postfix.similarity(lower_old[first:], lower_new[first:])
    return Change(first, len(old) - kept, tuple(old[first : len(old) - kept]), tuple(new[first : len(new) - kept]), ())


def sharpened(evidence: Evidence, proposal: Proposal) -> Proposal:
    """A team's entries and false friends keep their own reasons, and no edit becomes surer than it was."""
    own = rules()[proposal.rule]
    if not (own.id.startswith("phrase-") and proposal.fixes) or own.changes_meaning:
        return proposal
    rule, message = name(evidence, _change(evidence, proposal))
    if rule not in _SHARPER or (own.needs_reading and not rules()[rule].needs_reading):
        return proposal
    return replace(proposal, rule=rule, message=message)
