"""Blocks as a scanner leaves them: pieces of source, not yet cleaned or split into sentences."""

from enum import Enum, IntFlag, auto
from typing import NamedTuple

# Marks something taken out, such as a citation, whose space before a full stop must go too.
OMITTED = "\x00"
LINE_BREAK = "\v"  # One that the reader sees, unlike the end of a line of source.


class Kind(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"  # A list item, table cell, caption or comment: it need not be a whole sentence.

    __hash__ = object.__hash__  # Enum's own is written in Python, and every block is hashed.


class Origin(IntFlag):
    """Why a span is not plainly the writer's own prose. A fix in any such span is never sure."""

    QUOTED = auto()  # Someone else's words. They keep their findings, and have no say in the document's dialect.
    VERSE = auto()  # Like a quotation, and a line may start with a capital.
    DOUBTFUL = auto()  # It may be code or data, or something else may depend on its words. It keeps its findings.
    FOREIGN = auto()  # Marked as another language. The sentence is read with it, but it gets no finding.
    REPLY = auto()  # An earlier mail that this one repeats. It is not checked.
    MENTIONED = auto()  # The sentence is about these words, or marks them “[sic]”. They get no finding.


Marked = tuple[int, int, Origin]  # A start, an end, and what lies between them.


class Piece(NamedTuple):
    """Prose and the source that it came from, counted from the start of its block."""

    text: str
    start: int
    end: int
    verbatim: bool  # False where `text` takes the place of markup.


class RawBlock(NamedTuple):
    """A block's content, which is the same wherever in the document the block stands."""

    kind: Kind
    pieces: tuple[Piece, ...]
    ignored: tuple[tuple[int, int], ...]
    resumes: bool = False  # Its first sentence began before it, ahead of a list or a display.
    leads_on: bool = False  # Its last sentence ends after it, in a list or a display.
    marked: tuple[Marked, ...] = ()
