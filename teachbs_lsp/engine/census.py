"""Which blocks a document has, how often and where, at a cost that follows its edits."""

from collections import Counter
from collections.abc import Iterator, Set

from teachbs_lsp.engine.positions import Placed
from teachbs_lsp.prose.document import Block, Passage, Prose


class Census:
    """It steps over whole passages, and looks inside only those that are new, gone or asked for."""

    def __init__(self) -> None:
        self.copies = Counter[Block]()
        self._passages: list[tuple[int, Passage]] = []
        self._members: dict[Passage, frozenset[Block]] = {}

    def follow(self, prose: Prose) -> dict[Block, int]:
        """How many copies each block has gained since the last call; negative for a loss."""
        old, new = (Counter(passage for _, passage in each) for each in (self._passages, prose.passages))
        gains = Counter[Block]()
        for passage in {passage for passage, _ in old.items() ^ new.items()}:
            for _, block in passage.blocks:
                gains[block] += new[passage] - old[passage]
            if new[passage]:
                self._members[passage] = frozenset(block for _, block in passage.blocks)
            else:
                del self._members[passage]
        self._passages = prose.passages
        self.copies.update(gains)
        for block in gains:
            if not self.copies[block]:
                del self.copies[block]
        return {block: gain for block, gain in gains.items() if gain}

    def by_passage(self, blocks: Set[Block]) -> Iterator[list[Placed]]:
        """Every copy of these blocks, in order."""
        for start, passage in self._passages:
            if not blocks.isdisjoint(self._members[passage]):
                yield [(start + at, block) for at, block in passage.blocks if block in blocks]

    def where(self, blocks: Set[Block]) -> list[Placed]:
        return [placed for each in self.by_passage(blocks) for placed in each]
