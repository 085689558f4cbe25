"""Finds blocks, sentences and words by their place in the source."""

from bisect import bisect_right
from collections.abc import Iterator

from teachbs_lsp.prose.document import Block, Prose
from teachbs_lsp.prose.sentences import Sentence

Placed = tuple[int, Block]
_FARTHEST_OUTER_BLOCK = 50  # Blocks to look back for the paragraph that a footnote interrupts.


def blocks_in(prose: Prose, start: int, end: int) -> list[Placed]:
    blocks = prose.blocks
    first = max(bisect_right(blocks, start, key=lambda placed: placed[0]) - _FARTHEST_OUTER_BLOCK, 0)
    stop = bisect_right(blocks, end, key=lambda placed: placed[0])
    return [(offset, block) for offset, block in blocks[first:stop] if offset + block.length >= start]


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
