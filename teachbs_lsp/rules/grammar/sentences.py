"""Fragments, which lack a main verb or a subject, and run-ons, which join two sentences by a comma or nothing."""

import math
import re
from collections.abc import Iterator

from teachbs_lsp.english.word_classes import AUXILIARIES, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS, SENTENCE_END, opens_with_its_verb
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import log_odds
from teachbs_lsp.rules.proposal import Proposal

_FEWEST_WORDS = 4
_LEAST_FOR_FRAGMENT = 0.3
# Greetings, thanks and answers, which nobody expects to be whole sentences.
_FORMULAS = word_set(
    "dear hi hello hey good best kind warm regards cheers thanks thank many happy merry congratulations welcome "
    "sorry yes no not nothing please hope looking see sincerely yours love what how oh ok okay sure"
)
_NOT_A_PLAIN_STATEMENT = re.compile(rf"[\":;{STAND_IN}—–]|\.\.\.|^[('\[]")
_MESSAGES = {
    "no-verb": "This sentence seems to have no main verb.",
    "no-subject": "This sentence seems to have no subject.",
    "dependent": "This clause cannot stand alone: the sentence seems to have no main clause.",
}
_LEAST_FOR_RUN_ON = 0.15
_ADVERBS = ("however", "therefore", "otherwise", "then", "thus", "moreover", "please")  # No "and" goes before these.


def _agrees_with_tags(evidence: Evidence, fault: str) -> bool:
    tags, opening = evidence.opinion.tags, evidence.lower(0)
    verbs = [at for at, tag in enumerate(tags) if tag in FINITE_TAGS]
    if tags[0] == "VB":  # An imperative.
        return False
    if fault == "no-subject":
        return opens_with_its_verb(opening, tags[0])
    if fault == "dependent":
        return opening in SUBORDINATORS | {"which", "even"}
    return not verbs or any(tag in ("WDT", "WP", "WRB", "IN", "PRP") for tag in tags[: verbs[0]])


def _has_its_verb_offered(evidence: Evidence) -> bool:
    """Then the fault has a finding already, and one with a fix."""
    return any(sum(gap.get(verb, 0) for verb in AUXILIARIES) > 0.5 for gap in evidence.opinion.insertions)


@tagger_check
def fragments(evidence: Evidence) -> Iterator[Proposal]:
    text, chances, words = evidence.text, evidence.opinion.fragment, [evidence.units[at] for at in evidence.words]
    is_statement = text.endswith(".") and text[0].isupper() and not _NOT_A_PLAIN_STATEMENT.search(text)
    if evidence.kind is not Kind.PARAGRAPH or evidence.is_terse or not is_statement or len(words) < _FEWEST_WORDS:
        return
    if evidence.lower(0) in _FORMULAS or sum(word.text.islower() for word in words) * 2 < len(words):
        return
    if (chance := sum(chances.values())) <= _LEAST_FOR_FRAGMENT or _has_its_verb_offered(evidence):
        return
    if _agrees_with_tags(evidence, fault := next(iter(chances))):
        features = {"confidence": log_odds(chance), fault: 1, "length": math.log(len(words) / 10)}
        yield Proposal(f"fragment-{fault}", *words[0][:2], _MESSAGES[fault], (), "fragment", features)


@tagger_check
def run_ons(evidence: Evidence) -> Iterator[Proposal]:
    opinion, units = evidence.opinion, evidence.units
    verbs = [at for at, tag in enumerate(opinion.tags) if tag in FINITE_TAGS or tag == "VB"]
    for index in range(verbs[0] + 1, verbs[-1] + 1) if verbs and evidence.kind is not Kind.HEADING else ():
        is_splice = evidence.lower(index - 1) == ","
        left = index - 1 - is_splice
        chance = (
            opinion.actions[index - 1].get("splice", 0) if is_splice else opinion.insertions[index].get(SENTENCE_END, 0)
        )
        if chance < _LEAST_FOR_RUN_ON or not (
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
