"""LaTeX. Whatever is left open ends at the next blank line."""

import re
from functools import lru_cache
from typing import NamedTuple

from teachbs_lsp.core.limits import MAX_NESTING
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import OMITTED, Builder, Kind, Origin
from teachbs_lsp.prose.flow import is_a_note
from teachbs_lsp.prose.formats import latex_definitions as definitions
from teachbs_lsp.prose.formats import latex_macros as own
from teachbs_lsp.prose.formats import latex_tables as tables
from teachbs_lsp.prose.formats.latex_markup import Markup, Span
from teachbs_lsp.prose.formats.latex_tables import Macro

_TOKEN = re.compile(r"\\(?:[a-zA-Z@]++|[\s\S])?|\n\s*(?=\n)|\$\$?|[%{}&~]|``?|''|---?|<<[^\n]{0,500}>>=")
_CHUNK_END = re.compile(r"\n[ \t]*+(?:@(?=\s|%|$)[^\n]*+|(?=<<[^\n]{0,500}>>=))")
_FOOTNOTE = re.compile(r"\\(?:thanks|footnote)(?![a-zA-Z])")
_NOTE = re.compile(r"\[([^\[\]]++)\]")
_PICTURE = re.compile(r"\s*+\\begin\{tikz")
_DOLLAR = re.compile(r"\\.|%[^\n]*+|\$\$?")
_NAME = re.compile(r" ?\{([\w@-]{1,40})\*?\}")
_LANGUAGE = re.compile(r"\*?(?:\[[^\[\]]{0,80}+\])? ?\{ ?([a-zA-Z]++)")
_ACCENTED = re.compile(r" ?(?:\{(?:\\([ij]) ?|([a-zA-Z]))\}|\\([ij])\b ?|([a-zA-Z]))")
_LOOKS_LIKE_PROSE = re.compile(r"\{[^{}=\\]{0,60}?[a-zA-Z]{2},? [a-zA-Z]+,? [a-zA-Z]{2}")
_NAMED_LIKE_CODE = re.compile(r"code|listing|verb|lst|minted|console|terminal|shell|snippet|output", re.IGNORECASE)
_LENGTH = re.compile(r"(?: ?=? ?-?[\d.]{1,8} ?(?:pt|em|ex|cm|mm|in)\b)?")
_GOES_ON = re.compile(r"[ \t]*+\n?[ \t]*+(?:[a-z.,;:)]|\\[%,])|~")
_LEADS_IN = re.compile(r"(?:(?<![\\\w])\w++,?[ ~]|\()$")
_SAID = re.compile(f"[{own.CITATION}{own.FORMULA}{own.LISTING}{own.BREAK}]|[^{own.CITATION}-{own.BREAK}]+")
_DOCUMENT = re.compile(r"^[^%\n]{0,200}?(\\begin\{document\})", re.MULTILINE)
_ENTRIES = "|".join(name for name, macro in tables.MACROS.items() if macro.role == "entry")
_IN_A_PREAMBLE = re.compile(
    rf"^[ \t]*+(?=\\(?:title|subtitle|abstract|author|date|thanks|(?P<entry>{_ENTRIES}))\b|%)", re.MULTILINE
)
_LAST_COMMAND = re.compile(r"\\[a-zA-Z]++\Z")
_EPIGRAPH = own.Expansion((own.Argument("o"), *[own.Argument("m", aside=Kind.ITEM, origin=Origin.QUOTED)] * 2), "")
_AN_ARGUMENT = re.compile(r"\{(?!\s*+\})")
_SHORT_FORMS = {"displaymath": ("\\]", "$$"), "math": ("\\)", "$")}


class _LatexState(NamedTuple):
    has_begun: bool = False
    has_ended: bool = False
    lists: int = 0
    algorithms: int = 0


