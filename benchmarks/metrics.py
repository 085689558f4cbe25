"""Caught, mended and right. docs/accuracy.md defines them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from benchmarks.contestants import Prediction


def overlapping(findings: Iterable[Prediction], start: int, end: int) -> list[Prediction]:
    """For an insertion, a finding need only come within one character of the place."""
    reach = 2 * (start == end)
    return [finding for finding in findings if finding.start < end + reach and start - reach < finding.end]


def share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}" if whole else "-"


def _mends(text: str, finding: Prediction, error: Any) -> bool:
    if error["fix"] is None or not finding.suggestions:
        return False
    ours = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    return ours.split() == f"{text[: error['start']]}{error['fix']}{text[error['end'] :]}".split()


class Tally:
    def __init__(self) -> None:
        self.errors, self.caught, self.mended = Counter[str](), Counter[str](), Counter[str]()  # By kind.
        self.findings = self.right = self.without_suggestion = 0

    def add(self, text: str, errors: Sequence[Any], findings: Sequence[Prediction]) -> None:
        catches = [overlapping(findings, error["start"], error["end"]) for error in errors]
        for error, found in zip(errors, catches, strict=True):
            self.errors[error["kind"]] += 1
            self.caught[error["kind"]] += bool(found)
            self.mended[error["kind"]] += any(_mends(text, finding, error) for finding in found)
        self.findings += len(findings)
        self.right += sum(any(finding in found for found in catches) for finding in findings)
        self.without_suggestion += sum(not finding.suggestions for finding in findings)

    def __str__(self) -> str:
        total = self.errors.total()
        parts = ((self.caught.total(), total), (self.mended.total(), total), (self.right, self.findings))
        return ", ".join(share(*part) for part in parts)

    def of_kind(self, kind: str) -> str:
        return f"{share(self.caught[kind], self.errors[kind])}, {share(self.mended[kind], self.errors[kind])}"
