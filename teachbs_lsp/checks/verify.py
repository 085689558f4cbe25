"""Checks a suggestion by rescoring the sentence with it."""

from collections.abc import Iterable
from typing import NamedTuple

from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.core.edit import Edit

MOST_SUGGESTIONS = 3
_MOST_DOUBT_LEFT = 0.35
_MOST_BEHIND_BEST = 0.25


class Verdict(NamedTuple):
    left: float  # The adapter's highest doubt about the new words, or about the word after a deletion.
    gain: float  # The fall in its doubt over the whole sentence.


def _doubts(reading: Reading) -> list[float]:
    opinion = reading.opinion
    doubts = [
        max(each) for each in zip(opinion.slip, opinion.choice, opinion.fused_join, opinion.comma_join, strict=True)
    ]
    return doubts


def rescore(reading: Reading, edit: Edit) -> Verdict:
    corrected = reading.edited(edit)
    if not corrected.words:
        return Verdict(1, 0)
    after, stop = _doubts(corrected), edit.start + max(len(edit.text), 1)
    new = [
        doubt for word, doubt in zip(corrected.words, after, strict=True) if edit.start < word.end and word.start < stop
    ]
    became_fragment = max(0, reading.opinion.fragment()["whole"] - corrected.opinion.fragment()["whole"])
    return Verdict(max(new, default=0), sum(_doubts(reading)) - sum(after) - became_fragment / 2)


def verified(reading: Reading, edits: Iterable[Edit], least_gain: float = 0.0) -> tuple[Edit, ...]:
    """Those of `edits` that mend the sentence about as well as the best of them, in the order given."""
    verdicts = {edit: rescore(reading, edit) for edit in dict.fromkeys(edits)}
    gains = {edit: v.gain for edit, v in verdicts.items() if v.left < _MOST_DOUBT_LEFT and v.gain > least_gain}
    best = max(gains.values(), default=0)
    return tuple(edit for edit, gain in gains.items() if gain > best - _MOST_BEHIND_BEST)[:MOST_SUGGESTIONS]
