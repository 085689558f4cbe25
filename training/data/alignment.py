"""Finds the tagger's labels by aligning a sentence with its correction. Real and made-up errors both come here."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from rapidfuzz.distance import Indel

from teachbs_lsp.english.forms import same_lemma
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from teachbs_lsp.models.changes import CHANGES, change
from teachbs_lsp.models.tagging import INSERTIONS, NOTHING, OTHER_WORD, SENTENCE_END, UNIT
from training.data.example import Example

_LONGEST_EDIT = 3  # More units than this in a row are a rewrite, from which no edit can be learned.


@dataclass(frozen=True)
class Labels:
    """None stands for a label that is left out of the loss."""

    actions: list[str | None]
    words: list[str | None]  # The listed word that takes a unit's place.
    insertions: list[str | None]  # Before each unit, and after the last.


def _substitution_cost(old: str, new: str) -> float:
    if old == new or same_lemma(old, new):
        return 0 if old == new else 0.5
    if old[0].isalnum() != new[0].isalnum():
        return 2.1
    if any(old in kind and new in kind for kind in (ARTICLES, PREPOSITIONS, AUXILIARIES)):
        return 0.9
    return 0.6 + 1.1 * Indel.normalized_distance(old, new) + 0.25 * ((old in FUNCTION_WORDS) != (new in FUNCTION_WORDS))


def _steps(old: list[str], new: list[str]) -> tuple[tuple[int, int], ...]:
    """The cheapest way from `old` to `new`, as how many units of each a step takes."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        a, b = old[i : i + 2], new[j : j + 2]
        costs: dict[tuple[int, int], float] = {}
        if a and b:
            costs[1, 1] = _substitution_cost(a[0], b[0])
            if len(a) == 2 and a[0] + a[1] == b[0]:
                costs[2, 1] = 0.3
            if len(b) == 2 and a[0] == b[0] + b[1] and b[1] != "'":
                costs[1, 2] = 0.3
            if len(a) == 2 and a == b[::-1]:
                costs[2, 2] = 0.8
        costs |= {step: 1 for step, left in (((1, 0), a), ((0, 1), b)) if left}
        ways = [
            (cost + best(i + di, j + dj)[0], ((di, dj), *best(i + di, j + dj)[1])) for (di, dj), cost in costs.items()
        ]
        return min(ways, default=(0, ()))

    return best(0, 0)[1]


def differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """The stretches that differ. Two with one unit between them are one, since words may have changed places."""
    found: list[tuple[int, int, int, int]] = []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            if found and i - found[-1][1] == 1:
                i, _, j, _ = found.pop()
            found.append((i, i_end, j, j_end))
    yield from found


def _action(old: str, new: str, listed: Container[str]) -> str | None:
    if old == "," and new in ".;":
        return "splice"
    if any(letter.isdigit() for letter in old + new):
        return None  # Such a correction is about the facts.
    if old.lower() != new.lower() and old.isalpha() and familiarity(old.capitalize()) is Familiarity.UNKNOWN:
        return "spell"
    if old.lower() == new.lower() or old.lower() not in FUNCTION_WORDS:
        for name in CHANGES:
            if change(name, old) == new:
                return name
    return "replace" if new.lower() in listed and old.lower() != new.lower() else "other"


def _insertion(unit: str, is_last: bool) -> str | None:
    if unit in ".;?!":
        return None if is_last else SENTENCE_END
    return unit.lower() if unit.lower() in INSERTIONS else OTHER_WORD if unit[0].isalpha() else None


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Every step of the alignment, as a span of each side."""
    old, new = [unit.lower() for unit in old], [unit.lower() for unit in new]
    i = j = 0
    for start, end, new_start, new_end in (*differences(old, new), (len(old), len(old), len(new), len(new))):
        for di, dj in ((1, 1),) * (start - i) + _steps(old[start:end], new[new_start:new_end]):
            yield i, i + di, j, j + dj
            i, j = i + di, j + dj


def align(example: Example, listed: Container[str]) -> Labels:
    old = [unit.text for unit in example.units]
    labels = Labels([None] * len(old), [None] * len(old), [None] * (len(old) + 1))
    if example.correct is None:
        return labels
    new = UNIT.findall(example.correct)
    labels.actions[:], labels.insertions[:] = ["keep"] * len(old), [NOTHING] * (len(old) + 1)
    runs: list[list[int]] = []
    for i, i_end, j, j_end in _pairs(old, new):
        if old[i:i_end] == new[j:j_end]:
            continue
        shape = (i_end - i, j_end - j)
        if shape == (1, 1):
            opens = not i or not j or new[j - 1] in ".?!" or old[i - 1] in ".?!"
            if opens and old[i].lower() == new[j].lower():
                continue  # A first capital follows from the other edits, or has a rule of its own.
            labels.actions[i] = _action(old[i], new[j], listed)
            if labels.actions[i] in ("replace", "spell") and new[j].lower() in listed:
                labels.words[i] = new[j].lower()
        elif shape != (0, 1):
            labels.actions[i] = {(1, 0): "delete", (2, 1): "join", (1, 2): "split", (2, 2): "swap"}[shape]
        elif labels.insertions[i] == NOTHING:
            labels.insertions[i] = _insertion(new[j], i == len(old))
        if runs and runs[-1][1] == i:
            runs[-1][1], runs[-1][3] = i_end, j_end
        else:
            runs.append([i, i_end, j, j_end])
    for i, i_end, j, j_end in runs:
        if max(i_end - i, j_end - j) > _LONGEST_EDIT:
            _leave_out(labels, i, i_end)
    spans = example.spans()
    for start, end in example.unsure:
        _leave_out(labels, sum(b <= start for _, b in spans), sum(a < end for a, _ in spans))
    if example.source == "essays":  # Many misspellings were not marked.
        for i, unit in enumerate(old):
            if labels.actions[i] == "keep" and unit.isalpha() and familiarity(unit) is Familiarity.UNKNOWN:
                labels.actions[i] = None
    return labels


def _leave_out(labels: Labels, start: int, end: int) -> None:
    labels.actions[start:end] = labels.words[start:end] = [None] * (end - start)
    labels.insertions[start : end + 1] = [None] * (end + 1 - start)
