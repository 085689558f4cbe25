"""LaTeX. Whatever is left open ends at the next blank line."""

import re

from teachbs_lsp.core.limits import MAX_NESTING
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind
from teachbs_lsp.prose.formats import latex_tables as tables
from teachbs_lsp.prose.formats.latex_tables import Macro

_TOKEN = re.compile(r"\\(?:[a-zA-Z@]++|[\s\S])?|\n[ \t]*+(?=\n)|\$\$?|[%{}&~]|``?|''|---?")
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
_TITLE = re.compile(r"^ *(?=\\(?:title|subtitle|abstract)\b|%)", re.MULTILINE)
_LONGEST_DEFINITION = 3000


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
        self._lists = 0
        self._unclosed_definitions = 0

    def scan(self, at: int, end: int) -> None:
        out = self._out
        while token := _TOKEN.search(self._source, at, end):
            out.text(at, token.start())
            at = self._token(token[0], token.start(), token.end())
        out.text(at, end)
        self._end_paragraph()

    def _new_block(self) -> None:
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
            return self._maths(start, min(closer.start() + len(text), closer.end()) if closer else reach)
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
        else:
            out.put(tables.LIGATURES[text], start, at)
        return at

    def _maths(self, start: int, end: int) -> int:
        """Displayed maths often holds its sentence's full stop."""
        stop = re.search(
            r"([.,])\s*(?:\\label\{[^}]*\}\s*)?(?:\$\$|\\\]|\\end\{\w+\*?\})$", self._source[max(start, end - 90) : end]
        )
        self._out.stand_in(start, end - 1 if stop else end)
        if stop:
            self._out.put(stop[1], end - 1, end)
        return end

    def _command(self, name: str, start: int, at: int) -> int:
        out = self._out
        if name in self._macros:
            return self._macro(self._macros[name], start, at)
        if name in ("begin", "end"):
            return self._environment(name == "begin", start, at)
        if name in ("(", "["):
            return self._maths(start, min(out.past("\\)" if name == "(" else "\\]", at), out.paragraph_end(at)))
        if name in tables.ACCENTS and (letter := _ACCENTED.match(self._source, at)):
            out.put(letter[letter.lastindex or 0] + tables.ACCENTS[name], start, letter.end())
            return letter.end()
        if name in tables.SYMBOLS:
            at += name.isalpha() and len(name) <= 2 and self._source[at : at + 1] == " " and name not in ("eg", "ie")
            out.put(tables.SYMBOLS[name], start, at)
            return at - (name == "\n")
        if name in ("item", "par", "\\", "bibitem"):
            self._new_block() if name != "\\" or self._lists else out.put(" ", start, at)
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
            reach = self._out.paragraph_end(brace.end())
            at, count = end or self._past_group(brace.end(), reach) or reach, count - 1
            if self._source[at : at + 1] == "[":
                at = self._options(at)
        return at

    def _macro(self, macro: Macro, start: int, at: int) -> int:
        out, skipped = self._out, macro.skipped
        if macro.role == "definition" and (defined := _DEFINED.match(self._source, at)):
            at, skipped = defined.end(), max(skipped - 1, 1)
        if macro != Macro("ignore"):
            at = self._skip_arguments(at, skipped, macro.role == "definition")
        if macro.role == "verbatim":
            closer = self._source[at : at + 1].replace("{", "}")
            at = min(out.past(closer, at + 1), out.line_end(at)) if closer else at
        if macro.role in ("noun", "verbatim"):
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
        return at

    def _environment(self, begins: bool, start: int, at: int) -> int:
        named = _NAME.match(self._source, at)
        if named is None:
            return self._skip_arguments(at, 1)
        name, at, braced = named[1], named.end(), named[0].strip()
        if begins and (name in tables.MATHS or name in self._not_prose):
            at = self._out.past(f"\\end{braced}", at, f"\\begin{braced}")
            if name in tables.MATHS:
                return self._maths(start, at)
        elif name == "document" and not begins:
            return len(self._source)
        elif name in tables.NOT_SENTENCES:
            self._lists = max(0, self._lists + (1 if begins else -1))
        self._new_block()
        if begins and name in ("frame", "block"):
            return self._macro(Macro("heading"), start, at)
        return self._skip_arguments(at, -1) if begins else at


def scan(out: Builder, syntax: Syntax) -> None:
    scanner = _Scanner(out, syntax)
    document = _DOCUMENT.search(out.source) if "{document}" in out.source else None
    body = document.start(1) if document else 0
    done = 0
    for line in _TITLE.finditer(out.source, 0, body):
        if line.end() >= done:
            done = _title_end(out, line.end(), body)
            scanner.scan(line.end(), done)
    scanner.scan(body, len(out.source))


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
