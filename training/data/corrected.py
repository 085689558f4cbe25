"""A sentence with the corrections that a person made to it."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from teachbs_lsp.english.forms import inflect, same_lemma
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.models.tagging import UNIT
from training.data.example import Example, as_correct, parse

_TIME_WORDS = word_set("ago yesterday tomorrow last next since now nowadays today already yet recently currently")
_YEAR = regex.compile(r"(?:1[5-9]|20)\d\ds?")
_PRESENT_AND_PAST = ({"is", "was"}, {"am", "was"}, {"are", "were"}, {"can", "could"}, {"will", "would"})


class GoldEdit(NamedTuple):
    start: int
    end: int
    fix: str | None  # None where it is unknown.
    kind: str
    is_learned: bool  # False for a matter of taste, or of what only another sentence shows.


@dataclass(frozen=True)
class Corrected:
    source: str  # "essays", or a repository.
    document: str  # Data is split by this or by the source, never by the sentence.
    text: str
    corrections: tuple[GoldEdit, ...]  # In order, and apart.
    is_proofread: bool = True
    before: str = ""  # The sentence before it in its paragraph.

    def example(self, rng: random.Random | None = None) -> Example:
        """With `rng`, some corrections are already made, as they are when the tagger reads its own output."""
        share_made = rng.choice((0, 0, 0.5)) if rng and len(self.corrections) > 1 else 0
        text, correct, unsure, at = "", "", [], 0
        for start, end, fix, _, is_learned in self.corrections:
            text, correct = text + self.text[at:start], correct + self.text[at:start]
            written, at = self.text[start:end], end
            if fix is None or not is_learned:
                unsure.append((len(text), len(text) + len(written)))
                fix = written
            text += fix if rng and rng.random() < share_made else written
            correct += fix
        example = parse(text + self.text[at:], self.source)
        return replace(example, correct=correct + self.text[at:], unsure=tuple(unsure))

    @property
    def mended(self) -> str:
        """With every known correction made, learned or not."""
        text = self.text
        for start, end, fix, _, _ in reversed(self.corrections):
            text = text if fix is None else text[:start] + fix + text[end:]
        return text

    def as_mended(self) -> Example:
        return as_correct(parse(self.mended, self.source))


def _is_past(word: str) -> bool:
    return word in ("was", "were") or inflect(word, "VBD") == word != inflect(word, "VB")


def changes_the_tense(old: str, new: str) -> bool:
    old, new = old.strip().lower(), new.strip().lower()
    if {old, new} in _PRESENT_AND_PAST or {old, new} == {"will", ""}:
        return True
    return same_lemma(old, new) and any(
        _is_past(past) and present == inflect(past, "VBZ") for past, present in ((old, new), (new, old))
    )


def shows_its_time(text: str, start: int, end: int) -> bool:
    """Whether the rest of a sentence says which tense a verb in it needs."""
    others = UNIT.findall(f"{text[:start]} {text[end:]}".lower())
    return any(word in _TIME_WORDS or _YEAR.fullmatch(word) or _is_past(word) for word in others)
