"""Fits the structure and overall scores to how many errors the held-out essays have."""

import json
from collections.abc import Sequence

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.scores import signals
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.scoring.calibration import CALIBRATION_FILE, calibration
from training.essays import EssaySentence
from training.regression import Row, logistic_regression

_SENTENCES = 600


def _row(features: list[float], errors: int, words: int) -> Row:
    return Row({str(at): value for at, value in enumerate(features[1:])}, min(errors / words, 1), words)


def calibrate(checker: Checker, essays: Sequence[EssaySentence]) -> None:
    rows: dict[str, list[Row]] = {"structure": [], "loss": []}

    def measure(essay: EssaySentence) -> None:
        sentences = list(read_prose(essay.text, Syntax()).sentences_once())
        if len(sentences) == 1:
            evidence = checker.evidence(sentences[0], Profile())
            found = signals(checker, sentences[0], Profile(), evidence.numbers(evidence.words))
            rows["structure"].append(_row(found.structure_features(), len(essay.corrections), len(evidence.words)))
            rows["loss"].append(_row(found.loss_features(), len(essay.corrections), len(evidence.words)))

    checker.each(measure, essays[:: max(len(essays) // _SENTENCES, 1)])
    weights = {name: list(logistic_regression(each, 0.3).values()) for name, each in rows.items()}
    CALIBRATION_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    calibration.cache_clear()
