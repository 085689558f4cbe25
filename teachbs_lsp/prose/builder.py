"""What a format's scanner writes to: it says which spans are prose, and where blocks end."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from teachbs_lsp.english.word_classes import BE, CONJUNCTIONS, PREPOSITIONS
from teachbs_lsp.prose.words import STAND_IN

# Marks something taken out, such as a citation, whose space before a full stop must go too.
OMITTED = "\x00"

_DIRECTIVE = re.compile(r"\W{0,12}teachbs:\s*(off|on|ignore-next)\W*", re.IGNORECASE)
_BEFORE_A_NOUN = PREPOSITIONS | CONJUNCTIONS | BE | {"see", "as", "like", "unlike", "than", "following", "that"}


class Kind(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"  # A list item, table cell, caption or comment: it need not be a whole sentence.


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


@dataclass(slots=True)
class _Open:
    kind: Kind
    offset: int = 0
    pieces: list[Piece] = field(default_factory=list)
    ignored: list[tuple[int, int]] = field(default_factory=list)


class Builder:
    """`source` has only LF line ends. A scanner may blank parts of it, but must keep its length."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._blocks: list[tuple[int, RawBlock]] = []
        self._open = [_Open(Kind.PARAGRAPH)]
        self._off = False
        self._ignore_next = False
        self._ignore_until = 0
        self._found: dict[str, tuple[int, int]] = {}

    def text(self, start: int, end: int) -> None:
        if start < end:
            self._add(self.source[start:end], start, end, True)

    def put(self, text: str, start: int, end: int) -> None:
        """Read the markup from `start` to `end` as `text`."""
        if text and start < end:
            self._add(text, start, end, False)

    def stand_in(self, start: int, end: int) -> None:
        self.put(STAND_IN, start, end)

    def omit(self, start: int, end: int) -> None:
        self.put(OMITTED, start, end)

    def _last_word(self) -> str:
        """With its punctuation; "" at the start of a block."""
        return "".join("".join(piece.text[-30:] for piece in self._open[-1].pieces[-3:]).split()[-1:])

    def citation(self, start: int, end: int) -> None:
        """A citation is a noun in "as shown in [3]", and no part of the sentence in "it works [3]"."""
        before = self._last_word()
        is_noun = not before or before.lstrip("(").lower() in _BEFORE_A_NOUN
        opens = bool(before) and before[-1] in ".!?" and re.match(r"\s+[a-z]", self.source[end : end + 4])
        self.put(STAND_IN if is_noun or opens else OMITTED, start, end)

    def comment(self, start: int, end: int) -> bool:
        """Obey a comment, given with or without its delimiters, if it is one of ours."""
        directive = _DIRECTIVE.fullmatch(self.source[start:end].strip()) if end - start < 200 else None
        if directive is None:
            return False
        if (word := directive[1].lower()) == "ignore-next":
            self._ignore_next = True
        else:
            if word == "off" and (before := self._last_word()):
                self.put(" " if before[-1] in ".!?" else f" {STAND_IN} ", start, end)
            self._off = word == "off"
        return True

    def _add(self, text: str, start: int, end: int, verbatim: bool) -> None:
        block = self._open[-1]
        if self._off or (not block.pieces and (text.isspace() or text == OMITTED)):
            return
        if not block.pieces:
            block.offset = start
        if self._ignore_next and text.strip():
            start_of_words = min(start + len(text) - len(text.lstrip()), end)
            self._ignore_next, self._ignore_until = False, self.line_end(start_of_words)
        if start < self._ignore_until:
            block.ignored.append((start - block.offset, min(end, self._ignore_until) - block.offset))
        block.pieces.append(Piece(text, start - block.offset, end - block.offset, verbatim))

    def block(self, kind: Kind = Kind.PARAGRAPH) -> None:
        """End the current block and begin one of `kind`."""
        done = self._open[-1]
        if done.pieces:
            self._blocks.append((done.offset, RawBlock(done.kind, tuple(done.pieces), tuple(done.ignored))))
        self._open[-1] = _Open(kind)

    def begin_aside(self, kind: Kind = Kind.ITEM) -> None:
        """Begin a block, such as a footnote, that interrupts the current one without ending it."""
        self._open.append(_Open(kind))

    def end_aside(self) -> None:
        self.block()
        self._open.pop()

    def find(self, needle: str, start: int) -> int:
        """Like `source.find`, but a thousand openers without a closer search only once between them."""
        asked, found = self._found.get(needle, (len(self.source) + 1, -1))
        if not (asked <= start and (found < 0 or start <= found)):
            found = self.source.find(needle, start)
            self._found[needle] = (start, found)
        return found

    def line_end(self, start: int) -> int:
        found = self.find("\n", start)
        return len(self.source) if found < 0 else found

    def paragraph_end(self, start: int) -> int:
        """The next blank line: as far as half-typed markup may reach."""
        asked, found = self._found.get("", (0, -1))
        if not asked <= start <= found:
            blank = BLANK_LINE.search(self.source, start)
            found = blank.start() if blank else len(self.source)
            self._found[""] = (start, found)
        return found

    def past(self, closer: str, start: int, opener: str = "") -> int:
        """The offset after `closer`; or the paragraph's end if there is none, or `opener` comes again first."""
        found = self.find(closer, start)
        if found < 0 or (opener and 0 <= self.find(opener, start) < found):
            return self.paragraph_end(start)
        return found + len(closer)

    def finish(self) -> list[tuple[int, RawBlock]]:
        """The blocks with their offsets, in order."""
        while self._open:
            self.end_aside()
        return sorted(self._blocks, key=lambda placed: placed[0])


BLANK_LINE = re.compile(r"\n[ \t]*+\n")


def blank(text: str, filler: str = " ") -> str:
    """`text` with every character but its line ends replaced."""
    return "\n".join(filler * len(line) for line in text.split("\n"))
