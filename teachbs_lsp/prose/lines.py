"""Offsets to lines and columns, and back."""

import re
from bisect import bisect_right

_LF = re.compile("\n")
_ANY_LINE_END = re.compile(r"\r\n?|\n")


def _width(text: str, encoding: str) -> int:
    if encoding == "utf-32" or text.isascii():
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Lines:
    """Lines and columns count from 0; a column counts code units of `encoding`.

    In a file a lone CR ends a line. Editors count one only in a text that has no LF.
    """

    def __init__(self, text: str, encoding: str = "utf-32", lone_cr: bool = False) -> None:
        self.text, self._encoding = text, encoding
        line_end = _ANY_LINE_END if lone_cr or "\n" not in text else _LF
        self._starts = [0, *(match.end() for match in line_end.finditer(text))]
        self._last = (0, 0)  # An offset and its column, so that many positions on one long line stay linear.

    def replaced(self, start: int, end: int, inserted: str) -> "Lines":
        """An editor's text after an edit, without searching all of it for line ends again."""
        text = self.text[:start] + inserted + self.text[end:]
        if "\n" not in self.text or "\n" not in text:
            return Lines(text, self._encoding)
        lines, shift = Lines("", self._encoding), len(inserted) - (end - start)
        before, after = (
            self._starts[: bisect_right(self._starts, start)],
            self._starts[bisect_right(self._starts, end) :],
        )
        added = (start + match.end() for match in _LF.finditer(inserted))
        lines.text, lines._starts = text, [*before, *added, *[at + shift for at in after]]
        return lines

    def span(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        if line + 1 >= len(self._starts):
            return (self._starts[line] if line < len(self._starts) else len(self.text)), len(self.text)
        start, end = self._starts[line], self._starts[line + 1] - 1
        return start, end - (end > start and self.text[end - 1 : end + 1] == "\r\n")

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        known, column = self._last  # One read, so that two threads may ask at once.
        if not self._starts[line] <= known <= offset:
            known, column = self._starts[line], 0
        self._last = (offset, column := column + _width(self.text[known:offset], self._encoding))
        return line, column

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, means that end."""
        start, end = self.span(line)
        head = self.text[start : min(end, start + column)]
        if _width(head, self._encoding) <= column:
            return start + len(head)
        fits = bisect_right(range(len(head) + 1), column, key=lambda size: _width(head[:size], self._encoding))
        return start + fits - 1
