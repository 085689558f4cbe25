"""A document's prose: blocks of sentences."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.limits import MAX_CHARACTERS
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, RawBlock
from teachbs_lsp.prose.formats import scan
from teachbs_lsp.prose.sentences import Sentence, split_block

_ODD_SPACE = re.compile("[\0\xa0\u2000-\u200a\u202f\u205f\u3000]")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(eq=False)
class Block:
    """A paragraph, heading, list item or cell. An edit elsewhere leaves this very object in place."""

    raw: RawBlock
    syntax: Syntax

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return split_block(self.raw, self.syntax)

    @property
    def is_split(self) -> bool:
        return "sentences" in vars(self)

    @property
    def length(self) -> int:
        """How many characters of source it spans."""
        return self.raw.pieces[-1].end


@dataclass(frozen=True)
class Prose:
    blocks: list[tuple[int, Block]]  # Each with its offset in the source, in order.
    by_content: Mapping[RawBlock, Block]

    def sentences(self) -> Iterator[tuple[int, Sentence]]:
        """Each sentence with the offset of its block."""
        return ((offset, sentence) for offset, block in self.blocks for sentence in block.sentences)

    def sentences_once(self) -> Iterator[Sentence]:
        """For a single pass over much text: the sentences are not kept."""
        return (sentence for _, block in self.blocks for sentence in split_block(block.raw, block.syntax))


def read_prose(source: str, syntax: Syntax, previous: Prose | None = None) -> Prose:
    """Find the prose in `source`, reusing the blocks that `previous` has too."""
    if len(source) > MAX_CHARACTERS:
        raise InputError(f"too long to check: {len(source):,} characters, and the limit is {MAX_CHARACTERS:,}")
    # Every replacement keeps the length, so offsets into the copy are offsets into the source.
    bom = int(source.startswith("\ufeff"))
    copy = _SURROGATE.sub("\ufffd", _ODD_SPACE.sub(" ", source[bom:])).replace("\r\n", " \n").replace("\r", "\n")
    builder = Builder(copy)
    scan(builder, syntax)
    known = previous.by_content if previous and previous.blocks and previous.blocks[0][1].syntax == syntax else {}
    blocks, by_content = [], dict[RawBlock, Block]()
    for offset, raw in builder.finish():
        blocks.append((offset + bom, by_content.setdefault(raw, known.get(raw) or Block(raw, syntax))))
    return Prose(blocks, by_content)
