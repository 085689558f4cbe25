"""Where a document's blocks, sentences and words are in the source, at a cost that follows its edits."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Set
from operator import itemgetter

from teachbs_lsp.prose.document import Block, Prose, StretchBlocks
from teachbs_lsp.prose.sentences import Sentence

Placed = tuple[int, Block]
_FARTHEST_OUTER_BLOCK = 50  # Blocks to look back for the paragraph that a footnote interrupts.
_OFFSET = itemgetter(0)


def blocks_in(prose: Prose, start: int, end: int) -> list[Placed]:
    stretches, found = prose.stretches, list[Placed]()
    if before := bisect_left(stretches, start, key=_OFFSET):  # Those of a notebook all have one offset.
        before = bisect_left(stretches, stretches[before - 1][0], key=_OFFSET)
    for offset, stretch in stretches[before : bisect_right(stretches, end, key=_OFFSET)]:
        first = max(bisect_right(stretch.blocks, start - offset, key=_OFFSET) - _FARTHEST_OUTER_BLOCK, 0)
        near = stretch.blocks[first : bisect_right(stretch.blocks, end - offset, key=_OFFSET)]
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


class BlockIndex:
    """It steps over whole stretches, and looks inside only those that are new, gone or asked for."""

    def __init__(self) -> None:
        self.copies = Counter[Block]()
        self._stretches: list[tuple[int, StretchBlocks]] = []
        self._members: dict[StretchBlocks, frozenset[Block]] = {}

    def follow(self, prose: Prose) -> dict[Block, int]:
        """How many copies each block has gained since the last call; negative for a loss."""
        old, new = (Counter(stretch for _, stretch in each) for each in (self._stretches, prose.stretches))
        gains = Counter[Block]()
        for stretch in {stretch for stretch, _ in old.items() ^ new.items()}:
            for _, block in stretch.blocks:
                gains[block] += new[stretch] - old[stretch]
            if new[stretch]:
                self._members[stretch] = frozenset(block for _, block in stretch.blocks)
            else:
                del self._members[stretch]
        self._stretches = prose.stretches
        self.copies.update(gains)
        for block in gains:
            if not self.copies[block]:
                del self.copies[block]
        return {block: gain for block, gain in gains.items() if gain}

    def by_stretch(self, blocks: Set[Block]) -> Iterator[list[Placed]]:
        """Every copy of these blocks, in order."""
        for start, stretch in self._stretches:
            if not blocks.isdisjoint(self._members[stretch]):
                yield [(start + at, block) for at, block in stretch.blocks if block in blocks]

    def where(self, blocks: Set[Block]) -> list[Placed]:
        return [placed for each in self.by_stretch(blocks) for placed in each]
