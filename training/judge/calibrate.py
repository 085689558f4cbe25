"""Fits the structure and overall scores to how many words of a learner's sentence are marked as wrong."""

import json
from pathlib import Path
from typing import Any

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.scores import signals
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.scoring.calibration import CALIBRATION_FILE, calibration
from training.judge.regression import Row, logistic_regression

_SENTENCES = 800


def _row(features: list[float], errors: int, words: int) -> Row:
    return Row({str(at): value for at, value in enumerate(features[1:])}, min(errors / words, 1), words)


def calibrate(checker: Checker, train: Path) -> None:
    rows: dict[str, list[Row]] = {"structure": [], "loss": []}

    def measure(essay: Any) -> None:
        sentences = list(read_prose(essay["text"], Syntax()).sentences_once())
        if len(sentences) == 1:
            evidence = checker.evidence(sentences[0], Profile())
            errors = sum(is_error for _, _, is_error in essay["tokens"])
            found = signals(checker, sentences[0], Profile(), evidence.numbers(evidence.words))
            rows["structure"].append(_row(found.structure_features(), errors, len(evidence.words)))
            rows["loss"].append(_row(found.loss_features(), errors, len(evidence.words)))

    lines = (train / "realec.jsonl").read_text(encoding="utf-8").splitlines()
    checker.each(measure, [json.loads(line) for line in lines[:_SENTENCES]])
    weights = {name: list(logistic_regression(each, 0.3).values()) for name, each in rows.items()}
    CALIBRATION_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    calibration.cache_clear()
