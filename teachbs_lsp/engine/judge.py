"""How likely a proposal is to be on an error, and whether its fix has earned being made unread.

`python -m training` fits both: the first in its step `judge`, the second in `sureness`.
"""

import regex

from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.revision import common_ends
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import is_computing_term
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.formulas import logistic
from teachbs_lsp.scoring.weights import fitted, weigh

NO_CORRECT_READING = "(no correct reading)"
_AN = regex.compile(r"\ban\b")  # A form of "a", so the two share their evidence.
_PIECE = regex.compile(rf"{WORD.pattern}|.", regex.DOTALL)


def probability(proposal: Proposal) -> float:
    return logistic(weigh(proposal.judge, proposal.features)) if proposal.judge else 1


def least_probability(judge: str, level: str) -> float:
    """`level` is a sensitivity. A judge may have thresholds of its own."""
    thresholds = fitted("thresholds")[level]
    return float(thresholds.get(judge, thresholds["any"])) if judge else 0


def edit_name(text: str, proposal: Proposal) -> str:
    """What earns sureness for a rule with no judge: "the the" may have it, where "to to" has not."""
    old, new = _PIECE.findall(text), _PIECE.findall(proposal.edits()[0].apply(text))
    first, kept = common_ends(old, new)
    gone, added = old[first : len(old) - kept], new[first : len(new) - kept]
    if proposal.has_no_correct_reading or (
        rules()[proposal.rule].code in ("spelling", "capital") and _has_no_word(gone)
    ):
        return NO_CORRECT_READING
    if any(map(WORD.fullmatch, gone + added)):
        name = f"{''.join(gone).strip()} > {''.join(added).strip()}"
        return name if rules()[proposal.rule].code == "capital" else _AN.sub("a", name.lower())
    # A change of marks and spaces is named with the marks beside it.
    before, after = (WORD.sub("_", "".join(near)) for near in (old[:first][-1:], old[len(old) - kept :][:1]))
    return f"{before}[{''.join(gone)}>{''.join(added)}]{after}"


def _has_no_word(pieces: list[str]) -> bool:
    return any(
        len(p) > 2 and p.isalpha() and familiarity(p) is Familiarity.UNKNOWN and not is_computing_term(p)
        for p in pieces
    )


def may_be_sure(proposal: Proposal) -> bool:
    is_clear = len(proposal.fixes) == 1 or bool(proposal.fixes and proposal.judge)
    return is_clear and not (proposal.needs_reading or rules()[proposal.rule].needs_reading)


def fix_features(proposal: Proposal, chance: float) -> dict[str, float]:
    """For the second question about a judged proposal: not "is an error here?" but "is this fix right?"."""
    return {"chance of an error": chance, f"rule {proposal.rule}": 1, "one fix": len(proposal.fixes) == 1}


def is_sure(text: str, proposal: Proposal, chance: float) -> bool:
    """`chance` is the judge's, that an error is there."""
    if not may_be_sure(proposal):
        return False
    if rules()[proposal.rule].is_writers_choice:
        return True
    earned = fitted("sure")
    if proposal.judge:
        if (least := earned["thresholds"].get(proposal.judge, {}).get(proposal.rule)) is None:
            return False
        features = {**proposal.features, **fix_features(proposal, chance)}
        return logistic(weigh(f"{proposal.judge}-fix", features)) >= float(least)
    if (name := edit_name(text, proposal)) == NO_CORRECT_READING:
        return proposal.rule not in earned["refused"]
    return name in earned["edits"].get(proposal.rule, ())
