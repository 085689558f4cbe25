"""reStructuredText, with Sphinx's roles and directives."""

import re
from itertools import pairwise

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Kind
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


class _Scanner:
    def __init__(self, out: Builder) -> None:
        self._out, self._lines = out, split_lines(out.source)
        self._paragraphs = Paragraphs(out, INLINE)
        self._indent = 0  # Of the text in the open paragraph.
        self._hanging = False  # Whether its next line may have any deeper indent.

    def scan(self) -> None:
        at = 0
        while at < len(self._lines):
            at = self._line(at)
        self._paragraphs.begin()

    def _past_indented(self, at: int, indent: int) -> int:
        while at < len(self._lines) and (not self._lines[at].text or self._lines[at].indent > indent):
            at += 1
        return at

    def _begin_item(self, line: Line, skip: int, hanging: bool) -> None:
        self._paragraphs.item(line.start + skip, line.end)
        self._indent, self._hanging = line.indent + (1 if hanging else skip), hanging

    def _line(self, at: int) -> int:
        line, paragraphs = self._lines[at], self._paragraphs
        text, following = line.text, self._lines[min(at + 1, len(self._lines) - 1)]
        continues = paragraphs.is_open and (
            line.indent == self._indent or (self._hanging and line.indent > self._indent)
        )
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
                return at + 1
            self._begin_item(line, field.end(), True)
        elif marker := _BULLET.match(text) or _OPTION.match(text) or re.match(r"\| ", text):
            self._begin_item(line, marker.end(), False)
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


def _hide_parameters(out: Builder) -> None:
    """Sphinx docs write a parameter's name as *name*. It is code if the last signature has it."""

    def hide(match: re.Match[str]) -> str:
        if match["signature"]:
            out.state = frozenset(re.findall(r"\w+", match["signature"]))
        return STAND_IN * len(match[0]) if match["name"] in (out.state or ()) else match[0]

    out.source = _SIGNATURE_OR_NAME.sub(hide, out.source)


def scan(out: Builder, _syntax: Syntax) -> None:
    _hide_parameters(out)
    _Scanner(out).scan()
