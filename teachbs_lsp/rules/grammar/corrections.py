"""Reads a sentence, mends its surest errors, and reads it again, so that one error does not hide the next.

Of two edits that lie close together only the likelier is made in a round. They may be two ways to mend
one error, as in "a car" and "cars", and then the other has gone when the sentence is read again. A reading is
costly, so there is none if all the edits lie apart and each is complete.
"""

from dataclasses import dataclass, replace

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, MODALS
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.grammar.steps import Option, Step, steps

_MOST_ROUNDS = 4
_APART = 3  # In units.
_LEAST_TO_MAKE = 0.35  # A less likely edit is proposed, but the sentence is not read again with it.
_FARTHEST_MOVE = 5  # In words.
_DEMONSTRATIVES = ("this", "that", "these", "those")
_VERB_FORMS = ("base", "s-form", "past", "participle", "ing-form")


@dataclass(frozen=True)
class Correction:
    """One or more steps that mend one error."""

    edits: tuple[Edit, ...]  # Of the sentence as it was written; the best first.
    steps: tuple[Step, ...]  # Each is about the sentence as it was in its round.
    removed: tuple[str, ...]  # The unit that each step changed, in lower case; "" for a gap.
    round: int

    @property
    def edit(self) -> Edit:
        return self.edits[0]


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.end - edit.start)


def _placed(made: list[Correction]) -> list[tuple[int, int, Correction]]:
    """Where each correction's text lies once all are made."""
    found, shift = [], 0
    for correction in sorted(made, key=lambda each: each.edit):
        start = correction.edit.start + shift
        found.append((start, start + len(correction.edit.text), correction))
        shift += _growth(correction.edit)
    return found


def _corrected(text: str, made: list[Correction]) -> str:
    for edit in sorted((correction.edit for correction in made), reverse=True):
        text = edit.apply(text)
    return text


def _belong_together(first: tuple[str, Option], second: tuple[str, Option], between: str) -> bool:
    """Whether two steps with this text between them mend one error. Each comes with the unit that it changed."""
    words = len(between.split())
    for (old, one), (other_old, other) in ((first, second), (second, first)):
        moved = old if one.action == "delete" else one.word if one.action == "insert" else ""
        if one.action == "delete" and other.action == "insert" and old == other.word and words <= _FARTHEST_MOVE:
            return old.isalpha() and old not in ARTICLES
        if moved in ("do", "does", "did") and other.action in (*_VERB_FORMS, "replace") and words < _FARTHEST_MOVE:
            return other.action != "replace" or other_old in AUXILIARIES
        if not words and {old, one.word} == {"a", "an"}:
            return True
        is_helper = moved or (old in AUXILIARIES | MODALS and one.action == "replace")
        if not words and is_helper and moved not in (*ARTICLES, ",") and "," not in (other_old, other.word):
            return ARTICLES.isdisjoint((other_old, other.word))
    return False


def _with_step(made: list[Correction], current: str, step: Step, old: str, number: int) -> list[Correction]:
    """`step` is about `current`, in which `made` have been made. The new correction comes last."""
    new, placed = step.best.edit, _placed(made)

    def joins(start: int, end: int, correction: Correction) -> bool:
        if (start < new.end and new.start < end) or (start, end) == new[:2]:
            return True
        between = current[min(end, new.end) : max(start, new.start)]
        earlier = zip(correction.removed, (each.best for each in correction.steps), strict=True)
        return any(_belong_together(each, (old, step.best), between) for each in earlier)

    joined = [each for each in placed if joins(*each)]
    low, high = min([new.start, *(s for s, _, _ in joined)]), max([new.end, *(e for _, e, _ in joined)])
    inside = [c for start, end, c in placed if (start, end, c) in joined or (low < end and start < high)]
    shift = sum(_growth(c.edit) for _, end, c in placed if end <= low and c not in inside)
    edits = []
    for start, end, text in (option.edit for option in (step.options[:1] if inside else step.options)):
        start_here, end_here = (low, high) if inside else (start, end)
        whole = current[start_here:start] + text + current[end:end_here]
        edits.append(Edit(start_here - shift, end_here - shift - sum(_growth(c.edit) for c in inside), whole))
    correction = Correction(
        tuple(edits),
        (*(each for c in inside for each in c.steps), step),
        (*(each for c in inside for each in c.removed), old),
        min((c.round for c in inside), default=number),
    )
    return [*(c for c in made if c not in inside), correction]


def _are_halves(evidence: Evidence, one: Step, other: Step) -> bool:
    """Whether two likely steps side by side are one edit, as in "would have" to "had". Either alone may look right."""
    is_beside = abs(one.unit - other.unit) == 1 and "insert" not in (one.best.action, other.best.action)
    left, right = sorted((one.best.edit, other.best.edit))
    are_likely = min(one.best.chance, other.best.chance) > 0.5 and left.end <= right.start
    return (
        is_beside
        and are_likely
        and _belong_together((_removed(evidence, one), one.best), (_removed(evidence, other), other.best), "")
    )


def _spread(evidence: Evidence, found: list[Step]) -> list[Step]:
    chosen: list[Step] = []
    for step in found:
        if all(abs(step.unit - other.unit) > _APART or _are_halves(evidence, step, other) for other in chosen):
            chosen.append(step)
    return chosen


def _removed(evidence: Evidence, step: Step) -> str:
    return "" if step.best.action == "insert" else evidence.lower(step.unit)


def _may_need_more(evidence: Evidence, step: Step) -> bool:
    """Whether a step may be only half of an edit: of a move, of a verb with its helper, or of a change of number."""
    if step.best.action == "delete":
        return evidence.is_word(step.unit) and evidence.lower(step.unit) not in ARTICLES
    if step.best.action == "insert":
        is_before_a_vowel = evidence.lower(step.unit).startswith(tuple("aeiouh"))
        return step.best.word in AUXILIARIES | MODALS or (step.best.word == "a" and is_before_a_vowel)
    return step.best.word in _DEMONSTRATIVES


def corrections(evidence: Evidence) -> list[Correction]:
    made: list[Correction] = []
    current, found = evidence, steps(evidence)
    for number in range(_MOST_ROUNDS):
        sure = _spread(current, [step for step in found if step.chance > _LEAST_TO_MAKE])
        if not sure:
            break
        is_last = _spread(current, found) == found and not any(_may_need_more(current, step) for step in sure)
        text, taken = current.text, found if is_last else sure
        for step in sorted(taken, key=lambda each: -each.unit):  # From the right, so that the offsets of the rest hold.
            made = _with_step(made, text, step, _removed(current, step), number)
            text = _corrected(evidence.text, made)
        if not text.strip():
            return []
        if is_last:
            found = []
            break
        current = replace(evidence, text=text)
        found = steps(current)
    done = sorted(made, key=lambda each: each.edit)
    for step in _spread(current, found):
        *kept, unsure = _with_step(made, current.text, step, _removed(current, step), int(bool(made)))
        if len(kept) == len(made):
            done.append(unsure)
    return [c for c in done if c.edit.text != evidence.text[c.edit.start : c.edit.end]]
