"""Fits the structure and overall scores to how many words of a learner's sentence are marked as wrong."""

import json
from pathlib import Path
from typing import Any

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.scores import signals
from teachbs_lsp.prose.document import read_prose
from training.data.essays import is_held_out_essay, read_essays
from training.judge.regression import Row, logistic_regression, save_fitted

_SENTENCES = 800


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def calibrate(checker: Checker, train: Path) -> None:
    rows: dict[str, list[Row]] = {"structure": [], "loss": []}

    def measure(essay: Any) -> None:
        sentences = list(read_prose(essay["text"], Syntax()).sentences_once())
        if len(sentences) == 1:
            evidence = checker.evidence(sentences[0], Profile())
            errors = sum(is_error for _, _, is_error in essay["tokens"])
            found = signals(checker, sentences[0], Profile(), evidence.numbers(evidence.words))
            for name, features in (("structure", found.structure_features()), ("loss", found.loss_features())):
                rows[name].append(Row(features, min(errors / len(evidence.words), 1), len(evidence.words)))

    # Many of these sentences are among the essays too, and the tagger is surer of those that it was trained on.
    seen = {_letters(each.text) for each in read_essays(train / "essays.jsonl.gz") if not is_held_out_essay(each)}
    labelled = map(json.loads, (train / "realec.jsonl").read_text(encoding="utf-8").splitlines())
    checker.each(measure, [each for each in labelled if _letters(each["text"]) not in seen][:_SENTENCES])
    for name, each in rows.items():
        save_fitted(name, logistic_regression(each, 0.3))
