"""Fits the spelling check: its error model, its ranking of suggestions, and its two judges."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase
from typing import cast

import numpy as np

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.english.lexicon import Familiarity, familiarity, is_other_language
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN, Word, find_words, match_case
from teachbs_lsp.rules.evidence import Evidence, Models
from teachbs_lsp.rules.spelling.check import certain_slips, unexplained
from teachbs_lsp.rules.spelling.error_model import guesses
from teachbs_lsp.rules.spelling.misspelling import sort_of, weigh_word
from teachbs_lsp.rules.spelling.suggestions import fit_features, stem, suggestions
from teachbs_lsp.rules.spelling.vocabulary import is_established_term
from training.data.corpora import is_held_out, is_held_out_source, read_correct, read_lines
from training.data.corrected import Corrected
from training.data.revisions import held_out_revisions
from training.errors.misspell import misspell
from training.judge.cases import NoModels, document_cases
from training.judge.regression import Row, chance, logistic_regression, save_fitted
from training.lexicon.error_model import (
    RankingExample,
    fit_choices,
    fit_error_model,
    is_for_the_judge,
    marked_misspellings,
    real_misspellings,
    save_weights,
)

# How many sentences get each kind of slip.
_LEARNERS, _TYPED, _NAMES, _JOINED, _GIBBERISH = 1400, 650, 30, 250, 150
_RIGHT_WORDS = {
    "unknown": 900,
    "first": 500,
    "name": 400,
    "rare": 400,
    "shouted": 100,
    "acronym": 100,
    "lower name": 100,
}
_IDENTIFIERS = 800
_SHOUTED = 300  # Correct sentences that are put into capitals.
_UNREAD_SLIP = 0.8  # The prose is not proofread: a word of it that a first fit doubts this much is left out.
_MOST_WORDS = 28  # A longer sentence costs more, and teaches no more.
# What the judge assumes of a text: a draft, between a learner's essay and a published page.
_SLIPS_A_WORD = 0.006
_IDENTIFIERS_A_WORD = 0.004
_SHARE_GATED = 0.01  # Of the slips, those that may be lost to spare the search for neighbours.
_SHARE_MISGUESSED = 0.01  # Of the first suggestions that are not in doubt.
_SHARE_OF_NEAR_MISSES = 0.85  # Of the slips, those that no number of uses excuses.
_PENALTY = 3
_CODE, _NAME = re.compile(r"`([^`\n\\]{2,40})`"), re.compile(r"(?<![\w\\])[a-z]{2,12}(?!\w)")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", ascii_lowercase)


@dataclass(frozen=True)
class SpellingCase:
    """A strange word in its sentence."""

    text: str
    start: int
    meant: str | None  # None for a word that is right, and "" for gibberish.
    weight: float = 1


def _place(case: SpellingCase, models: Models) -> tuple[Evidence, int]:
    evidence = Evidence(case.text, Kind.PARAGRAPH, Settings(), models)
    return evidence, [unit.start for unit in evidence.units].index(case.start)


def _strange_words(text: str) -> Iterator[tuple[int, str, str]]:
    """Where each starts, its sort, and the word."""
    if not is_other_language(word.text for word in find_words(text)):
        evidence = Evidence(text, Kind.PARAGRAPH, Settings(), cast(Models, NoModels))
        for index in unexplained(evidence, certain_slips(evidence)):
            if sort := sort_of(evidence, index):
                yield evidence.units[index].start, sort, stem(evidence, index).lower()


def _right_words(sentences: Sequence[str], slips: set[str], rng: random.Random) -> list[SpellingCase]:
    """Weighted to stand for all the strange words of the prose. A term that is listed stands for one that is not."""
    found: dict[str, dict[str, list[SpellingCase]]] = defaultdict(lambda: defaultdict(list))
    for text in [*sentences, *(text.upper() for text in rng.sample(sentences, _SHOUTED))]:
        for start, sort, word in _strange_words(text):
            if word not in slips or (sort != "unknown" and familiarity(word.capitalize())):
                found[sort][word].append(SpellingCase(text, start, None))
    cases = []
    for sort, uses in sorted(found.items()):
        words = rng.sample(sorted(uses), min(len(uses), _RIGHT_WORDS[sort]))
        for word in words:
            weight = len(uses) / len(words) * (1 if is_established_term(word) else len(uses[word]) ** 0.5)
            cases.append(replace(rng.choice(uses[word]), weight=weight))
    return cases


def read_identifiers(train: Path) -> list[str]:
    """The names of packages, commands and variables, from the inline code of the prose."""
    texts = [path.read_text(encoding="utf-8") for path in train.glob("prose/*.txt")]
    texts += [
        line
        for folder in ("sentences", "documents")
        for path in train.glob(f"{folder}/*.gz")
        for line in read_lines(path)
    ]
    names = {name for text in texts for code in _CODE.findall(text) for name in _NAME.findall(code)}
    return sorted(name for name in names if familiarity(name) is Familiarity.UNKNOWN)


def _bare_identifiers(sentences: Sequence[str], identifiers: Sequence[str], rng: random.Random) -> list[SpellingCase]:
    """Many writers do not mark a package's name as code."""
    having, cases = [text for text in sentences if f"{STAND_IN} " in text], []
    for name in rng.sample(identifiers, min(_IDENTIFIERS, len(identifiers))):
        start = (text := rng.choice(having)).index(f"{STAND_IN} ")
        written = rng.choices((name, name.capitalize(), name.upper()), (0.75, 0.2, 0.05))[0]
        cases.append(SpellingCase(Edit(start, start + 1, written).apply(text), start, None))
    return _in_question(cases)


