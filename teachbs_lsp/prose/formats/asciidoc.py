"""AsciiDoc."""

import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind
from teachbs_lsp.prose.formats.inline import (
    Closers,
    Inline,
    Paragraphs,
    aside,
    between,
    keep,
    omit,
    paragraph_stop,
    reads_as,
    split_lines,
    stand_in,
)

_INLINE = Inline(
    r"[`+{<\[(*_#^~]|[\"']`|\b[a-z]{3,9}:",
    (r"footnote:[\w-]{0,40}+\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,200}+\]){1,2000}+)\]", aside),
    (r"(?:https?|link|xref|mailto):[^\s\[]{1,500}+\[(?P<text>[^\[\]=^]{1,300}+)\^?\]", keep),
    (r"<<[^<>,]{1,100}+, *(?P<text>[^<>]{1,300}+)>>", keep),
    (r"[a-z]{3,9}:[^\s\[]{0,500}+\[[^\[\]]{0,500}+\]|<<[^<>]{1,100}+>>|\{[\w:-]{1,60}+\}", stand_in),
    (r"\"`(?P<text>[^`]{1,500}+)`\"|'`(?P<text>[^`]{1,500}+)`'", keep),
    (r"`'", reads_as("'")),
    (r"``[^`]{1,500}+``|(?<!\w)`(?!\s)[^`]{1,500}+(?<!\s)`(?!\w)", stand_in),
    (r"`", stand_in),  # On its own it is the name of a key or a mark.
    (rf"\+\+\+?[^+]{{1,500}}+\+\+\+?|{between('+')}|~[^\s~]{{1,30}}+~", stand_in),
    (r"\[\[[^\[\]]{1,100}+\]\]|\[[.#]?[\w.-]{1,60}+\](?=[#*_`])|\(\(\([^()]{1,200}+\)\)\)", omit),
    (r"\^[^\s^]{1,30}+\^|\+(?<= \+)(?= *+(?:\n|$))", omit),
    (r"\*\*(?P<text>[^*]{1,600}+)\*\*|__(?P<text>[^_]{1,600}+)__|##(?P<text>[^#]{1,600}+)##", keep),
    *((between(mark), keep) for mark in "*_#"),
)
_VERBATIM = re.compile(r"-{4,}$|\.{4,}$|\+{4,}$|/{4,}$|```")
_VERBATIM_STYLE = re.compile(r"\[(?:source|listing|literal|stem|latexmath|asciimath|plantuml|mermaid|comment)\b")
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +|\.(?=[^\s.])")
_NOT_PROSE = re.compile(r"([=*_])\1{3,}$|--$|\+$|[|,:]===|'''|<<<|:!?[\w-]+!?:|\[.*\]$|[a-z]+::\S*\[")
_ITEM = re.compile(
    r"(?:[*.]{1,5}|-|\d{1,3}\.|<\d+>)\s+(?:\[[ x*]\] +)?"
    r"|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|[^:]{1,80}::+(?: +|$)"
)
_CELL = re.compile(r"[\d.+*<>^]{0,8}[adehlms]?(?=\|)")


def scan(out: Builder, _syntax: Syntax) -> None:
    lines, paragraphs = split_lines(out.source), Paragraphs(out, _INLINE)
    closers, at = Closers(out, lines), 0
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
