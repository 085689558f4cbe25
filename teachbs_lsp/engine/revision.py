"""A text after rounds of edits, with the way back to the original."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rapidfuzz.distance import Postfix, Prefix

from teachbs_lsp.core.edit import Edit


def applied(text: str, edits: Iterable[Edit]) -> str:
    """The edits are in order, and apart."""
    parts, at = [], 0
    for edit in edits:
        parts += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join(parts) + text[at:]


def common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items the two share at their start, and how many of the rest at their end."""
    first = Prefix.similarity(old, new)
    return first, Postfix.similarity(old[first:], new[first:])


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.end - edit.start)


class Revision:
    """`edits` make `text` of `original` in one step."""

    def __init__(self, original: str, edits: Sequence[Edit] = ()) -> None:
        self.original, self.edits, self.text = original, edits, applied(original, edits)
        self._shifts = [0, *accumulate(map(_growth, edits))]
        self._starts = [edit.start + shift for edit, shift in zip(edits, self._shifts, strict=False)]

    def original_offset(self, offset: int) -> int:
        """An offset in new text has the start of what that replaced."""
        passed = bisect_right(self._starts, offset)
        if passed and offset < self._starts[passed - 1] + len(self.edits[passed - 1].text):
            return self.edits[passed - 1].start
        return offset - self._shifts[passed]

    def new_offset(self, offset: int) -> int:
        """Where an offset of the original has moved to."""
        return offset + self._shifts[bisect_right(self.edits, offset, key=lambda edit: edit.end)]

    def after(self, edits: Sequence[Edit]) -> "Revision":
        """These edits are of `text`. One that touches an earlier edit is joined to it."""
        old = ((at, at + len(edit.text), _growth(edit), 0) for at, edit in zip(self._starts, self.edits, strict=True))
        text, joined = applied(self.text, edits), list[Edit]()
        back = forth = first = 0  # What the old edits and the new ones have added so far.
        reach = -1
        for start, end, old_growth, growth in sorted([*old, *((*edit[:2], 0, _growth(edit)) for edit in edits)]):
            if start > reach:
                first, origin = start + forth, start - back
            else:
                origin = joined.pop().start
            reach, back, forth = max(reach, end), back + old_growth, forth + growth
            joined.append(Edit(origin, reach - back, text[first : reach + forth]))
        return Revision(self.original, [edit for edit in joined if edit.text != self.original[edit.start : edit.end]])
