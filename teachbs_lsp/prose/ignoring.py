"""The setting `ignore_patterns`: what they match counts as code."""

import re
import time
from bisect import bisect_left
from collections.abc import Iterator, Sequence

import regex

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.prose.blocks import Piece, RawBlock
from teachbs_lsp.prose.spans import Span, merged, within
from teachbs_lsp.prose.words import STAND_IN

# For each pattern. An ordinary one takes about a hundredth of this.
_SECONDS = 1
_SECONDS_PER_CHARACTER = 5e-6


def _matches(pattern: str, text: str) -> Iterator[Span]:
    seconds, started = _SECONDS + len(text) * _SECONDS_PER_CHARACTER, time.thread_time()
    try:
        for found in regex.finditer(pattern, text, regex.MULTILINE, timeout=seconds):
            if time.thread_time() - started > seconds:
                raise TimeoutError
            yield found.span()
    except (TimeoutError, MemoryError):
        raise InputError(f"the pattern '{pattern}' in ignore_patterns is too slow on this text; simplify it") from None


def ignored_spans(source: str, patterns: Sequence[str]) -> list[Span]:
    """In order and apart. The patterns see every line end as LF."""
    if not patterns:
        return []
    dropped = [found.start() - count for count, found in enumerate(re.finditer("\r\n", source))]
    text = source.replace("\r\n", "\n").replace("\r", "\n")
    spans = merged(span for pattern in patterns for span in _matches(pattern, text))
    return [(start + bisect_left(dropped, start), end + bisect_left(dropped, end)) for start, end in spans]


def _split(piece: Piece, spans: Sequence[Span]) -> Iterator[Piece]:
    if not piece.verbatim:
        yield piece._replace(text=STAND_IN) if spans else piece
        return
    done = 0
    for start, end in (*spans, (len(piece.text), len(piece.text))):
        if done < start:
            yield Piece(piece.text[done:start], piece.start + done, piece.start + start, True)
        if start < end:
            yield Piece(STAND_IN, piece.start + start, piece.start + end, False)
        done = end


def as_code(offset: int, block: RawBlock, spans: Sequence[Span]) -> RawBlock:
    """The block at `offset`, with a stand-in for its prose in `spans`. The markup there has had its usual effect."""
    if not spans:
        return block
    parts = (_split(piece, within(spans, offset + piece.start, offset + piece.end)) for piece in block.pieces)
    return block._replace(pieces=tuple(piece for part in parts for piece in part))
