"""Typst: markup is prose, and so is any [content] inside code."""

import re

from teachbs_lsp.core.limits import MAX_NESTING
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.flow import is_a_note
from teachbs_lsp.prose.words import STAND_IN

_MARKUP = re.compile(
    r"(?P<line>(?:^|\n(?:\s*\n(?=[ \t]*+\n))?)[ \t]*+(?:(?P<heading>=+ )|(?P<item>[-+/] |\d{1,3}\. )|(?=\n)(?<!^)))"
    r"|(?P<link>https?://[^\s\[\]]*[^\s\[\].,;:)])|(?P<escape>\\(?:u\{\w{1,6}\}|\S)?)|(?P<comment>//|/\*)"
    r"|(?P<raw>`++)|(?P<label><[\w:.-]{1,80}+>)|(?P<reference>(?<!\w)@\w(?:[\w:.-]{0,80}\w)?(?:\[[^\[\]]{0,80}+\])?)"
    r"|(?P<code>#(?:[a-zA-Z_][\w-]*+|(?=[({\[\"])))|(?<!\w)_|_(?!\w)|[$*~\[\]]"
)
_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|//|/\*|`++|[(){}\[$;\]]|\n')
_BEFORE_PROSE = re.compile(
    r"(?:(?<![\w-])(?:(?P<title>(?:sub)?title)|caption|abstract|description|summary|alt):|\b(?:heading|footnote|caption)\()\s*$"
)
_STRING_ESCAPE = re.compile(r"\\(?:u\{\w{1,6}\}|.)")
_FIELD = re.compile(r"\.[a-zA-Z_][\w-]*+")
_PROSE_RESUMES = re.compile(r"\n[ \t]*+\n(?![\s)}])")
_LANGUAGE = re.compile(r'\((?:[^()\[\]]|\([^()]{0,200}+\)){0,300}?\blang: *+"(\w++)"')
_SET_TEXT = re.compile(r" ++text")
_STATEMENTS = word_set("let set show import include if for while context")
_STYLES = word_set("emph strong text link underline highlight smallcaps strike overline quote box upper lower")
_QUOTES = word_set("quote blockquote epigraph")
_QUOTE_CALL = re.compile(rf"(?<![\w-])(?:{'|'.join(_QUOTES)})[(\[]$")
_SILENT = word_set("h v label image pagebreak linebreak colbreak super footnote bibliography outline")
_BLOCKS = word_set("figure table grid heading align block list enum terms page columns rect pad")


