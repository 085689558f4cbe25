"""The pronoun “I” in lower case, told from a variable of that name."""

import re
from collections.abc import Iterator

from teachbs_lsp.english.word_classes import AUXILIARIES, MODALS, word_set
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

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
def check(evidence: Evidence) -> Iterator[Proposal]:
    for found in _I.finditer(evidence.text):
        if _is_the_pronoun(evidence, evidence.unit_at(found.start())):
            yield Proposal("capital-i", *found.span(), "The pronoun “I” is always a capital.", (found[0].capitalize(),))
