"""What the judge knows of any proposal."""

import math
from collections.abc import Mapping

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.scoring.formulas import adjusted_loss, logistic, zipf
from teachbs_lsp.scoring.weights import fitted, weigh

MASKED = "masked: "
USUAL = Settings()  # The judge was fitted with these, so its features do not move with `alpha`.


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return math.log(chance / (1 - chance))


def context_features(evidence: Evidence, index: int) -> dict[str, float]:
    """An error is likelier among other errors, and less likely in a heading or among code and jargon."""
    opinion, words = evidence.opinion, evidence.words
    others = [opinion.doubt(at) for at in words if abs(at - index) > 2]
    return {
        "other doubts": math.log(sum(others) + 0.1),
        "surest other doubt": max(others, default=0),
        "first suspicion": log_odds(opinion.suspicion[index]) / 2,
        "length": math.log(len(words) / 20),
        "heading": evidence.kind is Kind.HEADING,
        "item": evidence.kind is Kind.ITEM,
        "terse file": evidence.is_terse,
        "unfinished": not evidence.is_whole,
        "first word": index == words[0],
        "has stand-ins": STAND_IN in evidence.text,
        "beside a stand-in": evidence.beside_stand_in(index),
        "beside a mark": any(evidence.lower(at) in tuple("-/()[]\"'") for at in (index - 1, index + 1)),
        "uncommon": familiarity(evidence.units[index].text) is not Familiarity.COMMON,
        "not ordinary": not evidence.is_ordinary(index),
        "share of rare words": 5 * sum(zipf(evidence.lower(at)) < 3 for at in words) / len(words),
    }


def deserves_masking(evidence: Evidence, judge: str, features: Mapping[str, float]) -> bool:
    """Whether a masked pass could still make a proposal stand, going by the features that need none."""
    least: float = fitted("thresholds")["masking"][evidence.settings.sensitivity]
    return logistic(weigh(f"{judge}-unmasked", features)) >= least


def usual_adjusted_loss(evidence: Evidence, index: int) -> float:
    loss, rarity, _ = evidence.numbers([index])[0]
    return adjusted_loss(loss, rarity, USUAL.alpha)


def masked_features(features: Mapping[str, float]) -> dict[str, float]:
    """Marks the features that take a masked pass, so that a judge can be fitted without them too."""
    return {MASKED + name: value for name, value in features.items()}
