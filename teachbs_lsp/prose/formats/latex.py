"""LaTeX. Whatever is left open ends at the next blank line."""

import re
from typing import NamedTuple

from teachbs_lsp.core.limits import MAX_NESTING
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import OMITTED, Builder, Kind
from teachbs_lsp.prose.flow import is_a_note
from teachbs_lsp.prose.formats import latex_tables as tables
from teachbs_lsp.prose.formats.latex_tables import Macro

_TOKEN = re.compile(r"\\(?:[a-zA-Z@]++|[\s\S])?|\n\s*(?=\n)|\$\$?|[%{}&~]|``?|''|---?|<<[^\n]{0,500}>>=")
_CHUNK_END = re.compile(r"\n[ \t]*+(?:@(?=\s|%|$)[^\n]*+|(?=<<[^\n]{0,500}>>=))")
_FOOTNOTE = re.compile(r"\\(?:thanks|footnote)(?![a-zA-Z])")
_NOTE = re.compile(r"\[([^\[\]]++)\]")
_PICTURE = re.compile(r"\s*+\\begin\{tikz")
_BRACE = re.compile(r"\\.|%[^\n]*+|[{}]")
_DOLLAR = re.compile(r"\\.|%[^\n]*+|\$\$?")
_OPTIONS = re.compile(r"\*?(?: ?\[(?:[^\[\]{}\n]|\{[^{}]{0,200}+\}|\n(?![ \t]*\n)){0,500}+\]|<[\d+,-]{1,12}>)*+")
_OPEN = re.compile(r"[ \t]*+\n?[ \t]*+\{")
_DEFINED = re.compile(r"\s?\\[a-zA-Z@]++(?:#\d)*+")
_NAME = re.compile(r" ?\{([\w@-]{1,40})\*?\}")
_ACCENTED = re.compile(r" ?(?:\{(?:\\([ij]) ?|([a-zA-Z]))\}|\\([ij])\b ?|([a-zA-Z]))")
_LOOKS_LIKE_PROSE = re.compile(r"\{[^{}=\\]{0,60}?[a-zA-Z]{2},? [a-zA-Z]+,? [a-zA-Z]{2}")
_LENGTH = re.compile(r"(?: ?=? ?-?[\d.]{1,8} ?(?:pt|em|ex|cm|mm|in)\b)?")
_DOCUMENT = re.compile(r"^[^%\n]{0,200}?(\\begin\{document\})", re.MULTILINE)
_TITLE = re.compile(r"^ *(?=\\(?:title|subtitle|abstract|author|date|thanks)\b|%)", re.MULTILINE)
_LONGEST_DEFINITION = 3000


class _State(NamedTuple):
    has_begun: bool = False
    has_ended: bool = False
    lists: int = 0
    algorithms: int = 0


