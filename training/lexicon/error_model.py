"""Fits how likely each slip of the pen is, from learners' misspellings and made-up typing errors."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.rules.spelling.error_model import WEIGHTS_FILE, forget_weights, slip_features
from teachbs_lsp.rules.spelling.neighbours import neighbours
from teachbs_lsp.rules.spelling.vocabulary import LETTERS, shelf
from teachbs_lsp.scoring.formulas import frequency
from training.data.corpora import is_held_out
from training.data.corrected import Corrected
from training.data.essays import read_essays
from training.data.revisions import training_revisions
from training.errors.misspell import misspell

_TYPING_ERRORS = 3_000
_STEPS = 150
_LEAST_WEIGHT = 0.03  # Smaller ones are not worth their place in the file.


class RankingExample(NamedTuple):
    options: Sequence[Mapping[str, float]]
    chosen: int
    weight: float = 1


def fit_choices(choices: Sequence[RankingExample], penalty: float) -> dict[str, float]:
    """The weights of a softmax over each choice's options, by Adam."""
    numbers: dict[str, int] = {}
    options = [option for choice in choices for option in choice.options]
    columns = np.array([numbers.setdefault(name, len(numbers)) for option in options for name in option])
    values = np.array([value for option in options for value in option.values()], np.float32)
    rows = np.repeat(np.arange(len(options)), [len(option) for option in options])
    rows, columns, values = rows[values != 0], columns[values != 0], values[values != 0]
    sizes = np.array([len(choice.options) for choice in choices])
    starts, counts = np.cumsum(sizes) - sizes, np.repeat([choice.weight for choice in choices], sizes)
    outcomes = np.zeros(len(options))
    outcomes[starts + [choice.chosen for choice in choices]] = 1
    weights, mean, square = np.zeros((3, len(numbers)))
    for step in range(1, _STEPS + 1):
        scores = np.bincount(rows, values * weights[columns], len(options))
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        errors = counts * (odds / np.repeat(np.add.reduceat(odds, starts), sizes) - outcomes)
        slope = np.bincount(columns, values * errors[rows], len(numbers)) + penalty * weights
        mean, square = 0.8 * mean + 0.2 * slope, 0.95 * square + 0.05 * slope**2
        rate = 0.3 * (1 - step / (_STEPS + 1))
        weights -= rate * (mean / (1 - 0.8**step)) / (np.sqrt(square / (1 - 0.95**step)) + 1e-6)
    return {
        name: round(float(weights[at]), 2) for name, at in sorted(numbers.items()) if abs(weights[at]) >= _LEAST_WEIGHT
    }


def save_weights(name: str, weights: Mapping[str, float]) -> None:
    kept = json.loads(WEIGHTS_FILE.read_bytes()) if WEIGHTS_FILE.exists() else {}
    WEIGHTS_FILE.write_text(json.dumps(kept | {name: weights}, indent=0) + "\n", encoding="utf-8")
    forget_weights()


def is_non_word(written: str, meant: str) -> bool:
    is_word = written.isascii() and written.replace("'", "").isalpha() and len(written) > 1
    return is_word and familiarity(written) is not Familiarity.COMMON and written.lower() != meant.lower()


def listed_misspellings(train: Path) -> list[tuple[str, str]]:
    lines = (train / "misspellings.tsv").read_text(encoding="utf-8").lower().splitlines()
    return [(written, meant) for written, meant in (line.split("\t") for line in lines) if is_non_word(written, meant)]


def marked_misspellings(sentence: Corrected) -> Iterator[tuple[int, str, str]]:
    """Where each starts, what was written, and what was meant."""
    for start, end, fix, kind, _ in sentence.corrections:
        if kind.lower() == "spelling" and fix and is_non_word(sentence.text[start:end], fix):
            yield start, sentence.text[start:end].lower(), fix.lower()


def real_misspellings(train: Path) -> list[tuple[str, str]]:
    sentences = [*read_essays(train / "essays.jsonl.gz"), *training_revisions(train)]
    marked = (slip for sentence in sentences for slip in marked_misspellings(sentence))
    return listed_misspellings(train) + [(written, meant) for _, written, meant in marked]


def _typing_errors(rng: random.Random) -> list[tuple[str, str]]:
    words = [word for letter in LETTERS for word in shelf(letter) if len(word) > 2 and familiarity(word)]
    meant = rng.choices(words, [frequency(word) ** 0.6 for word in words], k=_TYPING_ERRORS)
    return [pair for pair in ((misspell(word, rng), word) for word in meant) if is_non_word(*pair)]


def is_for_the_judge(written: str) -> bool:
    """These slips are kept from the error model, so that the judge sees how it does on new ones."""
    return is_held_out(written, 6)


def fit_error_model(misspellings: Sequence[tuple[str, str]], rng: random.Random) -> None:
    choices = []
    for (written, meant), count in Counter([*misspellings, *_typing_errors(rng)]).items():
        if not is_for_the_judge(written) and meant in (near := neighbours(written)):
            choices.append(
                RankingExample([slip_features(written, other) for other in near], near.index(meant), count**0.5)
            )
    save_weights("slips", fit_choices(choices, penalty=2))
