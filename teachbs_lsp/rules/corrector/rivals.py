"""The words that could take a written word's place, ranked by what both models say of them."""

import math
from typing import NamedTuple

from rapidfuzz.distance import OSA

from teachbs_lsp.english.forms import lemmas, same_family, same_lemma
from teachbs_lsp.english.word_classes import ARTICLES, CONFUSED_WITH, FUNCTION_WORDS, PREPOSITIONS
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.related import are_opposed, real_fillers
from teachbs_lsp.scoring.weights import weigh

_UNLISTED = 0.002  # The probability of a word that a model does not list.


class Rival(NamedTuple):
    log_odds: float  # That it is the word that was meant, if the written one is wrong.
    word: str
    features: dict[str, float]


def _features(evidence: Evidence, index: int, word: str, by_masking: float) -> dict[str, float]:
    written = evidence.lower(index)
    return {
        "by tagger": math.log(evidence.opinion.words[index].get(word, 0) + _UNLISTED) / 2,
        "by masking": math.log(by_masking + _UNLISTED) / 2,
        "similarity": 4 * evidence.models.similarity(written, word),
        "shared letters": 2 * OSA.normalized_similarity(written, word),
        "one letter off": OSA.distance(written, word) == 1,
        "confused with it": word in CONFUSED_WITH.get(written, ()),
        "same word": same_lemma(written, word),
        "same family": same_family(written, word),
        "same class": bool(lemmas(written).keys() & lemmas(word).keys()) or {written, word} <= PREPOSITIONS,
        "only one is small": (written in FUNCTION_WORDS) != (word in FUNCTION_WORDS),
    }


def rivals(evidence: Evidence, index: int) -> list[Rival]:
    """The likeliest first. It takes a masked pass."""
    written, listed = evidence.lower(index), evidence.opinion.words[index]
    fillers = {filler.text: math.exp(filler.log_probability) for filler in real_fillers(evidence, index)}
    near = [word for at, word in enumerate(fillers) if at < 6 or OSA.normalized_similarity(written, word) >= 0.5]
    found = []
    for word in dict.fromkeys([*listed, *near, *(word for word in CONFUSED_WITH.get(written, ()) if word in fillers)]):
        if word[0].islower() and word not in (*ARTICLES, "i", written) and not are_opposed(written, word):
            features = _features(evidence, index, word, fillers.get(word, 0))
            found.append(Rival(weigh("rival", features), word, features))
    return sorted(found, key=lambda rival: -rival.log_odds)
