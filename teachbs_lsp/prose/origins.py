"""Gathers all that is known of where a block's words come from: its scanner's marks, and what its text shows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from teachbs_lsp.prose.blocks import LINE_BREAK, Kind, Marked, Origin, RawBlock
from teachbs_lsp.prose.cleaning import Mapped
from teachbs_lsp.prose.doubt import doubtful
from teachbs_lsp.prose.mentions import mentioned
from teachbs_lsp.prose.quotations import is_verse, quotations
from teachbs_lsp.prose.spans import Span

_LINE_END = re.compile(f"[\n{LINE_BREAK}]")
_COLUMNS = re.compile(r"\w(?: *+\t[ \t]*+| {3,}+)\w")


def _lines(block: RawBlock, prose: Mapped) -> list[Span]:
    """The lines of the source, as spans of the clean text."""
    edges = [0]
    for piece in block.pieces:
        for end in _LINE_END.finditer(piece.text):
            edges.append(bisect_right(prose.ends, piece.start + end.start() * piece.verbatim))
    parts = ((start, prose.text[start:end]) for start, end in pairwise([*edges, len(prose.text)]))
    return [(at + len(part) - len(part.lstrip()), at + len(part.rstrip())) for at, part in parts if part.strip()]


def _in_block(block: RawBlock, prose: Mapped) -> Iterator[Marked]:
    text, lines = prose.text, _lines(block, prose)
    for start, end, origin in block.marked:
        yield bisect_right(prose.ends, start), bisect_left(prose.starts, end), origin
    hard_breaks = sum(piece.text == LINE_BREAK for piece in block.pieces)
    if (hard_breaks or block.kind is Kind.PARAGRAPH) and is_verse([text[a:b] for a, b in lines], hard_breaks):
        yield 0, len(text), Origin.VERSE
    has_columns = any(("\t" in p.text or "   " in p.text) and _COLUMNS.search(p.text) for p in block.pieces)
    yield from ((start, end, Origin.DOUBTFUL) for start, end in doubtful(text, lines, has_columns))
    yield from ((start, end, Origin.QUOTED) for start, end in quotations(text).spans)


def origins(block: RawBlock, prose: Mapped, sentences: Sequence[Span]) -> list[tuple[Marked, ...]]:
    """For each sentence of a block's clean prose, the marked spans of its text."""
    shares: list[list[Marked]] = [[] for _ in sentences]
    for first, last, origin in _in_block(block, prose) if prose.text.strip() else ():
        at = bisect_right(sentences, first, key=lambda span: span[1])
        while at < len(sentences) and sentences[at][0] < last:
            start, end = sentences[at]
            shares[at].append((max(first, start) - start, min(last, end) - start, origin))
            at += 1
    for (start, end), share in zip(sentences, shares, strict=True):
        quoted = [(first, last) for first, last, origin in share if origin is Origin.QUOTED]
        share += [(first, last, Origin.MENTIONED) for first, last in mentioned(prose[start:end], quoted)]
    return [tuple(share) for share in shares]
