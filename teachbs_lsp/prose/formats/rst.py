"""reStructuredText, with Sphinx's roles and directives."""

import re
from itertools import pairwise
from typing import NamedTuple

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.attributes import origin_of, read_value
from teachbs_lsp.prose.formats.inline import (
    Inline,
    Line,
    Paragraphs,
    between,
    cell_spans,
    citation,
    keep,
    omit,
    paragraph_stop,
    reads_as,
    split_lines,
    stand_in,
)
from teachbs_lsp.prose.words import STAND_IN

INLINE = Inline(
    r"[`:*|\[\\_]|\b(?=[\w-]{1,60}_\b)",
    (r"``(?:[^`]|`(?!`)){1,500}+```?", stand_in),
    (r":(?:dfn|emphasis|strong|term|guilabel):`(?P<text>[^`<]{1,300}?)(?:\s*+<[^`]{1,200}+)?`", keep),
    (r":(?:cite(?::p)?|footcite):`[^`]{1,300}+`|\[[\w.-]{2,40}+\]_", citation),
    (r":[\w:.+-]{1,40}+(?<=:)`[^`]{1,500}+`", stand_in),
    (r"(?<!\w)`(?P<text>[^`<]{1,300}?)(?:\s++<[^`]{1,500}+)?`__?+(?!\w)", keep),
    (r"_?`[^`]{1,500}+`(?::[\w:-]{1,40}:|__?)?|\|(?!\s)[^|]{1,80}+\|_{0,2}|\w[\w-]{0,60}_\b", stand_in),
    (r"\[(?:\d|#[\w-]{0,40}|\*)\]_", omit),
    (r"(?<!\w)\*\*(?P<text>(?!\s)[^*]{1,600}+)(?<!\s)\*\*(?!\w)", keep),
    (between("*"), keep),
    (r"\\\s", reads_as("")),
    (r"\\(?P<text>.)", keep),
    (r"(?<=\S)::$", reads_as(":")),
    (r"::$", omit),
)
_ADORNMENT = re.compile(r"([^\w\s])\1{2,}")
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?([\w:.+-]+)::(?: +|$)")
_SIGNATURE_OR_NAME = re.compile(
    r"\.\. (?:\w{1,4}:)?(?:\w{0,20}(?:function|method)|class|exception|decorator|macro|\w{0,3}option):: "
    r"[^\n(<]{0,200}+(?P<signature>[(<](?:[^\n]|\n(?! *+\n)){0,1000}+)|(?<![\w*])\*(?P<name>\w{1,40}+)\*(?![\w*])"
)
_FOOTNOTE = re.compile(r"\.\. +\[[^\]]+\] *")
_FIELD = re.compile(r":([^:`]{1,80}):(?: +|$)")
_BULLET = re.compile(r"(?:(?:[-*+•]|\(?(?:\d{1,3}|[a-zA-Z#])[.)])(?:\s+|$))+")
_OPTION = re.compile(r"--?\w[^ ]*(?:,? [^ ]+){0,3}?  +")
_SIMPLE_TABLE = re.compile(r"=+(?: +=+)+")
_ADMONITIONS = word_set(
    "note warning tip hint important caution attention danger error seealso admonition "
    "rubric topic sidebar todo impl-detail"
)
_DISPLAYS = word_set(
    "code code-block sourcecode literalinclude parsed-literal math doctest testcode testoutput productionlist ipython "
    "jupyter-execute prompt"
)
_NOT_PROSE = word_set(
    "highlight raw toctree index include testsetup testcleanup graphviz digraph mermaid plot autosummary csv-table "
    "image meta replace unicode role tabularcolumns uml audit-event"
)
_PROSE_FIELDS = word_set(
    "param parameter arg argument keyword key return returns raises raise yields var ivar caption alt synopsis abstract"
)
_TITLED = word_set("table list-table tab tab-item group-tab dropdown card grid-item-card collapse exercise contents")
_HOLDS_PROSE = re.compile(
    r"(?:\w+:)*(?:\w*(?:function|method|class|module|attribute|option|type)|exception|data|property|decorator|macro|member"
    r"|var|envvar|describe|object|figure|container|only|ifconfig|compound|tabs|tab-set|grid[\w-]*|hlist|toggle"
    r"|version[\w-]+|deprecated[\w-]*|glossary|centered|proof|theorem|lemma|definition|example|solution)"
)
_SHOWN_OPTION = re.compile(r":(?:alt|description(?: lang=en\S*)?): ++")


