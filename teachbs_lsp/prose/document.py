"""A document's prose: blocks of sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.limits import MAX_CHARACTERS
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.blocks import RawBlock
from teachbs_lsp.prose.builder import Builder
from teachbs_lsp.prose.formats import NOTEBOOK, notebook
from teachbs_lsp.prose.ignoring import as_code, ignored_spans
from teachbs_lsp.prose.sentences import Sentence, split_block
from teachbs_lsp.prose.stretches import Key, Reader, Stretch


@dataclass(eq=False, slots=True)
class Block:
    """A paragraph, heading, list item or cell. An edit elsewhere leaves this very object in place."""

    raw: RawBlock
    syntax: Syntax
    _sentences: tuple[Sentence, ...] | None = None

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        if self._sentences is None:
            self._sentences = split_block(self.raw, self.syntax)
        return self._sentences

    @property
    def is_split(self) -> bool:
        return self._sentences is not None

    @property
    def length(self) -> int:
        """How many characters of source it spans."""
        return self.raw.pieces[-1].end


@dataclass(frozen=True, eq=False, slots=True)
class StretchBlocks:
    """The blocks of one stretch of source. An edit elsewhere leaves this very object in place, too."""

    blocks: list[tuple[int, Block]]  # Offsets count from the start of the stretch.


@dataclass(frozen=True)
class _Kept:
    """What a reading leaves for the next one."""

    read: Mapping[Key, Stretch] = field(default_factory=dict)
    stretches: Mapping[Stretch, StretchBlocks] = field(default_factory=dict)  # Of the stretches in use.
    uses: Counter[Block] = field(default_factory=Counter)  # How often each block stands in those.


@dataclass(frozen=True)
class Prose:
    stretches: list[tuple[int, StretchBlocks]]  # Each with its offset in the source, in order.
    by_content: dict[RawBlock, Block]
    syntax: Syntax = field(default_factory=Syntax)
    kept: _Kept = field(default_factory=_Kept, repr=False)

    @cached_property
    def blocks(self) -> list[tuple[int, Block]]:
        """Each with its offset in the source, in order."""
        return [(start + at, block) for start, stretch in self.stretches for at, block in stretch.blocks]

    def sentences(self) -> Iterator[tuple[int, Sentence]]:
        """Each sentence with the offset of its block."""
        return ((offset, sentence) for offset, block in self.blocks for sentence in block.sentences)

    def sentences_once(self) -> Iterator[Sentence]:
        """For a single pass over much text: the sentences are not kept."""
        return (sentence for _, block in self.blocks for sentence in split_block(block.raw, block.syntax))

    def with_cells(self, source: str, findings: Iterable[Finding]) -> list[Finding]:
        """In a notebook, each finding gets the number of its cell and its line there."""
        if self.syntax.format != NOTEBOOK:
            return list(findings)
        placed = ((finding, notebook.cell_at(source, finding.start)) for finding in findings)
        return [replace(finding, cell=cell.number, cell_line=cell.line(finding.start)) for finding, cell in placed]


def _check_size(source: str, syntax: Syntax) -> None:
    """A notebook's pictures and output do not count."""
    size = sum(len(cell.text) for cell in notebook.markdown_cells(source)) if syntax.format == NOTEBOOK else len(source)
    if size > MAX_CHARACTERS:
        raise InputError(f"too long to check: {size:,} characters, and the limit is {MAX_CHARACTERS:,}")


def scanned_prose(source: str, syntax: Syntax, scan: Callable[[Builder], None]) -> Prose:
    """For a source whose text alone does not say what is prose."""
    _check_size(source, syntax)
    scan(out := Builder(source))
    by_content: dict[RawBlock, Block] = {}
    ignored = ignored_spans(source, syntax.ignore_patterns)
    found = ((offset, as_code(offset, raw, ignored)) for offset, raw in out.finish())
    blocks = [(offset, by_content.setdefault(raw, Block(raw, syntax))) for offset, raw in found]
    return Prose([(0, StretchBlocks(blocks))], by_content, syntax)


def read_prose(source: str, syntax: Syntax, previous: Prose | None = None) -> Prose:
    """Find the prose in `source`. Only what differs from `previous` is read again, and its blocks are reused."""
    _check_size(source, syntax)
    if previous is None or previous.syntax != syntax:
        previous = Prose([], {})
    kept, reader = previous.kept, Reader(syntax, previous.kept.read)
    by_content, uses = previous.by_content.copy(), kept.uses.copy()
    stretches, in_use = [], dict[Stretch, StretchBlocks]()

    def block_of(raw: RawBlock) -> Block:
        block = by_content.get(raw) or by_content.setdefault(raw, Block(raw, syntax))
        uses[block] += 1
        return block

    for start, stretch in reader.stretches(source):
        known = in_use.get(stretch) or kept.stretches.get(stretch)
        in_use[stretch] = known or StretchBlocks([(at, block_of(raw)) for at, raw in stretch.blocks])
        stretches.append((start, in_use[stretch]))
    for stretch in kept.stretches.keys() - in_use.keys():
        for _, block in kept.stretches[stretch].blocks:
            uses[block] -= 1
            if not uses[block]:
                del uses[block], by_content[block.raw]
    return Prose(stretches, by_content, syntax, _Kept(reader.read, in_use, uses))