class _LatexScanner:
    def __init__(self, out: Builder, syntax: Syntax, macros: own.OwnMacros, depth: int = 0) -> None:
        """`depth` is how many of the writer's macros the source lies within."""
        self._out, self._source, self._markup = out, out.source, Markup(out)
        self._own, self._depth = macros, depth
        self._settings = {
            name.lstrip("\\"): Macro(role, -1 if role in ("noun", "ignore", "citation") else 0)
            for name, role in syntax.latex_macros
        }
        marks = macros.code_marks
        self._tokens = re.compile(f"{_TOKEN.pattern}|[{re.escape(marks)}]") if marks else _TOKEN
        self._groups: list[bool] = []  # For each open brace, whether it began an aside.
        self._nesting = 0  # Of asides, and of the arguments of the writer's macros.
        state: _LatexState = out.state or _LatexState()
        self._has_begun, self._has_ended, self._lists, self._algorithms = state
        self._unclosed_definitions = 0
        self._chunks_close = True
        self._in_a_row = False
        self._typewriter_end = self._foreign_end = 0

    def scan(self, is_preamble: bool) -> None:
        out, body = self._out, 0
        if not self._has_begun and (document := _DOCUMENT.search(out.source) if "{document}" in out.source else None):
            body, self._has_begun = document.start(1), True
        elif not self._has_begun:
            body = len(out.source) if is_preamble else 0
            out.awaited.add("\\begin{document}")
        self._preamble(body)
        if not self._has_ended:
            self._new_block()
            self.read(body, len(out.source))
        if self._groups:
            out.awaited.add("}")
        out.state = _LatexState(self._has_begun, self._has_ended, self._lists, self._algorithms)

    def _preamble(self, end: int) -> None:
        """Its only prose is in titles and glossary entries."""
        at = 0
        while line := _IN_A_PREAMBLE.search(self._source, at, end):
            start, token = line.end(), _TOKEN.match(self._source, line.end())
            assert token
            if token[0] == "%" or line["entry"]:
                at = self._token(token[0], start, token.end())
            else:
                at = self.read(start, min(self._markup.past_arguments(token.end(), 1), end))
            self._end_paragraph()

    def read(self, at: int, end: int) -> int:
        """Where reading stopped: past `end` if something in the span is left open."""
        out = self._out
        while token := self._tokens.search(self._source, at, end):
            out.text(at, token.start())
            at = self._token(token[0], token.start(), token.end())
        out.text(at, end)
        return max(at, end)

    def _within(self, start: int, end: int, kind: Kind = Kind.ITEM) -> None:
        """Read a part of the arguments that are otherwise skipped, as a block of its own."""
        if self._nesting < MAX_NESTING:
            outer, self._groups, self._nesting = self._groups, [], self._nesting + 1
            self._out.begin_aside(kind)
            self.read(start, end)
            self._end_paragraph()
            self._out.end_aside()
            self._groups, self._nesting = outer, self._nesting - 1

    def _new_block(self) -> None:
        self._in_a_row = False
        self._out.block(Kind.ITEM if self._lists else Kind.PARAGRAPH)

    def _end_paragraph(self) -> None:
        while self._groups:
            self._close_group()
        self._new_block()

    def _close_group(self) -> None:
        if self._groups.pop():
            self._nesting -= 1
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
        elif text in self._own.code_marks and text not in "%{}":
            at = min(out.past(text, at), out.line_end(at))
            out.stand_in(start, at)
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
        if name in self._settings:
            return self._macro(self._settings[name], start, at)
        if self._algorithms and (step := tables.STEPS.get(name.lower())):
            self._new_block()
            return self._macro(step, start, at)
        meaning = None if name in tables.FIXED else self._own.meaning("\\" + name, self._depth)
        if isinstance(meaning, own.Expansion) and not meaning.arguments and _AN_ARGUMENT.match(self._source, at):
            meaning = self._own.curried("\\" + name, self._depth)
        match meaning:
            case own.Expansion() as expansion:
                return self._expand(expansion, start, at)
            case own.Boundary(environment, begins, until):
                return self._environment(environment, begins, start, at, until or f"\\end{{{environment}}}")
            case own.Alias(other):
                name = other
        if name in self._settings:
            return self._macro(self._settings[name], start, at)
        return self._from_the_table(name, start, at) if name in tables.MACROS else self._built_in(name, start, at)

    def _from_the_table(self, name: str, start: int, at: int) -> int:
        macro = tables.MACROS[name]
        if macro.role == "entry":
            return self._entry(macro.skipped, start, at)
        if macro.role == "epigraph":
            return self._expand(_EPIGRAPH, start, at)
        if name in tables.LANGUAGE_FIRST and self._is_english(at):
            macro = tables.LANGUAGE_FIRST[name]
        elif name in tables.FILES and (
            _LEADS_IN.search(self._source, max(start - 40, 0), start)
            or _GOES_ON.match(self._source, self._markup.past_arguments(at, -1))
        ):
            macro = Macro("noun", -1)
        return self._macro(macro, start, at, Origin.QUOTED if name in tables.QUOTING else None)

    def _built_in(self, name: str, start: int, at: int) -> int:
        out = self._out
        if name in definitions.DEFINERS:
            return self._definition(name, start, at)
        if name in ("begin", "end"):
            if (named := _NAME.match(self._source, at)) is None:
                return self._markup.past_arguments(at, 1)
            return self._environment(named[1], name == "begin", start, named.end(), f"\\end{named[0].strip()}")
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
            return self._markup.past_options(at)
        if name == "iffalse":
            return self._markup.past_closer(at, ["\\fi"], [])
        if name in tables.TYPEWRITER:
            return self._typewriter(start, at)
        if name == "selectlanguage":
            return self._select_language(start, at)
        if isinstance(out, own.Trial):
            out.unknown(start, at := self._markup.past_arguments(at, -1))
            return at
        if _LOOKS_LIKE_PROSE.match(self._source, self._markup.past_options(at)):
            return self._macro(Macro("text"), start, at, Origin.DOUBTFUL)
        return self._macro(Macro("noun", -1), start, at)

    def _definition(self, definer: str, start: int, at: int) -> int:
        end = None
        if self._unclosed_definitions < MAX_NESTING:
            end = definitions.definition_end(self._source, definer, at)
            if end is None and definitions.is_unclosed(self._source, at):
                self._unclosed_definitions += 1
                if at + definitions.LONGEST > len(self._source):
                    self._out.awaited.add("}")
        if end is None:
            defined = _TOKEN.match(self._source, at) if self._source.startswith("\\", at) else None
            end = self._markup.past_arguments(defined.end() if defined else at, -1)
        self._out.omit(start, end)
        return end

    def _typewriter(self, start: int, at: int) -> int:
        """`{\\tt code}` is like `\\texttt{code}`. A switch of font for more than a group is less sure to mean code."""
        if at >= self._typewriter_end:
            reach = self._out.paragraph_end(at)
            end = self._markup.scope_end(at, ("\\rm", "\\rmfamily", "\\normalfont"), reach)
            if end is not None and self._source[end] == "}":
                self._out.stand_in(start, end)
                return end
            self._typewriter_end = end or reach
            self._out.mark(Origin.DOUBTFUL, at, self._typewriter_end)
        self._out.omit(start, at)
        return at

    def _is_english(self, at: int) -> bool:
        """Of the language that the next argument names."""
        language = _LANGUAGE.match(self._source, at)
        return language is not None and language[1].lower() in tables.ENGLISH

    def _select_language(self, start: int, at: int) -> int:
        is_foreign, at = not self._is_english(at), self._markup.past_arguments(at, 1)
        if is_foreign and at >= self._foreign_end:
            if (end := self._markup.scope_end(at, ("\\selectlanguage",), len(self._source))) is None:
                self._out.awaited.add("")
            self._foreign_end = end or len(self._source)
            self._out.mark(Origin.FOREIGN, at, self._foreign_end)
        self._out.omit(start, at)
        return at

    def _macro(self, macro: Macro, start: int, at: int, origin: Origin | None = None) -> int:
        """`origin` is that of the argument which is read."""
        out, markup, role, arguments = self._out, self._markup, macro.role, at
        if macro != Macro("ignore"):
            at = markup.past_arguments(at, macro.skipped)
        if role == "verbatim":
            closer = self._source[at : at + 1].replace("{", "}")
            at = min(out.past(closer, at + 1), out.line_end(at)) if closer else at
        if origin and role == "text" and (inside := markup.opening(at)):
            out.mark(origin, inside, group[1] if (group := markup.group(at)) else out.paragraph_end(inside))
        if role in ("noun", "reference", "verbatim"):
            length = _LENGTH.match(self._source, at)
            at = length.end() if length else at
            out.stand_in(start, at)
        elif role == "citation":
            out.citation(start, at)
        elif role == "ignore":
            out.omit(start, at)
        elif role != "text" and self._nesting < MAX_NESTING and (inside := markup.opening(at)):
            if role == "heading":
                self._new_block()
            if (short := markup.option(arguments)) and is_a_note(self._source[slice(*short)]):
                self._within(*short, Kind.HEADING)  # The form for the table of contents.
            out.begin_aside(Kind.HEADING if role == "heading" else Kind.ITEM)
            self._groups.append(True)
            self._nesting += 1
            at = inside
        if role in ("citation", "reference"):
            for note in _NOTE.finditer(self._source, arguments, at):
                if is_a_note(note[1]):
                    self._within(*note.span(1))
        elif role == "ignore":  # Such as the authors, whose footnotes are prose.
            while (footnote := _FOOTNOTE.search(self._source, arguments, at)) is not None:
                arguments = min(markup.past_arguments(footnote.end(), 1), at)
                self._within(footnote.start(), arguments)
        return at

    def _entry(self, skipped: int, start: int, at: int) -> int:
        markup, spans, groups = self._markup, list[tuple[Span, bool]](), 0
        while groups <= skipped and (span := (option := markup.option(at)) or markup.group(at)):
            groups += not option
            spans.append((span, groups > skipped))
            at = span[1] + 1
        at = at if groups > skipped else markup.past_arguments(at, -1)
        self._out.omit(start, at)
        for span, is_last in spans:
            if not self._keyed_prose(span) and is_last:
                self._within(*span)
        return at

    def _keyed_prose(self, span: Span) -> bool:
        """Read the prose in a list like `name=a, description={b}`. False if the span is no such list."""
        values = list(self._markup.values(*span))
        for key, value in values:
            if key in tables.PROSE_KEYS:
                self._within(*value)
        return bool(values)

    def _arguments(self, expansion: own.Expansion, at: int) -> tuple[list[tuple[own.Argument, Span]], int]:
        """Those that are given, and the offset after them."""
        given = []
        for argument in expansion.arguments:
            if argument.type == "s":
                at += self._source.startswith("*", at)
            elif span := self._markup.option(at) if argument.type == "o" else self._markup.group(at):
                given.append((argument, span))
                at = span[1] + 1
            elif argument.type == "m":
                return given, self._markup.past_arguments(at, -1)
        return given, at

    def _expand(self, expansion: own.Expansion, start: int, at: int) -> int:
        given, end = self._arguments(expansion, at)
        if self._nesting >= MAX_NESTING:
            self._out.stand_in(start, end)
            return end
        for argument, span in given:
            if argument.origin:
                self._out.mark(argument.origin, *span)
            if argument.is_inline:
                self._say(argument.before, start, span[0])
                self._nesting += 1
                start = self.read(*span)
                self._nesting -= 1
                if start > span[1]:
                    return start
        if given and start == given[-1][1][1] and given[-1][0].is_inline:
            self._say(expansion.words, start, end)
        else:
            self._say(expansion.words or OMITTED, start, end)
        for argument, span in given:
            if argument.aside:
                self._within(*span, argument.aside)
        return end

    def _say(self, words: str, start: int, end: int) -> None:
        """Words that come from a definition. A fix would have to be made there, and a name in them is as meant."""
        out = self._out
        for part in _SAID.findall(words):
            if part == own.BREAK:
                self._new_block()
            elif part == own.CITATION:
                out.citation(start, end)
            elif part == own.FORMULA:
                out.formula(start, end, is_displayed=True)
            elif part == own.LISTING:
                out.listing(start, end)
            else:
                out.put(re.sub(r"^ | $", OMITTED + " ", part), start, end)
        if any(map(str.isalpha, words)):
            out.mark(Origin.DOUBTFUL if words.islower() else Origin.MENTIONED, start, end)

    def _past_environment(self, name: str, at: int, closer: str) -> int:
        opener = closer.replace("\\end", "\\begin", 1)
        closers = [closer, *_SHORT_FORMS.get(name, ()), *self._own.short_forms(name, begins=False)]
        return self._markup.past_closer(at, closers, [opener, *self._own.short_forms(name, begins=True)])

    def _environment(self, written: str, begins: bool, start: int, at: int, closer: str) -> int:
        out, name = self._out, self._own.environment(written)
        if begins and name in tables.IN_A_LANGUAGE and not self._is_english(at):
            name = "verbatim"
        if begins and (tables.is_skipped(name) or name in tables.OTHER_LANGUAGES):
            arguments, at = at, self._past_environment(written, at, closer)
            if name in tables.MATHS:
                own_closer = _LAST_COMMAND.search(self._source, max(at - 40, arguments), at)
                self._out.formula(start, own_closer.start() if own_closer else at, name != "math")
                return at
            if name not in tables.UNSEEN:
                out.listing(start, at)
                if (options := self._markup.option(arguments)) and options[1] < at:
                    self._keyed_prose(options)
                return at
        elif name == "document" and not begins:
            self._has_ended = True
            return len(self._source)
        elif name in tables.NOT_SENTENCES:
            self._lists = max(0, self._lists + (1 if begins else -1))
            if name.startswith("algorithm"):
                self._algorithms = max(0, self._algorithms + (1 if begins else -1))
        self._new_block()
        if not begins or name in tables.UNSEEN:
            return at
        if origin := _origin(name):
            opener = closer.replace("\\end", "\\begin", 1)
            may_nest = self._source.startswith(opener, start) and not self._own.short_forms(written, begins=False)
            end = out.past_pair(opener, closer, start) if may_nest else self._past_environment(written, at, closer)
            out.mark(origin, start, end)
        return self._title(written, name, start, at)

    def _title(self, written: str, name: str, start: int, at: int) -> int:
        """Past the arguments of an environment."""
        if name in ("frame", "block", "alertblock", "exampleblock"):
            return self._macro(Macro("heading"), start, self._markup.past_options(at))
        if isinstance(meaning := self._own.meaning(written, self._depth), own.Expansion) and meaning.arguments:
            given, at = self._arguments(meaning, at)
            for argument, span in given:
                if argument.is_inline or argument.aside:
                    self._within(*span)
            return at
        if (option := self._markup.option(at)) and not self._keyed_prose(option) and name in tables.TITLED:
            self._within(*option)
        return self._markup.past_arguments(at, -1)


def _origin(environment: str) -> Origin:
    if environment in tables.VERSE:
        return Origin.VERSE
    if environment in tables.QUOTES or "quot" in environment.lower() or "epigraph" in environment:
        return Origin.QUOTED
    return Origin.DOUBTFUL if _NAMED_LIKE_CODE.search(environment) else Origin(0)


@lru_cache(maxsize=16)
def own_macros(syntax: Syntax, defined: frozenset[str] = frozenset()) -> own.OwnMacros:
    """Those of the project, and those `defined` in the file itself."""

    def try_out(trial: own.Trial, macros: own.OwnMacros, depth: int) -> None:
        _LatexScanner(trial, syntax, macros, depth).read(0, len(trial.source))

    settings = {name.rstrip("*"): role for name, role in syntax.latex_environments}
    return own.OwnMacros((*syntax.latex_definitions, *sorted(defined)), settings, try_out)


def scan(out: Builder, syntax: Syntax) -> None:
    _LatexScanner(out, syntax, own_macros(syntax, out.labels)).scan(syntax.is_preamble)
