"""Two sentences joined by nothing, or by only a comma."""

from collections.abc import Iterator

from teachbs_lsp.models.tagging import FINITE_TAGS, SENTENCE_END
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import log_odds
from teachbs_lsp.rules.proposal import Proposal

_LEAST_CHANCE = 0.15
_ADVERBS = ("however", "therefore", "otherwise", "then", "thus", "moreover", "please")  # No "and" goes before these.


@tagger_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    opinion, units = evidence.opinion, evidence.units
    verbs = [at for at, tag in enumerate(opinion.tags) if tag in FINITE_TAGS or tag == "VB"]
    for index in range(verbs[0] + 1, verbs[-1] + 1) if verbs and evidence.kind is not Kind.HEADING else ():
        is_splice = evidence.lower(index - 1) == ","
        left = index - 1 - is_splice
        chance = (
            opinion.actions[index - 1].get("splice", 0) if is_splice else opinion.insertions[index].get(SENTENCE_END, 0)
        )
        if chance < _LEAST_CHANCE or not (
            evidence.is_word(left) and evidence.is_word(index) and evidence.is_spaced(index)
        ):
            continue
        first, second = units[left].text, units[index].text
        fixes = [f"{first}. {second[0].upper()}{second[1:]}", f"{first}; {second}", f"{first}, and {second}"]
        features = {
            "confidence": log_odds(chance),
            "comma": is_splice,
            "quotation": '"' in evidence.text,
            "whole": evidence.is_whole,
        }
        yield Proposal(
            "comma-splice" if is_splice else "fused-sentences",
            units[left].start,
            units[index].end,
            f"Two sentences seem to {'be joined here by only a comma' if is_splice else 'run together here'}.",
            tuple(fixes[: 2 if second.lower() in _ADVERBS else 3]),
            "run-on",
            features,
        )
