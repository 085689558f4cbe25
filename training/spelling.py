"""Fits the spelling check: its error model, its ranking of suggestions, and its two judges."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase
from typing import cast

import numpy as np

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.other_languages import is_other_language
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import Word, find_words, match_case
from teachbs_lsp.rules.evidence import Evidence, Models
from teachbs_lsp.rules.spelling.check import certain_slips, unexplained
from teachbs_lsp.rules.spelling.error_model import guesses
from teachbs_lsp.rules.spelling.misspelling import sort_of, weigh_word
from teachbs_lsp.rules.spelling.suggestions import fit_features, stem
from teachbs_lsp.rules.spelling.vocabulary import is_established_term
from training.corpora import is_held_out, read_correct
from training.error_model import (
    Choice,
    fit_choices,
    fit_error_model,
    is_for_the_judge,
    is_non_word,
    real_misspellings,
    save_weights,
)
from training.misspell import misspell
from training.regression import Row, logistic_regression, save_fitted

# How many sentences get each kind of slip.
_LEARNERS, _TYPED, _NAMES, _GIBBERISH = 900, 450, 40, 90
_MOST_OF_A_SORT = 450  # Of the strange words that are right.
_SHOUTED = 100  # Correct sentences that are put into capitals.
_MOST_WORDS = 28  # A longer sentence costs more, and teaches no more.
# What the judge assumes of a text: a draft, between a learner's essay and a published page.
_SLIPS_A_WORD = 0.006
_SHARE_GATED = 0.01  # Of the slips of each sort, those that may be lost to spare the search for neighbours.
_SHARE_OF_NEAR_MISSES = 0.85  # Of the slips, those that no number of uses excuses.
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", ascii_lowercase)


@dataclass(frozen=True)
class Case:
    """A strange word in its sentence."""

    text: str
    start: int
    meant: str | None  # None for a word that is right, and "" for gibberish.
    weight: float = 1


class _NoModels:
    has_tagger = False


def _place(case: Case, models: Models) -> tuple[Evidence, int]:
    evidence = Evidence(case.text, Kind.PARAGRAPH, Settings(), models)
    return evidence, [unit.start for unit in evidence.units].index(case.start)


def _strange_words(text: str) -> Iterator[tuple[int, str, str]]:
    """Where each starts, its sort, and the word."""
    if not is_other_language(word.text for word in find_words(text)):
        evidence = Evidence(text, Kind.PARAGRAPH, Settings(), cast(Models, _NoModels))
        for index in unexplained(evidence, certain_slips(evidence)):
            if sort := sort_of(evidence, index):
                yield evidence.units[index].start, sort, stem(evidence, index).lower()


def _right_words(sentences: Sequence[str], slips: set[str], rng: random.Random) -> list[Case]:
    """Weighted to stand for all the strange words of the prose. A term that is listed stands for one that is not."""
    found: dict[str, dict[str, list[Case]]] = defaultdict(lambda: defaultdict(list))
    for text in [*sentences, *(text.upper() for text in rng.sample(sentences, 3 * _SHOUTED))]:
        for start, sort, word in _strange_words(text):
            if word not in slips or (sort != "unknown" and standing(word.capitalize())):  # The prose is not proofread.
                found[sort][word].append(Case(text, start, None))
    cases = []
    for sort, uses in sorted(found.items()):
        words = rng.sample(sorted(uses), min(len(uses), _SHOUTED if sort == "shouted" else _MOST_OF_A_SORT))
        for word in words:
            weight = len(uses) / len(words) * (1 if is_established_term(word) else len(uses[word]) ** 0.5)
            cases.append(replace(rng.choice(uses[word]), weight=weight))
    return cases


def _slip(text: str, word: Word, written: str, meant: str, rng: random.Random) -> Case:
    """Now and then in a title's capitals, in a shout, or as a sentence's first word."""
    before, written, after = text[: word.start], match_case(written, word.text), text[word.end :]
    style = rng.random()
    if style < 0.04:
        before, written, after = before.upper(), written.upper(), after.upper()
    elif style < 0.08:
        before, written, after = before.title(), written.capitalize(), after.title()
    elif style < 0.14 and len(after.split()) > 3:
        before, written = "", written.capitalize()
    elif style < 0.16:
        written = written.upper()
    return Case(before + written + after, len(before), meant)


def _slips(sentences: Sequence[str], listed: Sequence[tuple[str, str]], rng: random.Random) -> list[Case]:
    places = defaultdict(list)
    for text in sentences:
        for word in find_words(text):
            if len(word.text) > 1 and word.text.isalpha() and standing(word.text) is Standing.COMMON:
                places[word.text.lower()].append((text, word))
    learned = [(written, meant) for written, meant in listed if is_for_the_judge(written) and meant in places]
    pairs = rng.sample(learned, min(_LEARNERS, len(learned)))
    common, names = ([word for word in places if bool(standing(word)) == is_common] for is_common in (True, False))
    typed = rng.choices(common, [len(places[word]) ** 0.7 for word in common], k=_TYPED) + rng.sample(names, _NAMES)
    pairs += [(misspell(word, rng), word) for word in typed]
    cases = [
        _slip(*rng.choice(places[meant]), written, meant, rng)
        for written, meant in pairs
        if is_non_word(written, meant)
    ]
    for word in rng.sample(common, _GIBBERISH):
        cases.append(
            _slip(*rng.choice(places[word]), "".join(rng.choices(rng.choice(_KEY_ROWS), k=rng.randint(5, 10))), "", rng)
        )
    return [case for case in cases if any(start == case.start for start, _, _ in _strange_words(case.text))]


def _fit_ranking(name: str, slips: Sequence[Case], models: Models) -> None:
    """The last option of each choice, which has no features, is that no guess is right."""
    choices = []
    for case in slips:
        evidence, index = _place(case, models)
        options = guesses(stem(evidence, index).lower())
        chosen = next((at for at, guess in enumerate(options) if guess.text == case.meant), len(options))
        choices.append(Choice([*(fit_features(evidence, index, guess) for guess in options), {}], chosen))
    save_weights(name, fit_choices(choices, penalty=0.3))


def _fit_limits(slips: Sequence[Case], models: Models) -> None:
    places = [_place(case, models) for case in slips]
    scores = [guess.score for evidence, index in places for guess in guesses(stem(evidence, index).lower())[:1]]
    suspicions = [evidence.opinion.suspicion[index] for evidence, index in places]
    limits = {
        "near miss": np.quantile(scores, 1 - _SHARE_OF_NEAR_MISSES),
        "suspicion": np.quantile(suspicions, _SHARE_GATED),
    }
    save_weights("limits", {name: round(float(limit), 4) for name, limit in limits.items()})


def _fit_judge(name: str, cases: Sequence[Case], models: Models) -> None:
    rows = []
    for case in cases:
        evidence, index = _place(case, models)
        rows.append(
            Row(weigh_word(evidence, index, sort_of(evidence, index)).features, case.meant is not None, case.weight)
        )
    save_fitted(name, logistic_regression(rows, penalty=3))


def make_cases(sentences: Sequence[str], misspellings: Sequence[tuple[str, str]], rng: random.Random) -> list[Case]:
    slips = _slips(sentences, misspellings, rng)
    weight = _SLIPS_A_WORD * sum(len(text.split()) for text in sentences) / len(slips)
    right = _right_words(sentences, {written for written, _ in misspellings}, rng)
    return [replace(case, weight=weight) for case in slips] + right


def fit_on(cases: Sequence[Case], models: Models) -> None:
    slips, alone = [case for case in cases if case.meant is not None], cast(Models, _NoModels)
    _fit_ranking("fit", slips, models)
    _fit_ranking("fit alone", slips, alone)
    _fit_limits(slips, models)
    _fit_judge("spelling", cases, models)
    _fit_judge("spelling-alone", cases, alone)


def held_out_sentences(correct: dict[str, list[str]]) -> list[str]:
    return sorted(
        {
            text
            for texts in correct.values()
            for text in texts
            if is_held_out(text, 20) and len(text.split()) <= _MOST_WORDS
        }
    )


def fit_spelling(checker: Checker, data: Path, wordnet: Path, seed: int) -> None:
    """`data` holds train/. The checker's tagger must be prepared."""
    misspellings = real_misspellings(data / "train")
    fit_error_model(misspellings, random.Random(seed))
    cases = make_cases(held_out_sentences(read_correct(data / "train", wordnet)), misspellings, random.Random(seed))
    checker.models.opinions([case.text for case in cases])
    fit_on(cases, checker.models)
