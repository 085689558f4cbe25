"""Inline markup as a table of patterns, and paragraphs gathered line by line."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from teachbs_lsp.prose.builder import Builder, Kind
from teachbs_lsp.prose.flow import is_a_note

_MOST_DEPTH = 4
_TEXT = re.compile(r"\S[^\n]*+")

Action = Callable[["Inline", Builder, regex.Match[str], int], None]


class Inline:
    """Rules are tried in order. To keep the cost linear, each must fail within a bounded distance."""

    def __init__(self, first_characters: str, *rules: tuple[str, Action]) -> None:
        self._trigger = re.compile(first_characters)
        self._rules = rules
        self._actions = {f"r{at}": action for at, (_, action) in enumerate(rules)}

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        """Compiled on first use, since most runs meet only one format."""
        return regex.compile("|".join(f"(?P<r{at}>{pattern})" for at, (pattern, _) in enumerate(self._rules)))

    def scan(self, out: Builder, start: int, end: int, depth: int = 0) -> None:
        at = start
        while depth < _MOST_DEPTH and (found := self._trigger.search(out.source, at, end)):
            at = found.start() + 1
            if match := self._pattern.match(out.source, found.start(), end):
                out.text(start, match.start())
                next(act for name, act in self._actions.items() if match.start(name) >= 0)(self, out, match, depth + 1)
                start = at = match.end()
        out.text(start, end)


def stand_in(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.stand_in(*match.span())


def omit(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.comment(*match.span())
    out.omit(*match.span())


def line_break(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.line_break(*match.span())


def citation(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.citation(*match.span())


def with_notes(action: Action) -> Action:
    """Each capture of the group `note` is prose of its own, if it says more than a page number."""

    def act(inline: Inline, out: Builder, match: regex.Match[str], depth: int) -> None:
        action(inline, out, match, depth)
        for start, end in match.spans("note"):
            if is_a_note(out.source[start:end]):
                out.begin_aside()
                inline.scan(out, start, end, depth)
                out.end_aside()

    return act


def keep(inline: Inline, out: Builder, match: regex.Match[str], depth: int) -> None:
    """Only the group `text` is prose."""
    inline.scan(out, *match.span("text"), depth)


def aside(inline: Inline, out: Builder, match: regex.Match[str], depth: int) -> None:
    """The group `text` is a footnote."""
    out.begin_aside()
    keep(inline, out, match, depth)
    out.end_aside()


def reads_as(text: str) -> Action:
    return lambda _inline, out, match, _depth: out.put(text, *match.span())


def between(mark: str) -> str:
    """A pattern for emphasis with `mark` on each side, at word boundaries."""
    mark = regex.escape(mark)
    return rf"(?<![\w{mark}]){mark}(?P<text>(?!\s)[^{mark}]{{1,600}}+)(?<!\s){mark}(?!\w)"


class Line(NamedTuple):
    start: int  # Of its first character that is not white space.
    end: int
    indent: int
    text: str


def split_lines(source: str) -> list[Line]:
    """A run of blank lines counts as one."""
    lines, done = [], -1
    for found in _TEXT.finditer(source):
        start, text = found.start(), found[0].rstrip()
        margin = source.rfind("\n", 0, start) + 1
        if margin > done + 1:
            lines.append(Line(done + 1, done + 1, 0, ""))
        lines.append(Line(start, start + len(text), len(source[margin:start].expandtabs()), text))
        done = found.end()
    return [*lines, Line(done + 1, done + 1, 0, "")] if done < len(source) else lines


class Paragraphs:
    """Gathers lines, and scans them as one stretch so that inline markup may wrap."""

    def __init__(self, out: Builder, inline: Inline) -> None:
        self._out, self._inline = out, inline
        self._span: tuple[int, int] | None = None

    @property
    def is_open(self) -> bool:
        return self._span is not None

    def add(self, start: int, end: int) -> None:
        self._span = (self._span[0] if self._span else start, end)

    def flush(self) -> None:
        """Scan what was gathered but leave its block open, as before a comment line."""
        if self._span:
            self._inline.scan(self._out, *self._span)
            self._out.put(" ", self._span[1], min(self._span[1] + 1, len(self._out.source)))
        self._span = None

    def begin(self, kind: Kind = Kind.PARAGRAPH) -> None:
        self.flush()
        self._out.block(kind)

    def item(self, start: int, end: int) -> None:
        self.begin(Kind.ITEM)
        self.add(start, end)

    def alone(self, kind: Kind, start: int, end: int) -> None:
        self.begin(kind)
        self.add(start, end)
        self.begin()

    def listing(self, lines: list[Line], is_formula: bool = False) -> None:
        self.begin()
        if written := [line for line in lines if line.text]:
            start, end = written[0].start, written[-1].end
            self._out.formula(start, end, is_displayed=True) if is_formula else self._out.listing(start, end)

    def comment(self, line: Line) -> None:
        self.flush()
        self._out.comment(line.start, line.end)

    def cells(self, line: Line) -> None:
        for start, end in cell_spans(line):
            self.alone(Kind.ITEM, start, end)


def cell_spans(line: Line) -> Iterator[tuple[int, int]]:
    return ((line.start + cell.start(), line.start + cell.end()) for cell in re.finditer(r"(?:\\\||[^|])+", line.text))


def paragraph_stop(lines: list[Line], at: int) -> int:
    """The index of the next blank line."""
    while at < len(lines) and lines[at].text:
        at += 1
    return at


class Closers:
    """Finds the line that closes a delimited block. An unclosed block ends with its paragraph."""

    def __init__(self, out: Builder, lines: list[Line]) -> None:
        self._out, self._lines = out, lines
        self._places = defaultdict(list)
        for at, line in enumerate(lines):
            self._places[line.text.lower()].append(at)

    def _blank_after(self, at: int) -> int:
        blanks = self._places.get("", [])
        return blanks[bisect_right(blanks, at)] if blanks and blanks[-1] > at else len(self._lines)

    def past(self, closer: str, opened_at: int) -> int:
        places = self._places.get(closer, [])
        if not places or places[-1] <= opened_at:
            self._out.awaited.add(closer)
            return self._blank_after(opened_at)
        return places[bisect_right(places, opened_at)] + 1
