"""A sentence with no main verb or no subject."""

import math
import re
from collections.abc import Iterator

from teachbs_lsp.english.word_classes import SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import log_odds
from teachbs_lsp.rules.proposal import Proposal

_FEWEST_WORDS = 4
_LEAST_CHANCE = 0.3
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


def _agrees_with_tags(evidence: Evidence, fault: str) -> bool:
    tags, opening = evidence.opinion.tags, evidence.lower(0)
    verbs = [at for at, tag in enumerate(tags) if tag in FINITE_TAGS]
    if tags[0] == "VB":  # An imperative.
        return False
    if fault == "no-subject":  # "Returns the sum." is how reference docs are written.
        return verbs[:1] == [0] and (tags[0] != "VBZ" or opening in ("is", "has"))
    if fault == "dependent":
        return opening in SUBORDINATORS | {"which", "even"}
    return not verbs or any(tag in ("WDT", "WP", "WRB", "IN", "PRP") for tag in tags[: verbs[0]])


@tagger_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    text, chances, words = evidence.text, evidence.opinion.fragment, [evidence.units[at] for at in evidence.words]
    is_statement = text.endswith(".") and text[0].isupper() and not _NOT_A_PLAIN_STATEMENT.search(text)
    if evidence.kind is not Kind.PARAGRAPH or evidence.is_terse or not is_statement or len(words) < _FEWEST_WORDS:
        return
    if evidence.lower(0) in _FORMULAS or sum(word.text.islower() for word in words) * 2 < len(words):
        return
    if (chance := sum(chances.values())) > _LEAST_CHANCE and _agrees_with_tags(evidence, fault := next(iter(chances))):
        features = {"confidence": log_odds(chance), fault: 1, "length": math.log(len(words) / 10)}
        yield Proposal(f"fragment-{fault}", *words[0][:2], _MESSAGES[fault], (), "fragment", features)