def _in_question(cases: Sequence[SpellingCase]) -> list[SpellingCase]:
    return [case for case in cases if any(start == case.start for start, _, _ in _strange_words(case.text))]


def _slip(text: str, word: Word, written: str, meant: str, rng: random.Random) -> SpellingCase:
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
    return SpellingCase(before + written + after, len(before), meant)


def _places(sentences: Sequence[str]) -> dict[str, list[tuple[str, Word]]]:
    """Where each everyday word stands, and each pair of them that has a function word."""
    places = defaultdict(list)
    for text in sentences:
        words = [
            word for word in find_words(text) if word.text.isalpha() and familiarity(word.text) is Familiarity.COMMON
        ]
        pairs = [Word(a.start, b.end, f"{a.text} {b.text}") for a, b in pairwise(words) if text[a.end : b.start] == " "]
        for word in words + [pair for pair in pairs if not FUNCTION_WORDS.isdisjoint(pair.text.lower().split())]:
            if len(word.text) > 1:
                places[word.text.lower()].append((text, word))
    return places


def _gibberish(rng: random.Random) -> str:
    keys, length = rng.choice(_KEY_ROWS), rng.randint(4, 9)
    start = rng.randrange(len(keys) - 3)
    return (
        keys[:: rng.choice((1, -1))][start : start + length]
        if rng.random() < 0.2
        else "".join(rng.choices(keys, k=length))
    )


def _in_company(case: SpellingCase, rng: random.Random) -> SpellingCase:
    """Slips come together, and gibberish more so."""
    following = [word for word in find_words(case.text) if word.start > case.start][:3]
    if rng.random() > (0.15 if case.meant else 0.5):
        return case
    text = case.text
    for start, end, word in reversed(following):
        if len(word) > 3 or not case.meant:
            text = Edit(start, end, misspell(word, rng) if case.meant else _gibberish(rng)).apply(text)
    return replace(case, text=text)


def _slips(sentences: Sequence[str], real: Sequence[tuple[str, str]], rng: random.Random) -> list[SpellingCase]:
    places = _places(sentences)

    def some(count: int, is_wanted: Callable[[str], object]) -> list[str]:
        words = list(filter(is_wanted, places))
        return rng.choices(words, [len(places[word]) ** 0.7 for word in words], k=count)

    learned = [(written, meant) for written, meant in real if is_for_the_judge(written) and meant in places]
    pairs = rng.sample(learned, min(_LEARNERS, len(learned)))
    pairs += [(misspell(word, rng), word) for word in some(_TYPED, familiarity)]
    pairs += [
        (misspell(word, rng), word) for word in some(_NAMES, lambda word: word.isalpha() and not familiarity(word))
    ]
    pairs += [
        (pair.replace(" ", ""), pair) for pair in some(_JOINED, lambda word: " " in word and len(places[word]) > 3)
    ]
    cases = [_slip(*rng.choice(places[meant]), written, meant, rng) for written, meant in pairs]
    cases += [_slip(*rng.choice(places[word]), _gibberish(rng), "", rng) for word in some(_GIBBERISH, familiarity)]
    return _in_question([_in_company(case, rng) for case in cases])


def _real_slips(revisions: Iterable[Corrected]) -> list[SpellingCase]:
    """From made-up slips alone, the judge would learn that a strange word among code and terms is right."""
    cases = (SpellingCase(each.text, at, meant) for each in revisions for at, _, meant in marked_misspellings(each))
    return _in_question(list(dict.fromkeys(cases)))


