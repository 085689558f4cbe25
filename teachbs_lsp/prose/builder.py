"""What a format's scanner writes to: it says which spans are prose, and where blocks end."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple

from teachbs_lsp.prose import flow
from teachbs_lsp.prose.blocks import LINE_BREAK, OMITTED, Kind, Marked, Origin, Piece, RawBlock
from teachbs_lsp.prose.quotations import quotations
from teachbs_lsp.prose.spans import Span, merged, within
from teachbs_lsp.prose.words import STAND_IN

__all__ = ["OMITTED", "Builder", "Carried", "Kind", "Origin", "Piece", "RawBlock", "blank"]

_DIRECTIVE = re.compile(r"\W{0,12}teachbs:\s*(off|on|ignore-next)\W*", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_LINE = re.compile(r"[^\n]+")
_ODD_SPACE = re.compile("[\0\xa0\u2000-\u200a\u202f\u205f\u3000]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_QUOTATION = 4000  # Characters between its first paragraph and its last, where only those have a mark.
_NOTHING = f" \t\n{OMITTED}"


class Carried(NamedTuple):
    """All that the reading of one stretch of a document hands on to the next."""

    is_first: bool = True
    off: bool = False
    ignore_next: bool = False
    state: Any = None  # The scanner's own; it must be hashable.


@dataclass(slots=True)
class _Open:
    kind: Kind
    previous: "_Open | None" = None
    offset: int = 0
    pieces: list[Piece] = field(default_factory=list)
    ignored: tuple[tuple[int, int], ...] = ()
    resumes: bool = False
    leads_on: bool = False
    display_end: int = -1  # Of a display between `previous` and this block.
    held: tuple[Piece, ...] | None = None  # What `previous` gains if this block goes on with it; None if it cannot.

    @property
    def last_word(self) -> str:
        """With its punctuation, and with marks of what was left out; "" at the start of a block."""
        words = "".join([piece.text[-30:] for piece in self.pieces[-5:]]).split()
        while words and not words[-1].strip(OMITTED):
            words.pop()
        return words[-1] if words else ""

    @property
    def is_unfinished(self) -> bool:
        return self.kind is not Kind.HEADING and not flow.is_finished(self.last_word.replace(OMITTED, ""))


class Builder:
    """`source` has only LF line ends and plain spaces, but the length that it was given with.

    A scanner may blank parts of it, and must keep that length too. `written` is never blanked.
    """

    def __init__(self, source: str, carried: Carried = Carried(), labels: frozenset[str] = frozenset()) -> None:  # noqa: B008
        if not source.isascii() or "\0" in source:
            source = _SURROGATE.sub("\ufffd", _ODD_SPACE.sub(" ", source))
        self.source = self.written = source.replace("\r\n", " \n").replace("\r", "\n")
        self.labels = labels  # What the whole document defines, where that changes how a part of it reads.
        self.is_first, self._off, self._ignore_next, self.state = carried
        self.awaited: set[str] = set()  # Closers that never came; "" for any further text at all.
        self._blocks: list[_Open] = []
        self._open = [_Open(Kind.PARAGRAPH)]
        self._ignore_until = self._lead = 0
        self._found: dict[str, tuple[int, int]] = {}
        self._pairs: dict[tuple[str, str], dict[int, int]] = {}
        self._later: list[tuple[int, int, Callable[[], None]]] = []
        self._marked: dict[Origin, list[Span]] = {}

    @property
    def carried(self) -> Carried:
        return Carried(False, self._off, self._ignore_next, self.state)

    def lead_with(self, markup: str) -> None:
        """Put markup without prose in front of the source, before reading starts. It moves no block."""
        self.source, self.written, self._lead = markup + self.source, markup + self.written, len(markup)

    def text(self, start: int, end: int) -> None:
        if start < end:
            self._add(self.source[start:end], start, end, True)

    def put(self, text: str, start: int, end: int) -> None:
        """Read the markup from `start` to `end` as `text`."""
        if text and start < end:
            self._add(text, start, end, False)

    def stand_in(self, start: int, end: int) -> None:
        self.put(STAND_IN, start, end)

    def line_break(self, start: int, end: int) -> None:
        """A break that the reader sees. It reads as a space, and helps to tell verse."""
        self.put(LINE_BREAK, start, end)

    def omit(self, start: int, end: int) -> None:
        self.put(OMITTED, start, end)

    def mark(self, origin: Origin, start: int, end: int) -> None:
        """Say that whatever prose lies from `start` to `end` is quoted, verse, doubtful or foreign.

        It reads nothing itself, so call it before or after the span is scanned. Spans may nest, overlap, and hold
        markup and many blocks. For an environment or an element, take `end` from `past_pair`.
        """
        self._marked.setdefault(origin, []).append((start, end))

    def read_later(self, start: int, read: Callable[[], None]) -> None:
        """For prose in markup that gets blanked. `read` sees the source as written, once the scanner passes `start`.

        So `teachbs: off` holds for it, and it is dropped if its place turns out to lie in code or a comment.
        """
        heappush(self._later, (start, id(read), read))

    def _catch_up(self, start: int, skipped_until: int = 0) -> None:
        later, self._later, source, self.source = self._later, [], self.source, self.written
        while later and later[0][0] < max(start, skipped_until):
            at, _, read = heappop(later)
            if at < start:
                read()
        self._later, self.source = later, source

    def citation(self, start: int, end: int) -> None:
        is_noun = flow.citation_is_a_noun(self._open[-1].last_word, self.source[end : end + 4])
        self.put(STAND_IN if is_noun else OMITTED, start, end)

    def formula(self, start: int, end: int, is_displayed: bool = False) -> None:
        """Maths, which may hold its sentence's comma or full stop."""
        stop = flow.formula_stop(self.written[max(start, end - 200) : end])
        if is_displayed and self._open[-1].kind is not Kind.HEADING:
            self._display(start, end, stop, is_formula=True)
        else:
            self.stand_in(start, end - len(stop))
            self.put(stop, end - 1, end)

    def listing(self, start: int, end: int) -> None:
        """Code or the like on lines of its own. It ends the block, unless a sentence goes on after it."""
        self._catch_up(start, end)
        self._display(start, end, "", is_formula=False)

    def _display(self, start: int, end: int, stop: str, is_formula: bool) -> None:
        self.block(self._open[-1].kind)
        block = self._open[-1]
        host, held, follows_one = block.previous, block.held or (), block.display_end >= 0
        reached = block.display_end if follows_one else host.offset + host.pieces[-1].end if host else 0
        is_apart = self._off or (follows_one and block.held is None)
        block.display_end, block.held = end, None
        if is_apart or not (host and host.is_unfinished and flow.are_neighbours(self.source, reached, start)):
            return
        start, end = start - host.offset, end - host.offset
        if not (follows_one and (held or host.last_word.endswith(STAND_IN))):
            held = (Piece(" ", start, start, False), Piece(STAND_IN, start, end - len(stop), False))
        held += (Piece(stop, end - 1, end, False),) if stop else ()
        if is_formula or not host.last_word.endswith(":"):  # "Run this:" is whole without its listing.
            host.pieces += held
            host.leads_on, held = host.is_unfinished, ()
        block.held = held if host.is_unfinished else None

    def comment(self, start: int, end: int) -> bool:
        """Obey a comment, given with or without its delimiters, if it is one of ours."""
        directive = _DIRECTIVE.fullmatch(self.source[start:end].strip()) if end - start < 200 else None
        if directive is None:
            return False
        self._catch_up(start)
        if (word := directive[1].lower()) == "ignore-next":
            self._ignore_next = True
        else:
            if word == "off" and (before := self._open[-1].last_word):
                self.put(" " if flow.is_finished(before) else f" {STAND_IN} ", start, end)
            self._off = word == "off"
            self._open[-1].previous = None
        return True

    def _add(self, text: str, start: int, end: int, verbatim: bool) -> None:
        if self._later:
            self._catch_up(start, 0 if verbatim else end)
        block = self._open[-1]
        if self._off:
            return
        if not block.pieces:
            if text.isspace() or not text.strip(_NOTHING):
                return
            block = self._begin(block, text, start)
        if self._ignore_next and text.strip():
            start_of_words = min(start + len(text) - len(text.lstrip()), end)
            self._ignore_next, self._ignore_until = False, self.line_end(start_of_words)
        if start < self._ignore_until:
            block.ignored += ((start - block.offset, min(end, self._ignore_until) - block.offset),)
        block.pieces.append(Piece(text, start - block.offset, end - block.offset, verbatim))

    def _begin(self, block: _Open, text: str, start: int) -> _Open:
        """The block that the first words after a break belong to."""
        before, after_display = block.previous, block.display_end >= 0
        block.offset = start
        if before and block.held is not None and block.kind is not Kind.HEADING:
            after_a_comma = before.last_word.endswith(",") and not _BLANK_LINE.search(
                self.source, block.display_end, start
            )
            if (after_a_comma or flow.carries_on(text)) and flow.are_neighbours(self.source, block.display_end, start):
                at = start - before.offset
                before.pieces += (*block.held, Piece(OMITTED + " ", at, at, False))
                before.leads_on, self._open[-1] = False, before
                return before
        if block.kind is Kind.PARAGRAPH and (before or after_display) and flow.carries_on(text):
            ended = before.offset + before.pieces[-1].end if before else 0
            is_set_off = before is not None and (before.kind is Kind.ITEM or bool(self.source[ended:start].strip()))
            block.resumes = after_display or (is_set_off and before is not None and before.is_unfinished)
        if before and before.kind is Kind.PARAGRAPH and (block.resumes or block.kind is Kind.ITEM):
            before.leads_on = before.is_unfinished and not before.last_word.endswith(":")
        self._blocks.append(block)
        return block

    def block(self, kind: Kind = Kind.PARAGRAPH) -> None:
        """End the current block and begin one of `kind`."""
        done = self._open[-1]
        if not done.pieces:
            done.kind = kind
        elif done.kind is Kind.PARAGRAPH and done.previous and all(map(_is_wordless, done.pieces)):
            pieces, done.pieces = done.pieces, []  # Maths or macros on lines of their own are a display too.
            self._open[-1] = _Open(kind, done.previous, display_end=done.display_end, held=done.held)
            stop = pieces[-1].text if not pieces[-1].verbatim and pieces[-1].text in ".,;?" else ""
            self._display(done.offset, done.offset + pieces[-1].end, stop, is_formula=bool(stop))
        else:
            done.previous = None
            self._open[-1] = _Open(kind, done)

    def begin_aside(self, kind: Kind = Kind.ITEM) -> None:
        """Begin a block, such as a footnote, that interrupts the current one without ending it."""
        if (pieces := self._open[-1].pieces) and pieces[-1].text[-1].isspace():
            pieces.append(Piece(OMITTED, pieces[-1].end, pieces[-1].end, False))
        if kind is Kind.HEADING:
            self._open[-1].previous = None
        self._open.append(_Open(kind))

    def end_aside(self) -> None:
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
            blank = _BLANK_LINE.search(self.source, start)
            found = blank.start() if blank else len(self.source)
            self._found[""] = (start, found)
        return found

    def past(self, closer: str, start: int, opener: str = "") -> int:
        """The offset after `closer`; or the paragraph's end if there is none, or `opener` comes again first."""
        found, again = self.find(closer, start), self.find(opener, start) if opener else -1
        if found < 0 and again < 0:
            self.awaited.add(closer)
        return self.paragraph_end(start) if found < 0 or 0 <= again < found else found + len(closer)

    def past_pair(self, opener: str, closer: str, start: int) -> int:
        """The offset after the `closer` of the `opener` that stands at `start`, where such pairs may nest.

        Like `past`, it has the stretch grow until it holds the closer, and gives the paragraph's end if none comes.
        """
        if (ends := self._pairs.get((opener, closer))) is None:
            ends, opened = self._pairs.setdefault((opener, closer), {}), list[int]()
            either = rf"({re.escape(closer)})|{re.escape(opener)}(?:(?<!\w)|(?![\w-]))"
            for found in re.finditer(either, self.source, re.IGNORECASE):
                if not found[1]:
                    opened.append(found.start())
                elif opened:
                    ends[opened.pop()] = found.end()
        if start not in ends:
            self.awaited.add(closer)
        return ends.get(start) or self.paragraph_end(start)

    def _mark_long_quotations(self, blocks: list[_Open]) -> None:
        """The blocks between one that leaves a quotation open and one that closes it."""
        since: int | None = None
        for block in blocks:
            found = quotations("".join([piece.text for piece in block.pieces]).lstrip())
            if since is not None and (block.kind is Kind.HEADING or block.offset - since > _LONGEST_QUOTATION):
                since = None
            if since is not None and found.began_before:
                self.mark(Origin.QUOTED, since, block.offset)
            if found.goes_on or (found.spans and found.spans[0][0] == 0):
                since = block.offset + block.pieces[-1].end if found.goes_on else None
        if since is not None and len(self.source) - since <= _LONGEST_QUOTATION:
            self.awaited.add("")

    def finish(self) -> list[tuple[int, RawBlock]]:
        """The blocks with their offsets, in order."""
        del self._open[1:]
        self._catch_up(len(self.source))
        self.block()
        blocks = sorted((block for block in self._blocks if block.pieces), key=lambda block: block.offset)
        self._mark_long_quotations(blocks)
        marked = {origin: merged(spans) for origin, spans in sorted(self._marked.items())}
        return [
            (
                b.offset - self._lead,
                RawBlock(b.kind, tuple(b.pieces), b.ignored, b.resumes, b.leads_on, _marks_in(b, marked)),
            )
            for b in blocks
        ]


def _marks_in(block: _Open, marked: dict[Origin, list[Span]]) -> tuple[Marked, ...]:
    start, end = block.offset, block.offset + block.pieces[-1].end
    return tuple((*span, origin) for origin, spans in marked.items() for span in within(spans, start, end))


def _is_wordless(piece: Piece) -> bool:
    return not piece.text.strip(_NOTHING + STAND_IN) or (not piece.verbatim and piece.text in ".,;?")


def blank(text: str, filler: str = " ") -> str:
    """`text` with every character but its line ends replaced."""
    return _LINE.sub(lambda line: filler * len(line[0]), text)
