"""Fit the spelling decision and the structure and overall scores on the training data."""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from teachbs_lsp.checker import Checker
from teachbs_lsp.checks import spelling
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.words import find_words
from teachbs_lsp.scoring.calibration import CALIBRATION_FILE, calibration
from teachbs_lsp.scoring.fluency import frequency
from teachbs_lsp.workspace.project import Profile
from training.corpora import read_essays, read_prose_sentences
from training.example import Example
from training.misspell import misspell

_PROSE_SENTENCES = 5000
_MISSPELLED_SENTENCES = 1000
_ESSAY_SENTENCES = 800

Row = tuple[list[float], int, int]  # Features, errors and trials.


def logistic_regression(rows: list[Row], penalty: float = 0.3) -> list[float]:
    """Binomial, by Newton's method."""
    features, errors, trials = (np.array(column, float) for column in zip(*rows, strict=True))
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        chances = 0.5 + 0.5 * np.tanh(features @ weights / 2)
        curvature = (features.T * trials * chances * (1 - chances)) @ features + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (errors - trials * chances) - penalty * weights)
    return [round(float(weight), 4) for weight in weights]


def _spelling_rows(checker: Checker, text: str, labels: dict[int, bool]) -> Iterator[Row]:
    reading = Reading(text, Kind.PARAGRAPH, Settings(), checker.evidence)
    for index, is_misspelled in labels.items():
        if spelling.is_suspect(reading, index) and (ranked := spelling.rank(reading, index)):
            yield spelling.features(reading, index, ranked), is_misspelled, 1


def _misspelling(word: str, rng: random.Random) -> str:
    """A fresh typo, two at once, or one that is common enough on the web for the model to half believe in it."""
    draw = rng.random()
    if draw < 0.4:
        variants = [wrong for _ in range(60) if standing(wrong := misspell(word, rng)) is Standing.UNKNOWN]
        return max(variants, key=frequency, default=word)
    return misspell(misspell(word, rng), rng) if draw < 0.55 else misspell(word, rng)


def _fit_spelling(checker: Checker, prose: list[str], essays: list[Example], rng: random.Random) -> list[float]:
    rows: list[Row] = []
    for text in rng.sample(prose, _PROSE_SENTENCES):
        rows += _spelling_rows(checker, text, dict.fromkeys(range(len(find_words(text))), False))
    for text in rng.sample(prose, _MISSPELLED_SENTENCES):
        words = find_words(text)
        usable = [at for at, w in enumerate(words) if len(w.text) > 2 and standing(w.text.lower()) is Standing.COMMON]
        if usable:
            index = rng.choices(usable, [len(words[at].text) ** 2 for at in usable])[0]
            wrong = _misspelling(words[index].text, rng)
            rows += _spelling_rows(
                checker, text[: words[index].start] + wrong + text[words[index].end :], {index: True}
            )
    for essay in essays:
        errors = {at: True for at, unit in enumerate(u for u in essay.units if u.is_word) if unit.slip}
        rows += _spelling_rows(checker, essay.text, errors)
    return logistic_regression(rows)


def _fit_scores(checker: Checker, essays: list[Example]) -> dict[str, list[float]]:
    structure: list[Row] = []
    loss: list[Row] = []
    for essay in essays:
        sentences = [sentence for _, sentence in read_prose(essay.text, Syntax()).sentences()]
        if len(sentences) == 1:
            words = len(sentences[0].words)
            numbers = checker.reading(sentences[0], Settings()).numbers(range(words))
            signals = checker.signals(sentences[0], Profile(), numbers)
            errors = min(sum(bool(unit.slip) for unit in essay.units), words)
            structure.append((signals.structure_features(), errors, words))
            loss.append((signals.loss_features(), errors, words))
    return {"structure": logistic_regression(structure), "loss": logistic_regression(loss)}


def calibrate(train: Path, seed: int) -> None:
    rng, checker = random.Random(seed), Checker(Settings(), print)
    essays = list(read_essays(train / "realec.jsonl"))
    prose = [text for path in sorted((train / "prose").glob("*.txt")) for text in read_prose_sentences(path)]

    def save(weights: dict[str, list[float]]) -> None:
        CALIBRATION_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
        calibration.cache_clear()

    weights = {"spelling": _fit_spelling(checker, prose, essays, rng)}
    save(weights)  # The scores count as errors the misspellings that these weights find.
    save(weights | _fit_scores(checker, essays[:_ESSAY_SENTENCES]))
    checker.store.flush()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    calibrate(arguments.data / "train", arguments.seed)
