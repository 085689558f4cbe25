"""Jupyter notebooks: their Markdown cells, and where each character of those stands in the JSON."""

import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.prose.blocks import Piece, RawBlock

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<key>\s*+:)?|[\[\]{{}}]")
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Cell:
    """Character i of `text` is written from `starts[i]` to `ends[i]` of the file."""

    number: int  # From 1, among cells of every type.
    text: str
    starts: "array[int]"
    ends: "array[int]"

    def index(self, offset: int) -> int:
        return bisect_right(self.ends, offset)

    def line(self, offset: int) -> int:
        """From 1."""
        return len(_LINE_END.findall(self.text, 0, self.index(offset))) + 1

    def _place(self, index: int) -> int:
        return self.starts[index] if index < len(self.text) else self.ends[-1]

    def in_file(self, offset: int, block: RawBlock) -> tuple[int, RawBlock]:
        """A block of the cell's text as a block of the file."""
        base, pieces = self.starts[offset], []
        for text, start, end, verbatim in block.pieces:
            start, end = offset + start, offset + end
            if not verbatim:
                last = self.ends[end - 1] if start < end else self._place(start)
                pieces.append(Piece(text, self._place(start) - base, last - base, False))
                continue
            first = start
            for at in range(start, end):
                is_escape = self.ends[at] - self.starts[at] > 1
                if is_escape or at + 1 == end or self.ends[at + 1] - self.ends[at] > 1:
                    part = text[first - start : at + 1 - start]
                    pieces.append(Piece(part, self.starts[first] - base, self.ends[at] - base, not is_escape))
                    first = at + 1
        ignored = tuple((self._place(offset + a) - base, self._place(offset + b) - base) for a, b in block.ignored)
        marked = tuple(
            (self._place(offset + a) - base, self._place(offset + b) - base, origin) for a, b, origin in block.marked
        )
        return base, block._replace(pieces=tuple(pieces), ignored=ignored, marked=marked)

    def edit_of_file(self, source: str, edit: Edit) -> Edit:
        """What an edit leaves as it is keeps its escapes, and its place in the cell's list of lines."""
        parts = []
        for step in Levenshtein.opcodes(self.text[edit.start : edit.end], edit.text):
            if step.tag == "equal":
                parts.append(source[self._place(edit.start + step.src_start) : self._place(edit.start + step.src_end)])
            else:
                new = edit.text[step.dest_start : step.dest_end]
                parts.append(json.dumps(new, ensure_ascii=source.isascii())[1:-1])
        return Edit(self._place(edit.start), self._place(edit.end), "".join(parts))


def _cell(number: int, strings: list[re.Match[str]]) -> Cell:
    texts, starts, ends = [], array("i"), array("i")
    for string in strings:
        texts.append(json.loads(string[0]))
        done, stop = string.start() + 1, string.end() - 1
        for escape in _ESCAPE.finditer(string.string, done, stop):
            starts.extend(range(done, escape.start() + 1))
            ends.extend((*range(done + 1, escape.start() + 1), escape.end()))
            done = escape.end()
        starts.extend(range(done, stop))
        ends.extend(range(done + 1, stop + 1))
    return Cell(number, "".join(texts), starts, ends)


def _sources(source: str) -> Iterator[list[re.Match[str]]]:
    """The strings of each cell's `source`, in valid JSON."""
    path: list[str] = []  # The key that was last seen in each open object; "[" for a list.
    strings: list[re.Match[str]] = []
    for token in _TOKEN.finditer(source):
        if token["key"]:
            path[-1] = json.loads(token["string"])
        elif token["string"]:
            if path[:3] == ["cells", "[", "source"]:
                strings.append(token)
        elif token[0] in "[{":
            path.append(token[0])
        else:
            path.pop()
            if path == ["cells", "["]:
                yield strings
                strings = []


def _cell_types(source: str) -> list[object]:
    try:
        notebook = json.loads(source.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a notebook that can be read: its JSON is broken ({error})") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        is_old = isinstance(notebook, dict) and "worksheets" in notebook
        cause = "it is of format 3 or older; Jupyter converts it on saving" if is_old else 'it has no list of "cells"'
        raise InputError(f"not a notebook that can be read: {cause}")
    return [cell.get("cell_type") for cell in cells]


@lru_cache(maxsize=1)
def markdown_cells(source: str) -> tuple[Cell, ...]:
    """Those that hold any text, in order."""
    if not source.strip():
        return ()
    typed = enumerate(zip(_cell_types(source), _sources(source), strict=False), 1)
    cells = (_cell(number, strings) for number, (kind, strings) in typed if kind == "markdown")
    return tuple(cell for cell in cells if cell.text)


def cell_at(source: str, offset: int) -> Cell:
    cells = markdown_cells(source)
    return cells[bisect_right(cells, offset, key=lambda cell: cell.starts[0]) - 1]
