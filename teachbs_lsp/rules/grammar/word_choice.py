"""A real word where fluent writers use another. The tagger says where to look, and the masked LM takes a look."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.forms import lemmas, same_family, same_lemma
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.regional import is_respelling
from teachbs_lsp.english.word_classes import ARTICLES, CONFUSED_WITH, FUNCTION_WORDS, PREPOSITIONS
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import (
    USUAL,
    context_features,
    deserves_masking,
    log_odds,
    masked_features,
    usual_adjusted_loss,
)
from teachbs_lsp.rules.grammar.naming import Change, name
from teachbs_lsp.rules.grammar.steps import steps
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.rules.related import are_opposed, is_matter_of_grammar, is_right_either_way, real_fillers
from teachbs_lsp.scoring.formulas import zipf
from teachbs_lsp.scoring.weights import weigh

_UNLISTED = 0.002  # The probability of a word that a model does not list.
# Below these the judge seldom lets a proposal stand, so the word is not worth a masked pass.
_LEAST_CHANCE, _LEAST_IF_OFTEN_CONFUSED = 0.04, 0.008
_SMALL = FUNCTION_WORDS - PREPOSITIONS
_LIKELY = 0.15  # From here on, an edit of grammar is proposed as the tagger gives it.
_MOST_BEHIND = 1.2  # In log-odds, for another word to be offered beside the best.
_LEAST_TO_OFFER = -2.0  # A word that is less likely to be the one meant may well say something else.


class Candidate(NamedTuple):
    log_odds: float  # That it is the word that was meant, if the written one is wrong.
    word: str
    features: dict[str, float]


def _candidate_features(evidence: Evidence, index: int, word: str, by_masking: float) -> dict[str, float]:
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


def candidates(evidence: Evidence, index: int) -> list[Candidate]:
    """The words that could take a written word's place, the likeliest first by both models. It takes a masked pass."""
    written, listed = evidence.lower(index), evidence.opinion.words[index]
    fillers = {filler.text: math.exp(filler.log_probability) for filler in real_fillers(evidence, index)}
    near = [word for at, word in enumerate(fillers) if at < 6 or OSA.normalized_similarity(written, word) >= 0.5]
    found = []
    for word in dict.fromkeys([*listed, *near, *(word for word in CONFUSED_WITH.get(written, ()) if word in fillers)]):
        is_barred = word in (*ARTICLES, "i", written) or are_opposed(written, word) or is_respelling(written, word)
        if word[0].islower() and not is_barred:
            features = _candidate_features(evidence, index, word, fillers.get(word, 0))
            found.append(Candidate(weigh("candidate", features), word, features))
    return sorted(found, key=lambda candidate: -candidate.log_odds)


def _chance(evidence: Evidence, index: int) -> float:
    """That another word, or another form, belongs here."""
    actions = evidence.opinion.actions[index]
    return sum(chance for action, chance in actions.items() if action not in ("delete", "swap", "join", "split"))


def _is_suspect(evidence: Evidence, index: int) -> bool:
    written, chance = evidence.lower(index), _chance(evidence, index)
    if chance < _LEAST_IF_OFTEN_CONFUSED or written in ARTICLES or familiarity(written) is not Familiarity.COMMON:
        return False
    likeliest = next(iter(evidence.opinion.words[index]), "")
    is_small = written in _SMALL and (not likeliest or is_matter_of_grammar(written, likeliest))
    if is_small and likeliest not in CONFUSED_WITH.get(written, ()):
        return False
    if is_right_either_way(evidence, index):
        return False
    is_often_confused = written in CONFUSED_WITH and written not in FUNCTION_WORDS
    return evidence.is_ordinary(index) and (is_often_confused or chance > _LEAST_CHANCE)


def _features(evidence: Evidence, index: int) -> dict[str, float]:
    actions, word = evidence.opinion.actions[index], evidence.lower(index)
    likeliest, share = next(iter(evidence.opinion.words[index].items()), ("", 0))
    return {
        "confidence": log_odds(actions.get("replace", 0) + actions.get("other", 0)),
        "confidence in any edit": log_odds(sum(actions.values())),
        "confidence in one word": share,
        "often confused": word in CONFUSED_WITH,
        "likeliest is confused with it": likeliest in CONFUSED_WITH.get(word, ()),
        "frequency": zipf(word) - 5,
        "preposition": word in PREPOSITIONS,
        f"tag {evidence.tag(index)[:1]}": 1,
        **context_features(evidence, index),
    }


def _by_masking(evidence: Evidence, index: int, best: Candidate | None) -> dict[str, float]:
    loss = usual_adjusted_loss(evidence, index)
    features = {"adjusted loss": loss / 4, "excess loss": max(loss - USUAL.threshold, 0) / 4}
    if best:
        gain = best.features["by masking"] + evidence.surprise(index) / 2
        kind = "form" if is_matter_of_grammar(evidence.lower(index), best.word) else "word"
        features |= {f"another {kind}": 1, f"another {kind}: gain": max(-1, min(gain, 6)) / 2, **best.features}
        features["commoner by"] = max(-1, min(zipf(best.word) - zipf(evidence.lower(index)), 2))
    return masked_features(features)


def _naming(evidence: Evidence, index: int, best: Candidate | None) -> tuple[str, str] | None:
    text, word = evidence.units[index].text, evidence.lower(index)
    if best and is_matter_of_grammar(word, best.word):
        return name(evidence, Change(index, index + 1, (text,), (match_case(best.word, text),), ("replace",)))
    unusual = f"{quoted(text)} is not the usual word here."
    if evidence.numbers([index])[0].adjusted_loss > evidence.settings.threshold:
        return ("unusual-word", unusual) if best else ("surprising-word", f"{quoted(text)} reads awkwardly here.")
    # A surprising word is the business of `awkward` alone, so that raising `threshold` silences it.
    return ("wrong-word", unusual) if best and usual_adjusted_loss(evidence, index) <= USUAL.threshold else None


def suspects(evidence: Evidence) -> list[int]:
    """Not the words for which the tagger has a likely edit of grammar: `proposals` has those."""
    if evidence.is_label:
        return []
    actions = evidence.opinion.actions
    found = [index for index in evidence.words if actions[index] and _is_suspect(evidence, index)]
    taken = {s.unit for s in steps(evidence) if s.best.action != "insert" and s.best.chance > _LIKELY} if found else ()
    return [index for index in found if index not in taken]


@tagger_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    features = {index: _features(evidence, index) for index in suspects(evidence)}
    indexes = [index for index in features if deserves_masking(evidence, "choice", features[index])]
    evidence.numbers(indexes)  # In one run.
    for index in indexes:
        start, end, text = evidence.units[index]
        found = [candidate for candidate in candidates(evidence, index) if candidate.log_odds > _LEAST_TO_OFFER]
        best = found[0] if found else None
        if named := _naming(evidence, index, best):
            fixes = [match_case(r.word, text) for r in found if r.log_odds > found[0].log_odds - _MOST_BEHIND]
            judge = "choice" if fixes else "surprise"  # With no word to offer, it may be a writer's own phrase.
            yield Proposal(
                named[0],
                start,
                end,
                named[1],
                tuple(fixes),
                judge,
                features[index] | _by_masking(evidence, index, best),
                may_be_term=evidence.tag(index) not in ("IN", "VB", "VBD", "VBP", "VBZ"),  # "Make research" is no term.
            )
