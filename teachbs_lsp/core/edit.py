"""A replacement of one span of text."""

from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]
