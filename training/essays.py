"""Learners' essays with their corrections, cleaned of what should not be learned."""

import json
import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import ARTICLES, word_set
from teachbs_lsp.prose.words import WORD
from training.corpora import STRAIGHT, read_lines
from training.example import Example, parse

_MATTERS_OF_TASTE = word_set(
    "Redundant_comp Absence_explanation Discourse Inappropriate_register Coherence Ref_device Linking_device "
    "Abs_comp_clause Note_structure Standard Defining Non_defining"
)
_WORDS_PER_ERROR = 35  # An essay with fewer marks than this was, as a rule, not marked to its end.


class Correction(NamedTuple):
    start: int
    end: int
    fix: str | None  # None where it is not to be learned.
    kind: str


@dataclass(frozen=True)
class EssaySentence:
    essay: str
    text: str
    corrections: tuple[Correction, ...]  # In order, and apart.

    def example(self, rng: random.Random | None = None) -> Example:
        """With `rng`, some corrections are already made, as they are when the tagger reads its own output."""
        share_made = rng.choice((0, 0, 0.5)) if rng else 0
        text, correct, unsure, at = "", "", [], 0
        for start, end, fix, _ in self.corrections:
            text, correct = text + self.text[at:start], correct + self.text[at:start]
            written, at = self.text[start:end], end
            if fix is None:
                unsure.append((len(text), len(text) + len(written)))
            text += fix if fix is not None and rng and rng.random() < share_made else written
            correct += written if fix is None else fix
        example = parse(text + self.text[at:], "essays")
        return replace(example, correct=correct + self.text[at:], unsure=tuple(unsure))


def _fix(written: str, error: dict[str, Any]) -> str | None:
    fix: str | None = error["fix"]
    if fix is None or error["kind"] in _MATTERS_OF_TASTE:
        return None
    fix = fix.translate(STRAIGHT)
    if fix == "-" and written.strip().isalpha():
        return ""
    if fix.lower() in ARTICLES and written.strip() and ARTICLES.isdisjoint(written.lower().split()):
        return f"{fix} {written}" if error["kind"] == "Articles" else fix  # Only the missing article was typed.
    new_words = set(WORD.findall(fix)) - set(WORD.findall(written))
    return None if fix == written or any(standing(word) is Standing.UNKNOWN for word in new_words) else fix


def _sentence(row: dict[str, Any]) -> EssaySentence:
    text, corrections = row["text"].translate(STRAIGHT), list[Correction]()
    for error in sorted(row["errors"], key=lambda error: (error["start"], error["end"])):
        start, end = error["start"], error["end"]
        if corrections and start < corrections[-1].end:
            last = corrections.pop()
            corrections.append(Correction(last.start, max(end, last.end), None, last.kind))
        else:
            corrections.append(Correction(start, end, _fix(text[start:end], error), error["kind"]))
    return EssaySentence(str(row["essay"]), text, tuple(corrections))


def read_essays(path: Path) -> list[EssaySentence]:
    sentences = [_sentence(json.loads(line)) for line in read_lines(path)]
    spare = Counter[str]()
    for sentence in sentences:
        spare[sentence.essay] += _WORDS_PER_ERROR * len(sentence.corrections) - len(sentence.text.split())
    return [sentence for sentence in sentences if spare[sentence.essay] >= 0 and WORD.search(sentence.text)]
