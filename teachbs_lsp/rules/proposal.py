"""What a check returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from teachbs_lsp.core.edit import Edit


@dataclass(frozen=True)
class Proposal:
    """A span of a sentence's prose: a mark, or up to eight words. One about a gap covers the word beside it."""

    rule: str
    start: int
    end: int
    message: str  # What is wrong in this sentence.
    fixes: tuple[str, ...] = ()  # Texts to put in place of the span, exactly as they are; the best first.
    # The judge's weights for it, by their name in data/judge/. One with none is always shown.
    judge: str = ""
    features: Mapping[str, float] = field(default_factory=dict, compare=False)
    # Whether the words are taken for a term, and the finding dropped, in a document that uses them several times.
    may_be_term: bool = False
    needs_reading: bool = False  # Whether its first fix is in doubt, however sure the fault is.
    has_no_correct_reading: bool = False  # As with "could of been": its fix is sure unless real text shows harm.

    def edits(self) -> list[Edit]:
        return [Edit(self.start, self.end, fix) for fix in self.fixes]
