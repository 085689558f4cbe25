"""What the tagger says of a sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Chances = Mapping[str, float]  # The likeliest first. Those too small to matter are left out.


@dataclass(frozen=True, slots=True)
class Opinion:
    """Units are the sentence's words and marks. `insertions` has a gap before each unit, and one after the last."""

    tags: Sequence[str]
    suspicion: Sequence[float]  # The lower layers' probability that a unit, or a gap beside it, needs an edit.
    actions: Sequence[Chances]  # Without "keep".
    words: Sequence[Chances]  # The listed words that would take a unit's place, if one does.
    insertions: Sequence[Chances]  # Without NOTHING.
    fragment: Chances  # Without "whole".
    is_full: bool = True  # False where the lower layers found nothing to suspect, so the others did not run.

    def doubt(self, unit: int) -> float:
        """The probability that a unit, or the gap before it, needs an edit."""
        if not self.is_full:
            return self.suspicion[unit]
        return min(sum(self.actions[unit].values()) + sum(self.insertions[unit].values()), 1)

    def part(self, start: int, stop: int) -> "Opinion":
        units, gaps = slice(start, stop), slice(start, stop + 1)
        lists = (self.tags[units], self.suspicion[units], self.actions[units], self.words[units], self.insertions[gaps])
        return Opinion(*lists, {}, self.is_full)

    def followed_by(self, other: "Opinion") -> "Opinion":
        return Opinion(
            [*self.tags, *other.tags],
            [*self.suspicion, *other.suspicion],
            [*self.actions, *other.actions],
            [*self.words, *other.words],
            [*self.insertions[:-1], *other.insertions],
            {},
            self.is_full or other.is_full,
        )