class _TypstScanner:
    def __init__(self, out: Builder) -> None:
        self._out, self._source = out, out.source
        self._foreign_from: int | None = 0 if out.state else None  # A `#set` holds until its content block ends.

    def scan(self) -> None:
        self.markup(0, 0)
        self._out.state = self._foreign_from is not None
        self._switch_language(False, len(self._source))

    def _switch_language(self, is_foreign: bool, at: int) -> None:
        if self._foreign_from is not None:
            self._out.mark(Origin.FOREIGN, self._foreign_from, at)
        self._foreign_from = at if is_foreign else None

    def _is_foreign(self, at: int) -> bool | None:
        """By the arguments of `text` that start here. None if they name no language."""
        language = _LANGUAGE.match(self._source, at)
        return language[1].lower() not in ("en", "eng") if language else None

    def markup(self, at: int, depth: int) -> int:
        """Read markup to the bracket that closes it, and return the offset after that."""
        out, brackets = self._out, 0
        while token := _MARKUP.search(self._source, at):
            start, text = token.start(), token[0]
            out.text(at, start)
            at = token.end()
            if token["line"]:
                out.block(Kind.ITEM if token["item"] or depth else Kind.PARAGRAPH)
                if token["heading"] and depth < MAX_NESTING:
                    at = self._heading(at)
                elif depth and _PROSE_RESUMES.match(self._source, self._source.rfind("\n", start, at)):
                    return start
            elif text in ("[", "]"):
                brackets += 1 if text == "[" else -1
                if brackets < 0 and depth:
                    return at
            elif token["code"]:
                at = self._expression(text[1:], start, at, depth)
            else:
                at = self._inline(token)
        out.text(at, len(self._source))
        if depth:
            out.awaited.add("]")
        return len(self._source)

    def _heading(self, at: int) -> int:
        out, end = self._out, self._out.line_end(at)
        out.block(Kind.HEADING)
        while (token := _MARKUP.search(self._source, at, end)) and token[0] != "]":
            out.text(at, token.start())
            if token["code"]:
                at = self._expression(token[0][1:], token.start(), token.end(), MAX_NESTING - 2)
            else:
                at = self._inline(token)
        end = token.start() if token else max(at, end)
        out.text(at, end)
        out.block()
        return end

    def _inline(self, token: re.Match[str]) -> int:
        out, (start, at), text = self._out, token.span(), token[0]
        if token["comment"] or token["raw"] or text == "$":
            at = self._past_literal(text, start, at)
            if len(token["raw"] or "") >= 3 and out.find("\n", start) in range(start, at):
                out.listing(start, at)
            elif text == "$":
                out.formula(start, at, is_displayed=self._source[start + 1 : start + 2].isspace())
            elif token["raw"]:
                out.stand_in(start, at)
            elif text == "/*":
                out.omit(start, at)
        elif token["link"]:
            out.stand_in(start, at)
        elif token["reference"]:
            key, _, note = text.partition("[")
            out.stand_in(start, at) if ":" in key or not re.search(r"\d", key) else out.citation(start, at)
            if is_a_note(note):
                self._content(at - len(note), 0, is_aside=True)
        elif token["label"]:
            out.omit(start, at)
        elif token["escape"] or text == "~":
            out.put(text[1] if len(text) == 2 else " ", start, at)
        return at

    def _past_literal(self, opener: str, start: int, at: int) -> int:
        """Past a comment, raw text or maths."""
        out = self._out
        if opener in ("//", "/*"):
            at = out.line_end(at) if opener == "//" else out.past("*/", at)
            out.comment(start, at)
            return at
        if opener in ("`", "$"):
            return min(out.past(opener, at), out.paragraph_end(at))
        return at if opener == "``" else out.past(opener[:6], at)

    def _expression(self, name: str, start: int, at: int, depth: int) -> int:
        out = self._out
        is_set = name == "set" and _SET_TEXT.match(self._source, at)
        was_foreign = self._foreign_from is not None
        is_foreign = self._is_foreign(is_set.end() if is_set else at) if is_set or name == "text" else None
        if is_foreign is not None:
            self._switch_language(is_foreign, at)
        if name in _STATEMENTS:
            return self._code(at, depth, is_statement=True)
        if name in _BLOCKS:
            out.block()
        elif name in _SILENT:
            out.omit(start, at)
        elif name == "cite":
            out.citation(start, at)
        elif name not in _STYLES:
            out.stand_in(start, at)
        while True:
            following = self._source[at : at + 1]
            if following == "(" or (following in ("{", '"') and at == start + 1):
                at = self._code(at, depth, is_statement=False)
            elif following == "[":
                at = self._content(at + 1, depth, is_aside=name not in _STYLES)
            elif field := _FIELD.match(self._source, at):
                at = field.end()
            else:
                break
            if name in _STYLES and following == "(" and self._source[at : at + 1] != "[":
                out.stand_in(at - 1, at)
        if is_foreign is not None:
            self._switch_language(was_foreign, at)
        if name in _QUOTES:
            out.mark(Origin.QUOTED, start, at)
        return at

    def _content(self, at: int, depth: int, is_aside: bool) -> int:
        if depth >= MAX_NESTING:
            return self._out.paragraph_end(at)
        was_foreign = self._foreign_from is not None
        if is_aside:
            self._out.begin_aside()
        at = self.markup(at, depth + 1)
        if is_aside:
            self._out.end_aside()
        self._switch_language(was_foreign, at)
        return at

    def _code(self, at: int, depth: int, is_statement: bool) -> int:
        """Skip a statement, or one bracketed group. Unindented text after a blank line ends either."""
        level, quote_level, quote_end = 0, 0, -1  # The last two are of the arguments in `quote(...)[...]`.
        while token := _CODE.search(self._source, at):
            text, at = token[0], token.end()
            if text == "]" or (text == "\n" and (not level or _PROSE_RESUMES.match(self._source, token.start()))):
                return token.start()
            is_quoted = text in "([" and _QUOTE_CALL.search(self._source, max(at - 20, 0), at)
            if text == "[":
                at = self._content(at, depth, is_aside=True)
                if is_quoted or quote_level or token.start() == quote_end:
                    self._out.mark(Origin.QUOTED, token.start(), at)
            elif text == "(" and is_quoted and not quote_level:
                quote_level = level + 1
            elif text == ")" and level == quote_level:
                quote_level, quote_end = 0, at
            elif text[0] == '"' and (
                name := _BEFORE_PROSE.search(self._source, max(token.start() - 30, 0), token.start())
            ):
                self._string(
                    token.start() + 1, at - text.endswith('"', 1), Kind.HEADING if name["title"] else Kind.ITEM
                )
            elif text in ("//", "/*", "$") or text[0] == "`":
                at = self._past_literal(text, token.start(), at)
            level += (text in "({") - (text in ")}")
            if level <= 0 and (text == ";" or not is_statement):
                return at
        self._out.awaited.add("")
        return len(self._source)

    def _string(self, at: int, end: int, kind: Kind) -> None:
        out = self._out
        out.begin_aside(kind)
        for escape in _STRING_ESCAPE.finditer(self._source, at, end):
            out.text(at, escape.start())
            out.put(escape[0][1] if escape[0][1] in '"\\' else STAND_IN if escape[0][1] == "u" else " ", *escape.span())
            at = escape.end()
        out.text(at, end)
        out.end_aside()


def scan(out: Builder, _syntax: Syntax) -> None:
    _TypstScanner(out).scan()
