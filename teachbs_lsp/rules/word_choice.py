"""A real word where fluent writers use another. The tagger says where, and both models say which."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import ARTICLES, FUNCTION_WORDS, PREPOSITIONS
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import USUAL, context_features, log_odds, usual_adjusted_loss, word_features
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.rules.related import are_opposed, is_matter_of_grammar, real_fillers
from teachbs_lsp.scoring.fluency import zipf

_LEAST_CHANCE = 0.05  # Below this the judge never lets a proposal stand, so it is not worth a masked pass.
_UNLISTED = 0.005  # The probability of a word that a model does not list.
_MOST_BEHIND = 1.5  # In nats, for another word to be offered beside the best.
_LEAST_SIMILARITY = 0.12  # A word that only the masked LM offers may say something else, unless it is this near.


class _Rival(NamedTuple):
    merit: float
    word: str
    by_tagger: float
    by_masking: float
    similarity: float


def _rivals(evidence: Evidence, index: int) -> list[_Rival]:
    written, listed = evidence.lower(index), evidence.opinion.words[index]
    fillers = {filler.text: math.exp(filler.log_probability) for filler in real_fillers(evidence, index)[:8]}
    rivals = []
    for word in {**listed, **fillers}:
        if word.isalpha() and word.islower() and word not in ARTICLES and not are_opposed(written, word):
            by_tagger, by_masking = (math.log(each.get(word, 0) + _UNLISTED) for each in (listed, fillers))
            similarity = evidence.models.similarity(written, word)
            if similarity > _LEAST_SIMILARITY or word in list(listed)[:1]:
                rivals.append(
                    _Rival(by_tagger + by_masking / 2 + 3 * similarity, word, by_tagger, by_masking, similarity)
                )
    return sorted(rivals, reverse=True)


def _is_suspect(evidence: Evidence, index: int, chance: float) -> bool:
    written = evidence.lower(index)
    if chance < _LEAST_CHANCE or not evidence.is_ordinary(index) or standing(written) is not Standing.COMMON:
        return False
    likeliest = next(iter(evidence.opinion.words[index]), "")
    return written not in ARTICLES and (written in PREPOSITIONS or not is_matter_of_grammar(written, likeliest))


@tagger_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    for index, actions in enumerate(() if evidence.is_label else evidence.opinion.actions):
        chance = actions.get("replace", 0) + actions.get("other", 0)
        if not _is_suspect(evidence, index, chance):
            continue
        start, end, text = evidence.units[index]
        is_surprising = usual_adjusted_loss(evidence, index) > USUAL.threshold
        is_awkward = evidence.numbers([index])[0].adjusted_loss > evidence.settings.threshold
        rivals = _rivals(evidence, index)
        # A surprising word is the business of `awkward` alone, so that raising `threshold` silences it.
        if not is_awkward and (is_surprising or not rivals or text.lower() in PREPOSITIONS):
            continue
        features = {
            "confidence": log_odds(chance),
            "confidence in any edit": log_odds(sum(actions.values())),
            "surprising": is_surprising,
            "frequency": zipf(text) - 5,
            "small word": text.lower() in FUNCTION_WORDS,
            f"tag {evidence.tag(index)[:1]}": 1,
            **context_features(evidence, index),
            **word_features(evidence, index),
        }
        if rivals:
            _, _, by_tagger, by_masking, similarity = rivals[0]
            features |= {
                "has a rival": 1,
                "by tagger": by_tagger,
                "by masking": by_masking,
                "similarity": 4 * similarity,
            }
        fixes = tuple(match_case(rival.word, text) for rival in rivals if rival.merit > rivals[0].merit - _MOST_BEHIND)
        rule = "wrong-word" if not is_awkward else "unusual-word" if rivals else "surprising-word"
        message = f"{quoted(text)} is not the usual word here." if rivals else f"{quoted(text)} reads awkwardly here."
        yield Proposal(rule, start, end, message, fixes, "choice", features)
