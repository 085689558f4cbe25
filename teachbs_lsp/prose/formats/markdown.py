"""Markdown, through pulldown-cmark's events."""

import re
import unicodedata
from typing import Any

import pyromark

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import OMITTED, Builder, Kind, Origin, blank
from teachbs_lsp.prose.formats import html, myst
from teachbs_lsp.prose.formats.attributes import ENTITY
from teachbs_lsp.prose.formats.front_matter import hide_front_matter
from teachbs_lsp.prose.formats.markdown_extras import INLINE, hide_extras
from teachbs_lsp.prose.formats.markdown_links import definitions_for
from teachbs_lsp.prose.formats.replies import ATTRIBUTION, line_above

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_WIKILINKS
)
_OWN_NOTE = re.compile(
    r">\s*+(?:\[!(?!quote|cite)|[^\w\n\"“']{0,8}+(?:note|tip|warning|important|caution|hint|info|todo)\b(?:[*_]{0,2}:|\*\*))",
    re.IGNORECASE,
)
_LINK_COMMENT = re.compile(r"^\[(?://|comment)\]: *(?:#|<>) *(\(teachbs:[^\n]{1,30}\))", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_FENCE = re.compile(r"`{3,}|~{3,}")
_ENTITY = re.compile(ENTITY)
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link", "Superscript", "Subscript"})
_NOT_SENTENCES = frozenset(
    {"Item", "TableCell", "FootnoteDefinition", "DefinitionListTitle", "DefinitionListDefinition"}
)
_MOST_REPARSES = 3

Event = tuple[str, Any, int, int]


def _events(out: Builder) -> list[Event]:
    """Parse an ASCII copy, so that the parser's byte offsets are our character offsets."""
    source = out.source
    copy = (
        source
        if source.isascii() and OMITTED not in source
        else _NOT_ASCII.sub(lambda m: "," if unicodedata.category(m[0])[0] == "P" else "x", source)
    )
    for _ in range(_MOST_REPARSES):
        events: list[Event] = []
        for event, span in pyromark.events_with_range(copy, options=_OPTIONS):
            name, value = _tagged(event)
            events.append((name, value, span["start"], span["end"]))
        if (start := _never_closed(copy, events)) is None:
            break
        fence = _FENCE.match(copy, start)
        out.awaited.add(fence[0] if fence else "-->" if copy.startswith("<!--", start) else ">")
        stop = (copy + "\n\n").index("\n\n", start)
        copy = copy[:start] + blank(copy[start:stop]) + copy[stop:]
    return events


def _tagged(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _never_closed(source: str, events: list[Event]) -> int | None:
    """Where a fence, comment or raw tag opens that runs to the end of the file for want of its closer."""
    if not events or events[-1][:2] not in (("End", "CodeBlock"), ("End", "HtmlBlock")):
        return None
    _, name, start, end = events[-1]
    text = source[start:end].strip()
    if name == "CodeBlock":
        fence = _FENCE.match(text)
        return start if fence and not text[fence.end() :].endswith(fence[0]) else None
    return start if not text.endswith(">") and "\n\n" in text.replace(" ", "") else None


def _mark_quotation(out: Builder, start: int, end: int) -> None:
    """Alerts, notes and admonitions have the shape of a quotation, but are the writer's own."""
    if out.written[start] == ">" and not _OWN_NOTE.match(out.written, start):
        above = line_above(out.written, start)
        is_reply = ATTRIBUTION.search(above) and (above.startswith("On ") or "@" in above)
        out.mark(Origin.REPLY if is_reply else Origin.QUOTED, start, end)


class _Walk:
    def __init__(self, out: Builder, mdx: bool) -> None:
        self._out, self._mdx = out, mdx
        self._run: tuple[int, int] | None = None  # Adjacent text events: the parser splits at every bracket.
        self._skip_until = 0
        self._lists = 0

    def flush(self) -> None:
        if self._run:
            INLINE.scan(self._out, *self._run)
        self._run = None

    def event(self, name: str, value: Any, start: int, end: int) -> None:
        out = self._out
        if start < self._skip_until:
            return
        if name == "SoftBreak" or (
            name == "Text" and not (out.source[start] == "&" and _ENTITY.fullmatch(out.source, start, end))
        ):
            if self._run and self._run[1] != start:
                self.flush()
            self._run = (self._run[0] if self._run else start, end)
            return
        self.flush()
        if name == "Text":
            out.put(value, start, end)
        elif name == "Start":
            self._start(*_tagged(value), start, end)
        elif name == "End" and (tag := _tagged(value)[0]) not in _SPANS:
            self._lists -= tag in _NOT_SENTENCES
            out.end_aside() if tag == "Image" else out.block(Kind.ITEM if self._lists else Kind.PARAGRAPH)
        elif name == "Code":
            out.stand_in(start, end)
        elif name in ("InlineMath", "DisplayMath"):
            out.formula(start, end)
        elif name == "FootnoteReference":
            out.omit(start, end)
        elif name == "HardBreak":
            out.line_break(start, end)
        elif name == "InlineHtml":
            html.scan_span(out, start, end)

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        out = self._out
        link: Any = details["link_type"] if tag in ("Link", "Image") else None
        is_wiki = isinstance(link, dict)
        if link in ("Autolink", "Email") or (is_wiki and (tag == "Image" or not link["WikiLink"]["has_pothole"])):
            out.stand_in(start, end)
            self._skip_until = end
        elif tag == "Image":
            out.omit(start, end)
            if out.source[start - 1 : start] == "[":  # A badge: its text is only a label.
                self._skip_until = end
            else:
                out.begin_aside()
        elif tag == "HtmlBlock":
            out.block(Kind.ITEM)
            html.scan_span(out, start, end)
            out.block()
            self._skip_until = end
        elif tag == "CodeBlock" and not (self._mdx and details == "Indented"):
            is_formula = isinstance(details, dict) and details["Fenced"].startswith(("math", "{math}"))
            out.formula(start, end, is_displayed=True) if is_formula else out.listing(start, end)
            self._skip_until = end
        elif tag == "Strikethrough":
            out.mark(Origin.DOUBTFUL, start, end)
        elif tag not in _SPANS:
            if tag == "BlockQuote":
                _mark_quotation(out, start, end)
            self._lists += tag in _NOT_SENTENCES
            out.block(Kind.HEADING if tag == "Heading" else Kind.ITEM if self._lists else Kind.PARAGRAPH)


def _columns_left_open(source: str, events: list[Event]) -> int:
    """Of a table that reaches the end of the source."""
    if not events or events[-1][:2] != ("End", "Table") or source[events[-1][3] :]:
        return 0
    return next(
        len(value["Table"])
        for name, value, *_ in reversed(events)
        if name == "Start" and "Table" in value and isinstance(value, dict)
    )


def scan(out: Builder, syntax: Syntax) -> None:
    table = f"{'| ' * out.state}|\n{'|-' * out.state}|\n" if out.state else ""
    out.lead_with(lead := definitions_for(out.source, out.labels) + table)
    hide_front_matter(out, len(lead))
    source = myst.open_directives(out, out.source)
    if "(teachbs:" in source:
        source = _LINK_COMMENT.sub(lambda comment: f"<!--{comment[1]}-->".ljust(len(comment[0])), source)
    out.source = hide_extras(out, source, syntax.format == "mdx")
    walk, events = _Walk(out, syntax.format == "mdx"), _events(out)
    for event in events:
        walk.event(*event)
    walk.flush()
    out.state = _columns_left_open(out.source, events)
