"""Names the rule that a correction follows, and says what is wrong."""

from dataclasses import dataclass

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.rules.evidence import Evidence


@dataclass(frozen=True)
class Change:
    """A correction as units: those from `first` up to `stop` give way to `new`. For an insertion the two are equal."""

    first: int
    stop: int
    old: tuple[str, ...]  # As they are written.
    new: tuple[str, ...]
    actions: tuple[str, ...]  # The tagger's, of `tagging.ACTIONS` and "insert", in the order in which they were made.


def name(evidence: Evidence, change: Change) -> tuple[str, str]:
    """The rule's id, and the message."""
    old, new = quoted(" ".join(change.old)), quoted(" ".join(change.new))
    if not any(unit[0].isalnum() for unit in change.old + change.new):
        return (
            ("stray-mark", f"{old} is not needed here.") if change.old else ("missing-mark", f"{new} is missing here.")
        )
    if not change.old:
        return "missing-word", f"A word seems to be missing here, such as {new}."
    if not change.new:
        return "extra-word", f"{old} is not needed here."
    if change.actions in (("capital",), ("lower",), ("upper",)):
        return "letter-case", f"{old} is written {new} here."
    return "word-form", f"{old} does not fit here."
