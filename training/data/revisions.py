"""Sentences that people corrected in the git histories of books and manuals."""

import json
from pathlib import Path
from typing import Any

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.regional import regional_words, spellings
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, LINKING_ADVERBS, MODALS, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.prose.words import WORD
from training.data.corpora import STRAIGHT, is_held_out_source, read_lines
from training.data.corrected import Corrected, GoldEdit, changes_the_tense, shows_its_time

_NO_COMMA_BEFORE = AUXILIARIES | MODALS | word_set("that if whether what how why than of")


def _is_required_mark(old: str, new: str, before: list[str], after: list[str]) -> bool:
    """Most changes of punctuation are a house's style. These few are grammar's."""
    following, opener = "".join(after[:1]), "".join(before[:1])
    if (old, new) == ("", ","):
        ends_the_opening = opener in SUBORDINATORS or (opener in LINKING_ADVERBS and len(before) == 1)
        return (
            (ends_the_opening and "," not in before) or following == "which" or "however" in (following, *before[-1:])
        )
    if (old, new) == (",", ""):
        return following in _NO_COMMA_BEFORE and "," not in before
    return old == "," and new in (".", ";")


def _is_learned(text: str, start: int, end: int, fix: str, kind: str, is_proofread: bool) -> bool:
    old, new = text[start:end].strip().lower(), fix.strip().lower()
    if kind == "punctuation":
        return _is_required_mark(old, new, UNIT.findall(text[:start].lower()), UNIT.findall(text[end:].lower()))
    if kind == "wording" or (old in regional_words() and new in spellings(old).values()):
        return False
    if changes_the_tense(old, new) and not shows_its_time(text, start, end):
        return False
    if kind != "spelling" and any(familiarity(word) is Familiarity.UNKNOWN for word in WORD.findall(fix)):
        return False  # A term, written the house's way.
    changes_what_is_meant = "the" in (old, new) and {old, new} <= ARTICLES
    return is_proofread or not (kind in ("hyphen", "capital") or changes_what_is_meant)


def _sentence(row: dict[str, Any]) -> Corrected:
    text, corrections = row["text"].translate(STRAIGHT), []
    for error in sorted(row["errors"], key=lambda error: (error["start"], error["end"])):
        change = (error["start"], error["end"], error["fix"].translate(STRAIGHT), error["kind"])
        corrections.append(GoldEdit(*change, _is_learned(text, *change, row["proofreading"])))
    document, before = f"{row['commit']} {row['path']}", row["before"].translate(STRAIGHT)
    return Corrected(row["source"], document, text, tuple(corrections), row["proofreading"], before)


def read_revisions(path: Path) -> list[Corrected]:
    return [_sentence(json.loads(line)) for line in read_lines(path)]


def training_revisions(train: Path) -> list[Corrected]:
    return [each for each in read_revisions(train / "revisions.jsonl.gz") if not is_held_out_source(each.source)]


def held_out_revisions(train: Path) -> list[Corrected]:
    return [each for each in read_revisions(train / "revisions.jsonl.gz") if is_held_out_source(each.source)]