class _Scanner:
    def __init__(self, out: Builder, syntax: Syntax) -> None:
        self._out, self._source = out, out.source
        self._macros = tables.MACROS | {
            name.lstrip("\\"): Macro(role, -1 if role in ("noun", "ignore", "citation") else 0)
            for name, role in syntax.latex_macros
        }
        own = dict(syntax.latex_environments)
        self._not_prose = {name.rstrip("*") for name in (*tables.NOT_PROSE, *own) if own.get(name) != "text"}
        self._groups: list[bool] = []  # For each open brace, whether it began an aside.
        self._asides = 0
        state: _State = out.state or _State()
        self._has_begun, self._has_ended, self._lists, self._algorithms = state
        self._unclosed_definitions = 0
        self._chunks_close = True
        self._in_a_row = False

    def scan(self) -> None:
        out, body, done = self._out, 0, 0
        if not self._has_begun and (document := _DOCUMENT.search(out.source) if "{document}" in out.source else None):
            body, self._has_begun = document.start(1), True
        elif not self._has_begun:
            out.awaited.add("\\begin{document}")
        for line in _TITLE.finditer(out.source, 0, body):
            if line.end() >= done:
                done = _title_end(out, line.end(), body)
                self._scan(line.end(), done)
                self._end_paragraph()
        if not self._has_ended:
            self._new_block()
            self._scan(body, len(out.source))
        if self._groups:
            out.awaited.add("}")
        out.state = _State(self._has_begun, self._has_ended, self._lists, self._algorithms)

    def _scan(self, at: int, end: int) -> None:
        out = self._out
        while token := _TOKEN.search(self._source, at, end):
            out.text(at, token.start())
            at = self._token(token[0], token.start(), token.end())
        out.text(at, end)

    def _within(self, start: int, end: int) -> None:
        """Read a part of the arguments that are otherwise skipped, as a block of its own."""
        if self._asides < MAX_NESTING:
            outer, self._groups, self._asides = self._groups, [], self._asides + 1
            self._out.begin_aside()
            self._scan(start, end)
            self._end_paragraph()
            self._out.end_aside()
            self._groups, self._asides = outer, self._asides - 1

    def _new_block(self) -> None:
        self._in_a_row = False
        self._out.block(Kind.ITEM if self._lists else Kind.PARAGRAPH)

    def _end_paragraph(self) -> None:
        while self._groups:
            self._close_group()
        self._new_block()

    def _close_group(self) -> None:
        if self._groups.pop():
            self._asides -= 1
            self._out.end_aside()

    def _token(self, text: str, start: int, at: int) -> int:
        out = self._out
        if text[0] == "\\":
            return self._command(text[1:], start, at)
        if text[0] == "\n":
            self._end_paragraph()
        elif text[0] == "$":
            reach = out.paragraph_end(at)
            closer = next((m for m in _DOLLAR.finditer(self._source, at, reach) if m[0][0] == "$"), None)
            return self._maths(start, min(closer.start() + len(text), closer.end()) if closer else reach, text == "$$")
        elif text[0] == "<":
            return self._chunk(start, at)
        elif text == "%":
            at = out.line_end(at)
            out.comment(start, at)
            return at + (out.paragraph_end(at) != at)  # A comment takes its line end with it.
        elif text == "{":
            self._groups.append(False)
        elif text == "}":
            if self._groups:
                self._close_group()
        elif text == "&":
            out.block(Kind.ITEM)
            self._in_a_row = True
        else:
            out.put(tables.LIGATURES[text], start, at)
        return at

    def _maths(self, start: int, end: int, is_displayed: bool) -> int:
        self._out.formula(start, end, is_displayed)
        return end

    def _chunk(self, start: int, at: int) -> int:
        """The R code of Sweave and knitr, from `<<options>>=` to `@`."""
        out = self._out
        if self._source[max(start - 40, 0) : start].rpartition("\n")[2].strip():
            out.text(start, start + 2)
            return start + 2
        closer = _CHUNK_END.search(self._source, at) if self._chunks_close else None
        if closer is None:
            out.awaited.add("@")
            self._chunks_close = False
        end = closer.end() if closer else out.paragraph_end(at)
        out.listing(start, end)
        return end

    def _command(self, name: str, start: int, at: int) -> int:
        out = self._out
        if self._algorithms and (step := tables.STEPS.get(name.lower())):
            self._new_block()
            return self._macro(step, start, at)
        if name in self._macros:
            return self._macro(self._macros[name], start, at)
        if name in ("begin", "end"):
            return self._environment(name == "begin", start, at)
        if name == "]" or (name == "[" and _PICTURE.match(self._source, at)):  # A picture may hold blank lines.
            return at
        if name in ("(", "["):
            end = min(out.past("\\)" if name == "(" else "\\]", at), out.paragraph_end(at))
            return self._maths(start, end, name == "[")
        if name in tables.THIN_SPACES:
            out.put(OMITTED + " ", start, at)  # Before a mark it is typesetting, and no slip.
            return at
        if name in tables.ACCENTS and (letter := _ACCENTED.match(self._source, at)):
            out.put(letter[letter.lastindex or 0] + tables.ACCENTS[name], start, letter.end())
            return letter.end()
        if name in tables.SYMBOLS:
            is_in_a_word = name in tables.JOINERS or (name.isalpha() and len(name) <= 2 and name not in ("eg", "ie"))
            at += 2 if self._source.startswith("{}", at) else is_in_a_word and self._source.startswith(" ", at)
            out.put(tables.SYMBOLS[name], start, at)
            return at - (name == "\n")
        if name in ("item", "par", "\\", "bibitem"):
            self._new_block() if name != "\\" or self._lists or self._in_a_row else out.put(" ", start, at)
            return self._options(at)
        if name == "iffalse":
            return out.past("\\fi", at)
        is_prose = _LOOKS_LIKE_PROSE.match(self._source, self._options(at))
        return self._macro(Macro("text") if is_prose else Macro("noun", -1), start, at)

    def _options(self, at: int) -> int:
        options = _OPTIONS.match(self._source, at)
        return options.end() if options else at

    def _past_group(self, at: int, reach: int) -> int | None:
        depth = 1
        for brace in _BRACE.finditer(self._source, at, reach):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                return brace.end()
        return None

    def _skip_arguments(self, at: int, count: int, is_definition: bool = False) -> int:
        at = self._options(at)
        while count and (brace := _OPEN.match(self._source, at)) and (count > 0 or brace[0] == "{"):
            end = None
            if is_definition and self._unclosed_definitions < MAX_NESTING:  # Only these may hold blank lines.
                end = self._past_group(brace.end(), brace.end() + _LONGEST_DEFINITION)
                self._unclosed_definitions += end is None
                if end is None and brace.end() + _LONGEST_DEFINITION > len(self._source):
                    self._out.awaited.add("}")
            reach = self._out.paragraph_end(brace.end())
            at, count = end or self._past_group(brace.end(), reach) or reach, count - 1
            if self._source[at : at + 1] == "[":
                at = self._options(at)
        return at

    def _macro(self, macro: Macro, start: int, at: int) -> int:
        out, skipped, arguments = self._out, macro.skipped, at
        if macro.role == "definition" and (defined := _DEFINED.match(self._source, at)):
            at, skipped = defined.end(), max(skipped - 1, 1)
        if macro != Macro("ignore"):
            at = self._skip_arguments(at, skipped, macro.role == "definition")
        if macro.role == "verbatim":
            closer = self._source[at : at + 1].replace("{", "}")
            at = min(out.past(closer, at + 1), out.line_end(at)) if closer else at
        if macro.role in ("noun", "reference", "verbatim"):
            length = _LENGTH.match(self._source, at)
            at = length.end() if length else at
            out.stand_in(start, at)
        elif macro.role == "citation":
            out.citation(start, at)
        elif macro.role in ("ignore", "definition"):
            out.omit(start, at)
        elif macro.role != "text" and self._asides < MAX_NESTING and (brace := _OPEN.match(self._source, at)):
            if macro.role == "heading":
                self._new_block()
            out.begin_aside(Kind.HEADING if macro.role == "heading" else Kind.ITEM)
            self._groups.append(True)
            self._asides += 1
            at = brace.end()
        if macro.role in ("citation", "reference"):
            for note in _NOTE.finditer(self._source, arguments, at):
                if is_a_note(note[1]):
                    self._within(*note.span(1))
        elif macro.role == "ignore":  # Such as the authors, whose footnotes are prose.
            while (footnote := _FOOTNOTE.search(self._source, arguments, at)) is not None:
                arguments = min(self._skip_arguments(footnote.end(), 1), at)
                self._within(footnote.start(), arguments)
        return at

    def _environment(self, begins: bool, start: int, at: int) -> int:
        named = _NAME.match(self._source, at)
        if named is None:
            return self._skip_arguments(at, 1)
        name, at, braced = named[1], named.end(), named[0].strip()
        if begins and (name in tables.MATHS or name in self._not_prose):
            at = self._out.past(f"\\end{braced}", at, f"\\begin{braced}")
            if name in tables.MATHS:
                return self._maths(start, at, name != "math")
            if name not in tables.UNSEEN:
                self._out.listing(start, at)
                return at
        elif name == "document" and not begins:
            self._has_ended = True
            return len(self._source)
        elif name in tables.NOT_SENTENCES:
            self._lists = max(0, self._lists + (1 if begins else -1))
            if name.startswith("algorithm"):
                self._algorithms = max(0, self._algorithms + (1 if begins else -1))
        self._new_block()
        if begins and name in ("frame", "block"):
            return self._macro(Macro("heading"), start, at)
        return self._skip_arguments(at, -1) if begins else at


def scan(out: Builder, syntax: Syntax) -> None:
    _Scanner(out, syntax).scan()


def _title_end(out: Builder, start: int, body: int) -> int:
    """The end of a title or comment in the preamble."""
    if out.source[start] == "%":
        return out.line_end(start)
    reach, depth = min(out.paragraph_end(start), body), 0
    for brace in _BRACE.finditer(out.source, start, reach):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if brace[0] == "}" and depth <= 0:
            return brace.end()
    return reach
