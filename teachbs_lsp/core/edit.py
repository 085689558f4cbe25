"""A replacement of one span of text."""

from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def apply(self, sentence: str) -> str:
        """A deleted word takes one of its spaces with it."""
        before, after = sentence[: self.start], sentence[self.end :]
        if not self.text:
            return before + after[1:] if after.startswith(" ") else before.removesuffix(" ") + after
        return before + self.text + after