class _Body(NamedTuple):
    """What is indented under a list item, a term, a directive or, as a quotation is, under nothing."""

    indent: int
    origin: Origin | None = None
    has_terms: bool = False  # Its own lines are a glossary's terms, which are addresses.


class _RstState(NamedTuple):
    parameters: frozenset[str] = frozenset()
    bodies: tuple[_Body, ...] = (_Body(0),)


class _RstScanner:
    def __init__(self, out: Builder) -> None:
        self._out, self._lines = out, split_lines(out.source)
        self._paragraphs = Paragraphs(out, INLINE)
        self._indent = 0  # Of the text in the open paragraph.
        self._hanging = False  # Whether its next line may have any deeper indent.
        self._bodies = list(out.state.bodies)
        self._expected: _Body | None = None  # What a line is that is indented further than this.

    def scan(self) -> None:
        at = 0
        while at < len(self._lines):
            first, at = at, self._line(at)
            body = self._bodies[-1]
            is_a_term = body.has_terms and self._lines[first].indent == body.indent
            if origin := Origin.DOUBTFUL if is_a_term else body.origin:
                self._out.mark(origin, self._lines[first].start, self._lines[at - 1].end)
        self._paragraphs.begin()
        self._out.state = self._out.state._replace(bodies=tuple(self._bodies))

    def _enter(self, line: Line, follows_text: bool) -> None:
        """Find the body that `line` begins something in."""
        expected, self._expected = self._expected, None
        while line.indent < self._bodies[-1].indent:
            self._bodies.pop()
        outer = self._bodies[-1]
        if line.indent == outer.indent:
            return
        if expected and line.indent > expected.indent:
            self._bodies.append(_Body(line.indent, expected.origin or outer.origin, expected.has_terms))
        else:  # Lists are often indented for their looks alone.
            is_own = follows_text or outer.has_terms or _BULLET.match(line.text) or line.text.startswith((".. ", ":"))
            self._bodies.append(_Body(line.indent, outer.origin if is_own else Origin.QUOTED))

    def _past_indented(self, at: int, indent: int) -> int:
        while at < len(self._lines) and (not self._lines[at].text or self._lines[at].indent > indent):
            at += 1
        return at

    def _begin_item(self, line: Line, skip: int, hanging: bool) -> None:
        self._paragraphs.item(line.start + skip, line.end)
        self._indent, self._hanging = line.indent + (1 if hanging else skip), hanging
        self._expected = self._expected or _Body(line.indent)

    def _line(self, at: int) -> int:
        line, paragraphs = self._lines[at], self._paragraphs
        text, following = line.text, self._lines[min(at + 1, len(self._lines) - 1)]
        continues = paragraphs.is_open and (
            line.indent == self._indent or (self._hanging and line.indent > self._indent)
        )
        if text and not continues:
            self._enter(line, at > 0 and bool(self._lines[at - 1].text))
        if not text or _ADORNMENT.fullmatch(text):
            paragraphs.begin()
        elif text == ".." or text.startswith((".. ", "__ ")):
            return self._explicit(at)
        elif continues and not (self._hanging and _FIELD.match(text)):
            paragraphs.add(line.start, line.end)
        elif text.startswith(">>>"):
            return self._listing(at, paragraph_stop(self._lines, at))
        elif text.startswith(("+-", "+=")) or _SIMPLE_TABLE.fullmatch(text):
            return self._table(at)
        elif _ADORNMENT.fullmatch(following.text):
            paragraphs.alone(Kind.HEADING, line.start, line.end)
        elif field := _FIELD.match(text):
            if field[1].split(" ")[0].lower() not in _PROSE_FIELDS and len(text[field.end() :].split()) < 6:
                paragraphs.begin()
                self._expected = _Body(line.indent)
                return at + 1
            self._begin_item(line, field.end(), True)
        elif marker := _BULLET.match(text) or _OPTION.match(text) or re.match(r"\| ", text):
            self._begin_item(line, marker.end(), False)
            if text[0] == "|":
                self._out.mark(Origin.VERSE, line.start, self._out.paragraph_end(line.start))
            elif marker.end() < len(text) and marker.re is _BULLET:
                self._bodies.append(_Body(self._indent, self._bodies[-1].origin))
                self._expected = None
        else:
            paragraphs.begin(Kind.ITEM if line.indent or following.indent > line.indent else Kind.PARAGRAPH)
            paragraphs.add(line.start, line.end)
            self._indent, self._hanging = line.indent, False
        if text.endswith("::") and not following.text:
            indent = line.indent if self._hanging or not paragraphs.is_open else self._indent
            return self._listing(at + 1, self._past_indented(at + 1, indent))
        return at + 1

    def _listing(self, at: int, stop: int, is_formula: bool = False) -> int:
        self._paragraphs.listing(self._lines[at:stop], is_formula)
        return stop

    def _explicit(self, at: int) -> int:
        """A directive, footnote, target or comment."""
        line = self._lines[at]
        self._paragraphs.begin()
        directive = _DIRECTIVE.match(line.text)
        name = directive[1].lower() if directive else ""
        self._expected = _Body(line.indent, _origin(name, line.text), name == "glossary")
        if directive and name in _TITLED:
            read_value(self._out, line.start + directive.end(), line.end, is_title=True)
        if name in ("image", "figure", "meta"):
            self._read_options(at + 1)
        if opening := (directive if name in _ADMONITIONS else _FOOTNOTE.match(line.text)):
            self._begin_item(line, opening.end(), True)
            return at + 1
        if not directive and self._out.comment(line.start, line.end):
            return at + 1
        if name in _DISPLAYS:
            return self._listing(at, self._past_indented(at + 1, line.indent), is_formula=name == "math")
        if not directive or name in _NOT_PROSE:
            return self._past_indented(at + 1, line.indent)
        at += 1
        if not name.startswith(("version", "deprecated")):  # Skip arguments and options, but for a caption.
            while at < len(self._lines) and self._lines[at].indent > line.indent:
                if (option := self._lines[at]).text.startswith(":caption:"):
                    self._paragraphs.alone(Kind.ITEM, option.start + len(":caption:"), option.end)
                at += 1
        return at

    def _read_options(self, at: int) -> None:
        while at < len(self._lines) and (line := self._lines[at]).text.startswith(":"):
            if option := _SHOWN_OPTION.match(line.text):
                read_value(self._out, line.start + option.end(), line.end)
            at += 1

    def _table(self, at: int) -> int:
        self._paragraphs.begin()
        border, stop = self._lines[at], paragraph_stop(self._lines, at)
        columns = [run.start() + border.indent for run in re.finditer("=+", border.text)]
        cells: dict[int, list[tuple[int, int]]] = {}
        for line in self._lines[at:stop]:
            is_border = not line.text.strip("+-=| ")
            if is_border or (border.text[0] == "=" and line.indent == border.indent):
                self._write_cells(cells)
            if is_border:
                continue
            if border.text[0] == "+":
                spans = [(start - line.start, start, end) for start, end in cell_spans(line)]
            else:
                margin = line.start - line.indent
                edges = [margin + column for column in columns[: len(line.text) + line.indent]]
                spans = [(a - margin, max(a, line.start), min(b, line.end)) for a, b in pairwise([*edges, line.end])]
            for column, start, end in spans:
                if start < end:
                    cells.setdefault(column, []).append((start, end))
        self._write_cells(cells)
        return stop

    def _write_cells(self, cells: dict[int, list[tuple[int, int]]]) -> None:
        for spans in cells.values():
            self._paragraphs.begin(Kind.ITEM)
            for span in spans:
                self._paragraphs.add(*span)
                self._paragraphs.flush()
        self._paragraphs.begin()
        cells.clear()


def _origin(name: str, line: str) -> Origin | None:
    """Of a directive's body. An extension's directive may hold anything."""
    if name == "highlights":
        return Origin.QUOTED
    is_known = not name or name in _ADMONITIONS or name in _TITLED or _HOLDS_PROSE.fullmatch(name)
    return origin_of(line if name in ("container", "class") else name) or (None if is_known else Origin.DOUBTFUL)


def _hide_parameters(out: Builder) -> None:
    """Sphinx docs write a parameter's name as *name*. It is code if the last signature has it."""

    def hide(match: re.Match[str]) -> str:
        if match["signature"]:
            out.state = out.state._replace(parameters=frozenset(re.findall(r"\w+", match["signature"])))
        return STAND_IN * len(match[0]) if match["name"] in out.state.parameters else match[0]

    out.source = _SIGNATURE_OR_NAME.sub(hide, out.source)


def scan(out: Builder, _syntax: Syntax) -> None:
    out.state = out.state or _RstState()
    _hide_parameters(out)
    _RstScanner(out).scan()
