"""Reads a document a stretch at a time, so that an edit costs one stretch and memory follows the prose.

A stretch ends where its format allows and the text there says so, which keeps the cuts in place when text moves.
How it reads depends only on its `Key`, so a known stretch gives what a fresh reading would.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.blocks import Kind, RawBlock
from teachbs_lsp.prose.builder import Builder, Carried
from teachbs_lsp.prose.formats import NOTEBOOK, cuts_of, labels_of, notebook, scan
from teachbs_lsp.prose.ignoring import as_code, ignored_spans
from teachbs_lsp.prose.spans import Span, within

SHORTEST = 1000
_LONGEST = 8000  # Beyond this, any cut will do.
_ONE_CUT_IN = 3


class Key(NamedTuple):
    text: str
    carried: Carried
    labels: frozenset[str]
    ignored: tuple[Span, ...]  # What `ignore_patterns` match; a match may begin or end in another stretch.


@dataclass(frozen=True, eq=False, slots=True)
class Stretch:
    blocks: list[tuple[int, RawBlock]]
    carried: Carried
    awaited: frozenset[str]
    ends_in_item: bool  # Whether its last line of text is a row or a list item, so that another may follow.


def _read(key: Key, syntax: Syntax, shared: Callable[[RawBlock], RawBlock]) -> Stretch:
    out = Builder(key.text, key.carried, key.labels)
    scan(out, syntax)
    blocks = [(offset, shared(as_code(offset, raw, key.ignored))) for offset, raw in out.finish()]
    last_line = key.text.rstrip().rfind("\n")
    ends_in_item = any(
        raw.kind is Kind.ITEM and not raw.leads_on and offset + raw.pieces[-1].end > last_line + 1
        for offset, raw in blocks[-1:]
    )
    return Stretch(blocks, out.carried, frozenset(out.awaited), ends_in_item)


class Reader:
    """One reading of a document. `read` has every stretch that it tried, for the next reading to know."""

    def __init__(self, syntax: Syntax, known: Mapping[Key, Stretch]) -> None:
        self._syntax, self._known = syntax, known
        self._raw: dict[RawBlock, RawBlock] = {}
        self._last_seen: dict[str, int] = {}
        self.read: dict[Key, Stretch] = {}

    def stretches(self, source: str) -> Iterator[tuple[int, Stretch]]:
        """Each with its offset."""
        if self._syntax.format == NOTEBOOK:
            return self._cells(source)
        return self._stretches(source, int(source.startswith("\ufeff")), Carried())

    def _cells(self, source: str) -> Iterator[tuple[int, Stretch]]:
        carried, self._syntax = Carried(), replace(self._syntax, format="markdown")
        for cell in notebook.markdown_cells(source):
            self._last_seen = {}
            for start, stretch in self._stretches(cell.text, 0, carried._replace(is_first=True, state=None)):
                blocks, carried = [cell.in_file(start + at, raw) for at, raw in stretch.blocks], stretch.carried
                yield 0, Stretch(blocks, carried, frozenset(), False)

    def _stretches(self, source: str, start: int, carried: Carried) -> Iterator[tuple[int, Stretch]]:
        labels, cuts = labels_of(source, self._syntax), cuts_of(self._syntax)
        ignored = ignored_spans(source, self._syntax.ignore_patterns)
        while start < len(source):
            least = start + SHORTEST
            while True:
                cut = _next_cut(cuts, source, least) if cuts else None
                end = cut.end() if cut else len(source)
                stretch = self._stretch(Key(source[start:end], carried, labels, within(ignored, start, end)))
                if cut is None or not (
                    (cut.lastgroup == "row" and not stretch.ends_in_item)
                    or any(self._comes_later(closer, source, end) for closer in stretch.awaited)
                ):
                    break
                least = end + (end - start) // 2  # Growing by a share keeps the cost of all tries linear.
            yield start, stretch
            start, carried = end, stretch.carried

    def _stretch(self, key: Key) -> Stretch:
        stretch = self.read.get(key) or self._known.get(key)
        self.read[key] = stretch = stretch or _read(key, self._syntax, lambda raw: self._raw.setdefault(raw, raw))
        return stretch

    def _comes_later(self, closer: str, source: str, start: int) -> bool:
        if self._last_seen.get(closer, 0) in range(start):
            found = re.compile(re.escape(closer), re.IGNORECASE).search(source, start)
            self._last_seen[closer] = found.start() if found else -1
        return self._last_seen[closer] >= 0


def _next_cut(cuts: re.Pattern[str], source: str, least: int) -> re.Match[str] | None:
    for cut in cuts.finditer(source, least):
        around = source[max(cut.end() - 30, 0) : cut.end() + 30].encode(errors="replace")
        if zlib.crc32(around) % _ONE_CUT_IN == 0 or cut.end() > least + _LONGEST:
            return cut
    return None
