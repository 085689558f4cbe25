"""Ranks the guesses at a misspelled word by how they fit its sentence."""

import math
from typing import NamedTuple

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.spelling.error_model import Guess, guesses, weigh
from teachbs_lsp.rules.spelling.vocabulary import PAUSES, affinity

_ENDING_OF = {"NNS": "s", "VBZ": "s", "VBG": "ing", "VBD": "ed", "VBN": "ed", "RB": "ly", "JJR": "er", "JJS": "est"}
_ENDINGS = tuple(set(_ENDING_OF.values()))


class Suggestion(NamedTuple):
    guess: Guess
    chance: float  # That it was meant, if the word is misspelled. What is left over is for words not thought of.
    features: dict[str, float]


def stem(evidence: Evidence, index: int) -> str:
    """A unit as it is written, without a possessive ending."""
    text = evidence.units[index].text
    return text[:-2] if text.endswith(("'s", "'S")) else text


def fit_features(evidence: Evidence, index: int, guess: Guess) -> dict[str, float]:
    parts, is_capital = guess.text.split(), evidence.units[index].text[0].isupper()
    after = evidence.lower(index + 1)
    features = {
        "listed": 1,
        "slip": guess.score / 2,
        "after the word before": affinity(evidence.lower(index - 1), parts[0]) if evidence.is_word(index - 1) else 0,
        "before the next word": affinity(parts[-1], after) if evidence.is_word(index + 1) or after in PAUSES else 0,
        "capital for a name": is_capital and familiarity(parts[0]) is Familiarity.UNKNOWN,
    }
    if evidence.has_tagger:
        chance, ending = evidence.opinion.words[index].get(guess.text, 0), _ENDING_OF.get(evidence.tag(index))
        features["tagger's guess"] = math.log(1 + 200 * chance) / 2
        features["ending of its tag"] = bool(ending and guess.text.endswith(ending))
        features["ending of another tag"] = guess.text.endswith(_ENDINGS) and not features["ending of its tag"]
    return features


def suggestions(evidence: Evidence, index: int) -> list[Suggestion]:
    """The likeliest first."""
    options = [(guess, fit_features(evidence, index, guess)) for guess in guesses(stem(evidence, index).lower())]
    odds = [math.exp(weigh(features, "fit" if evidence.has_tagger else "fit alone")) for _, features in options]
    ranked = (Suggestion(guess, each / (1 + sum(odds)), fit) for (guess, fit), each in zip(options, odds, strict=True))
    return sorted(ranked, key=lambda suggestion: -suggestion.chance)


def as_written(guess: str, written: str) -> str:
    """A lower-case guess with the capitals of the written word, and those that it needs itself."""
    words = (word.capitalize() if _needs_a_capital(word) else word for word in guess.split())
    return match_case(" ".join(words), written)


def _needs_a_capital(word: str) -> bool:
    is_name = familiarity(word) is Familiarity.UNKNOWN and familiarity(word.capitalize()) is not Familiarity.UNKNOWN
    return is_name or word == "i"
