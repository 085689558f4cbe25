"""Finds blocks, sentences and words by their place in the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from teachbs_lsp.prose.document import Block, Prose
from teachbs_lsp.prose.sentences import Sentence

Placed = tuple[int, Block]
_FARTHEST_OUTER_BLOCK = 50  # Blocks to look back for the paragraph that a footnote interrupts.
_OFFSET = itemgetter(0)


def blocks_in(prose: Prose, start: int, end: int) -> list[Placed]:
    passages, found = prose.passages, list[Placed]()
    if before := bisect_left(passages, start, key=_OFFSET):  # Those of a notebook all have one offset.
        before = bisect_left(passages, passages[before - 1][0], key=_OFFSET)
    for offset, passage in passages[before : bisect_right(passages, end, key=_OFFSET)]:
        first = max(bisect_right(passage.blocks, start - offset, key=_OFFSET) - _FARTHEST_OUTER_BLOCK, 0)
        near = passage.blocks[first : bisect_right(passage.blocks, end - offset, key=_OFFSET)]
        found += [(offset + at, block) for at, block in near if offset + at + block.length >= start]
    return found


def sentences_in(prose: Prose, start: int, end: int) -> Iterator[tuple[int, Sentence]]:
    for offset, block in blocks_in(prose, start, end):
        for sentence in block.sentences:
            first, last = sentence.source_span()
            if offset + first <= end and start <= offset + last:
                yield offset, sentence


def word_at(prose: Prose, position: int) -> tuple[int, Sentence, int] | None:
    """The block's offset, the sentence and the index of the word at a position or just before it."""
    found = None
    for offset, sentence in sentences_in(prose, position, position):
        for index, word in enumerate(sentence.words):
            start, end = sentence.source_span(word.start, word.end)
            if offset + start <= position <= offset + end:
                found = (offset, sentence, index)
    return found
