"""A writer's progress over several texts, in the order given. Nothing is kept between runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from teachbs_lsp.cli.reports.kinds import RuleFindings, Text, most_frequent
from teachbs_lsp.cli.terminal import counted
from teachbs_lsp.core.registry import CODES, rules

_MOST_IMPROVED = 5
_MOST_TO_PRACTISE = 3
# To count as improved, a kind must lose a third of its rate, and by more than the one slip that any text may lack.
_SHARE_LEFT = 2 / 3
_FEWER_ERRORS = 1.5


class ErrorCounts(NamedTuple):
    """Of one text or several."""

    name: str
    words: int
    counts: Counter[str]  # By rule, and by code too.

    @property
    def errors(self) -> int:
        return sum(self.counts[code] for code in CODES)

    def rate(self, kind: str | None = None) -> float:
        """Errors per 1,000 words: of a rule, of a code, or of all."""
        return 1000 * (self.counts[kind] if kind else self.errors) / self.words

    def size(self) -> str:
        return f"{counted(self.errors, 'error')} in {counted(self.words, 'word')}"

    def by_code(self) -> dict[str, float]:
        return {code: self.rate(code) for code in CODES if self.counts[code]}


@dataclass(frozen=True)
class Trend:
    texts: list[ErrorCounts]
    earlier: ErrorCounts
    later: ErrorCounts
    to_practise: list[RuleFindings]

    @cached_property
    def _highest(self) -> float:
        return max(text.rate() for text in self.texts)

    def share(self, rate: float) -> float:
        """Of a chart's width, which the text with the highest rate fills."""
        return rate and rate / self._highest

    def _errors_saved(self, kind: str) -> float:
        return (self.earlier.rate(kind) - self.later.rate(kind)) * self.later.words / 1000

    def _improved(self) -> list[str]:
        """Codes and rules, those that gained most first. A code is left out if one rule tells the same."""
        earlier, later = self.earlier, self.later
        kinds = [
            kind
            for kind in earlier.counts
            if later.rate(kind) <= _SHARE_LEFT * earlier.rate(kind) and self._errors_saved(kind) >= _FEWER_ERRORS
        ]
        told = {(rules()[kind].code, earlier.counts[kind], later.counts[kind]) for kind in kinds if kind not in CODES}
        kinds = [kind for kind in kinds if (kind, earlier.counts[kind], later.counts[kind]) not in told]
        return sorted(kinds, key=self._errors_saved, reverse=True)[:_MOST_IMPROVED]

    def _change(self, kind: str | None = None) -> str:
        return f"from {self.earlier.rate(kind):.1f} to {self.later.rate(kind):.1f}"

    def comparison(self) -> str:
        return f"Between {self.earlier.name} and {self.later.name}, errors per 1,000 words went {self._change()}."

    def advice(self) -> dict[str, list[str]]:
        """Lines by their heading, for the terminal and the page alike."""
        improved = [
            f"{f'All {kind} errors' if kind in CODES else rules()[kind].title}: {self._change(kind)}"
            for kind in self._improved()
        ]
        to_practise = [f"{kind.rule.title}: {self._change(kind.rule.id)}. {kind.lesson}" for kind in self.to_practise]
        return {
            "What has improved": improved or ["No kind of error has clearly become rarer yet."],
            "What to practise next": to_practise or [f"Nothing: no errors were found in {self.later.name}."],
        }


def _tally(texts: Sequence[Text], which: str = "") -> ErrorCounts:
    counts = Counter[str]()
    for kind in (kind for text in texts for kind in text.kinds):
        counts.update({kind.rule.id: kind.total, kind.rule.code: kind.total})
    name = texts[0].document.name if len(texts) == 1 else f"the {which} {len(texts)} texts"
    return ErrorCounts(name, sum(text.words for text in texts), counts)


def progress(texts: Sequence[Text]) -> Trend | None:
    """The later half of the texts is set against the earlier. None unless at least two have prose."""
    if len(texts := [text for text in texts if text.words]) < 2:
        return None
    earlier, later = texts[: -(len(texts) // 2)], texts[-(len(texts) // 2) :]
    to_practise = most_frequent(kind for text in later for kind in text.kinds)[:_MOST_TO_PRACTISE]
    return Trend([_tally([text]) for text in texts], _tally(earlier, "first"), _tally(later, "last"), to_practise)
