"""AsciiDoc."""

import re

import regex

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.attributes import origin_of, read_attributes, read_value
from teachbs_lsp.prose.formats.front_matter import hide_front_matter
from teachbs_lsp.prose.formats.inline import (
    Closers,
    Inline,
    Line,
    Paragraphs,
    aside,
    between,
    keep,
    line_break,
    omit,
    paragraph_stop,
    reads_as,
    split_lines,
    stand_in,
)


def _quotation(inline: Inline, out: Builder, match: regex.Match[str], depth: int) -> None:
    out.mark(Origin.QUOTED, *match.span())
    keep(inline, out, match, depth)


_INLINE = Inline(
    r"[`+{<\[(*_#^~]|[\"']`|\b[a-z]{3,9}:",
    (r"footnote:[\w-]{0,40}+\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,200}+\]){1,2000}+)\]", aside),
    (r"(?:https?|link|xref|mailto):[^\s\[]{1,500}+\[(?P<text>[^\[\]=^]{1,300}+)\^?\]", keep),
    (r"<<[^<>,]{1,100}+, *(?P<text>[^<>]{1,300}+)>>", keep),
    (r"[a-z]{3,9}:[^\s\[]{0,500}+\[[^\[\]]{0,500}+\]|<<[^<>]{1,100}+>>|\{[\w:-]{1,60}+\}", stand_in),
    (r"\"`(?P<text>[^`]{1,500}+)`\"|'`(?P<text>[^`]{1,500}+)`'", _quotation),
    (r"`'", reads_as("'")),
    (r"``[^`]{1,500}+``|(?<!\w)`(?!\s)[^`]{1,500}+(?<!\s)`(?!\w)", stand_in),
    (r"`", stand_in),  # On its own it is the name of a key or a mark.
    (rf"\+\+\+?[^+]{{1,500}}+\+\+\+?|{between('+')}|~[^\s~]{{1,30}}+~", stand_in),
    (r"\[\[[^\[\]]{1,100}+\]\]|\[[.#]?[\w.-]{1,60}+\](?=[#*_`])|\(\(\([^()]{1,200}+\)\)\)", omit),
    (r"\^[^\s^]{1,30}+\^", omit),
    (r"\+(?<= \+)(?= *+(?:\n|$))", line_break),
    (r"\*\*(?P<text>[^*]{1,600}+)\*\*|__(?P<text>[^_]{1,600}+)__|##(?P<text>[^#]{1,600}+)##", keep),
    *((between(mark), keep) for mark in "*_#"),
)
_VERBATIM = re.compile(r"-{4,}$|\.{4,}$|\+{4,}$|/{4,}$|```")
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|stem|latexmath|asciimath|plantuml|mermaid|ditaa|graphviz|pass|comment)\b"
)
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +|\.(?=[^\s.])")
_NOT_PROSE = re.compile(r"([=*_])\1{3,}$|--$|\+$|[|,:]===|'''|<<<|:!?[\w-]+!?:|\[.*\]$|[a-z]+::\S*\[")
_ITEM = re.compile(
    r"(?:[*.]{1,5}|-|\d{1,3}\.|<\d+>)\s+(?:\[[ x*]\] +)?"
    r"|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|[^:]{1,80}::+(?: +|$)"
)
_CELL = re.compile(r"[\d.+*<>^]{0,8}[adehlms]?(?=\|)")
_STYLE = re.compile(r"\[(?P<name>[a-z]*+)(?P<roles>(?:[.#%][\w-]++)*+)(?P<rest>[^\n]*)\]$")
_DELIMITER = re.compile(r"([=*_])\1{3,}$|--$|[|,:]===$")
_SHOWN = re.compile(r""":(?:description|doctitle|navtitle): ++(.+)|image::\S*?\[([^\]=,"]++)[,\]]""")


def _mark_block(out: Builder, lines: list[Line], at: int, closers: Closers) -> int:
    """Marks the block that the line at `at` opens or gives a style to. Returns the index after all that is marked."""
    text, first = lines[at].text, at
    if style := _STYLE.match(text):
        origin = origin_of(style["name"] + style["roles"], style["rest"].replace(",", " "))
        origin = Origin.DOUBTFUL if re.search(r"\bformat=\"?[cdt]sv", text) else origin
        first = at + 1
        while origin and first < len(lines) and (_STYLE.match(lines[first].text) or _HEADING.match(lines[first].text)):
            first += 1
    else:
        origin = {"_": Origin.QUOTED, ",": Origin.DOUBTFUL, ":": Origin.DOUBTFUL}.get(text[0])
        origin = origin if _DELIMITER.match(text) else None
    if not origin or first == len(lines):
        return at
    is_delimited = _DELIMITER.match(lines[first].text)
    stop = closers.past(lines[first].text, first) if is_delimited else paragraph_stop(lines, first)
    out.mark(origin, lines[first].start, lines[stop - 1].end)
    return stop


def scan(out: Builder, _syntax: Syntax) -> None:
    hide_front_matter(out)
    lines, paragraphs = split_lines(out.source), Paragraphs(out, _INLINE)
    closers, at, marked_until = Closers(out, lines), 0, 0
    while at < len(lines):
        line, at = lines[at], at + 1
        text = line.text
        if fence := _VERBATIM.match(text):
            first, at = at - 1, closers.past(fence[0], at - 1)
            paragraphs.listing(lines[first:at] if text[0] != "/" else [])
        elif text.startswith("//"):
            paragraphs.comment(line)
        elif _VERBATIM_STYLE.match(text):
            first = at
            while at < len(lines) and lines[at].text and not _VERBATIM.match(lines[at].text):
                at += 1
            paragraphs.listing(lines[first:at] if not text.startswith("[comment") else [])
        elif not text or _NOT_PROSE.match(text):
            paragraphs.begin()
            read_attributes(out, line.start, line.end)
            if shown := _SHOWN.match(out.source, line.start, line.end):
                read_value(out, *shown.span(shown.lastindex or 0))
            if text and at > marked_until:
                marked_until = _mark_block(out, lines, at - 1, closers)
        elif text.startswith("> "):
            out.mark(Origin.QUOTED, line.start, line.end)
            paragraphs.flush()
            paragraphs.add(line.start + 2, line.end)
        elif not paragraphs.is_open and (heading := _HEADING.match(text)):
            paragraphs.alone(Kind.HEADING, line.start + heading.end(), line.end)
        elif cell := _CELL.match(text):
            paragraphs.cells(line._replace(start=line.start + cell.end(), text=text[cell.end() :]))
        elif item := _ITEM.match(text):
            paragraphs.item(line.start + item.end(), line.end)
        elif line.indent and not paragraphs.is_open:
            first, at = at - 1, paragraph_stop(lines, at)
            paragraphs.listing(lines[first:at])
        else:
            paragraphs.add(line.start, line.end)
    paragraphs.begin()