def _fit_ranking(name: str, slips: Sequence[SpellingCase], models: Models) -> None:
    """The last option of each choice, which has no features, is that no guess is right."""
    choices = []
    for case in slips:
        evidence, index = _place(case, models)
        options = guesses(stem(evidence, index).lower())
        chosen = next((at for at, guess in enumerate(options) if guess.text == case.meant), len(options))
        choices.append(RankingExample([*(fit_features(evidence, index, guess) for guess in options), {}], chosen))
    save_weights(name, fit_choices(choices, penalty=0.3))


def _least_trusted_chance(slips: Sequence[SpellingCase], places: Sequence[tuple[Evidence, int]]) -> float:
    """A first suggestion that is less likely is in doubt, however sure the judge is of the slip."""
    firsts = ((best, case) for case, place in zip(slips, places, strict=True) for best in suggestions(*place)[:1])
    ranked = sorted(((best.chance, best.guess.text != case.meant) for best, case in firsts), reverse=True)
    shares_wrong = np.cumsum([is_wrong for _, is_wrong in ranked]) / np.arange(1, len(ranked) + 1)
    return min((c for (c, _), share in zip(ranked, shares_wrong, strict=True) if share <= _SHARE_MISGUESSED), default=1)


def _fit_limits(slips: Sequence[SpellingCase], models: Models) -> None:
    places = [_place(case, models) for case in slips]
    scores = [guess.score for evidence, index in places for guess in guesses(stem(evidence, index).lower())[:1]]
    suspicions = [evidence.opinion.suspicion[index] for evidence, index in places]
    limits = {
        "near miss": np.quantile(scores, 1 - _SHARE_OF_NEAR_MISSES),
        "suspicion": np.quantile(suspicions, _SHARE_GATED),
        "in doubt": _least_trusted_chance(slips, places),
    }
    save_weights("limits", {name: round(float(limit), 4) for name, limit in limits.items()})


def _fit_judge(name: str, cases: Sequence[SpellingCase], models: Models) -> None:
    rows = []
    for case in cases:
        evidence, index = _place(case, models)
        rows.append(
            Row(weigh_word(evidence, index, sort_of(evidence, index)).features, case.meant is not None, case.weight)
        )
    first = logistic_regression(rows, _PENALTY)
    trusted = [row for row in rows if row.outcome or chance(first, row) < _UNREAD_SLIP]
    save_fitted(name, logistic_regression(trusted, _PENALTY))


def make_cases(
    sentences: Sequence[str],
    revisions: Sequence[Corrected],
    misspellings: Sequence[tuple[str, str]],
    identifiers: Sequence[str],
    rng: random.Random,
) -> list[SpellingCase]:
    real = _real_slips(revisions)
    size, slips = sum(len(text.split()) for text in sentences), _slips(sentences, misspellings, rng) + real
    written = {written for written, _ in misspellings} | {find_words(c.text[c.start :])[0].text.lower() for c in real}
    right = _right_words(sentences, written, rng)
    names = _bare_identifiers(sentences, [name for name in identifiers if name not in written], rng)
    weight = _SLIPS_A_WORD * size / len(slips)
    slips = [replace(case, weight=weight) for case in slips]
    return slips + right + [replace(case, weight=_IDENTIFIERS_A_WORD * size / len(names)) for case in names]


def fit_on(cases: Sequence[SpellingCase], models: Models) -> None:
    slips, alone = [case for case in cases if case.meant is not None], cast(Models, NoModels)
    _fit_ranking("fit", slips, models)
    _fit_ranking("fit alone", slips, alone)
    _fit_limits(slips, models)
    _fit_judge("spelling", cases, models)
    _fit_judge("spelling-alone", cases, alone)


def _held_out_sentences(train: Path, wordnet: Path, revisions: Iterable[Corrected]) -> list[str]:
    """With those of the held-out sources: their terms are as new to the vocabulary as a user's are."""
    texts = {text for each in read_correct(train, wordnet).values() for text in each if is_held_out(text, 20)}
    texts |= {case.text for name, case in document_cases(train) if is_held_out_source(name)}
    texts |= {each.mended for each in revisions}
    return sorted(text for text in texts if len(text.split()) <= _MOST_WORDS)


def fit_spelling(checker: Checker, data: Path, wordnet: Path, seed: int) -> None:
    """`data` holds train/. The checker's tagger must be prepared."""
    misspellings = real_misspellings(train := data / "train")
    fit_error_model(misspellings, random.Random(seed))
    revisions = held_out_revisions(train)
    sentences = _held_out_sentences(train, wordnet, revisions)
    cases = make_cases(sentences, revisions, misspellings, read_identifiers(train), random.Random(seed))
    checker.models.opinions([case.text for case in cases])
    fit_on(cases, checker.models)
