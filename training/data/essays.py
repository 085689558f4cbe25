"""Learners' essays with their corrections, cleaned of what should not be learned."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import ARTICLES, word_set
from teachbs_lsp.prose.words import WORD
from training.data.corpora import STRAIGHT, is_held_out, read_lines
from training.data.corrected import Corrected, GoldEdit, shows_its_time

_MATTERS_OF_TASTE = word_set(
    "Redundant_comp Absence_explanation Discourse Inappropriate_register Coherence Ref_device Linking_device "
    "Abs_comp_clause Note_structure Standard Defining Non_defining"
)
_WORDS_PER_ERROR = 35  # An essay with fewer marks than this was, as a rule, not marked to its end.


def _fix(written: str, error: dict[str, Any]) -> str | None:
    fix: str | None = error["fix"]
    if fix is None:
        return None
    fix = fix.translate(STRAIGHT)
    if fix == "-" and written.strip().isalpha():
        return ""
    if fix.lower() in ARTICLES and written.strip() and ARTICLES.isdisjoint(written.lower().split()):
        return f"{fix} {written}" if error["kind"] == "Articles" else fix  # Only the missing article was typed.
    new_words = set(WORD.findall(fix)) - set(WORD.findall(written))
    return None if fix == written or any(familiarity(word) is Familiarity.UNKNOWN for word in new_words) else fix


def _sentence(row: dict[str, Any]) -> Corrected:
    text, corrections = row["text"].translate(STRAIGHT), list[GoldEdit]()
    for error in sorted(row["errors"], key=lambda error: (error["start"], error["end"])):
        start, end = error["start"], error["end"]
        if corrections and start < corrections[-1].end:
            last = corrections.pop()
            corrections.append(GoldEdit(last.start, max(end, last.end), None, last.kind, False))
        else:
            fix, kind = _fix(text[start:end], error), error["kind"]
            needs_context = kind == "Tense_choice" and not shows_its_time(text, start, end)
            is_learned = fix is not None and kind not in _MATTERS_OF_TASTE and not needs_context
            corrections.append(GoldEdit(start, end, fix, kind, is_learned))
    return Corrected("essays", str(row["essay"]), text, tuple(corrections))


def is_held_out_essay(sentence: Corrected) -> bool:
    return is_held_out(sentence.document, 12)


def read_essays(path: Path) -> list[Corrected]:
    sentences = [_sentence(json.loads(line)) for line in read_lines(path)]
    spare = Counter[str]()
    for sentence in sentences:
        spare[sentence.document] += _WORDS_PER_ERROR * len(sentence.corrections) - len(sentence.text.split())
    return [sentence for sentence in sentences if spare[sentence.document] >= 0 and WORD.search(sentence.text)]
