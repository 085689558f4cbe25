"""Org."""

import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.attributes import origin_of
from teachbs_lsp.prose.formats.inline import (
    Closers,
    Inline,
    Paragraphs,
    aside,
    between,
    citation,
    keep,
    line_break,
    omit,
    paragraph_stop,
    split_lines,
    stand_in,
    with_notes,
)

_INLINE = Inline(
    r"[\[<{@\\$~=*/_+]|\bsrc_",
    (r"\[\[[^\[\]]{1,500}+\]\[(?P<text>[^\[\]]{1,500}+)\]\]", keep),
    (r"\[fn:[\w-]{0,40}+:(?P<text>[^\[\]]{1,2000}+)\]", aside),
    (r"\[fn:[\w-]{1,40}+\]|\[\d{0,4}(?:%|/\d{0,4})\]|<<[^<>]{1,100}+>>|@@[^@]{1,300}+@@", omit),
    (r"\\\\", line_break),
    (r"\[cite(?:/[\w/-]{1,30}+)?:(?:(?P<note>[^\[\]@;]{1,300}+)|@[^\s\[\];]{1,80}+|;){1,40}+\]", with_notes(citation)),
    (r"\[\[[^\[\]]{1,500}+\]\]|[<\[]\d{4}-\d\d-\d\d[^<>\[\]]{0,40}+[>\]]|\{\{\{[^{}]{1,200}+\}\}\}", stand_in),
    (r"src_\w{1,20}+(?:\[[^\[\]]{0,200}+\])?\{[^{}]{0,300}+\}", stand_in),
    (r"\\[(\[][^\n]{1,300}?\\[)\]]|\$\$[^$]{1,600}+\$\$|\\[a-zA-Z]{1,30}+(?:\{[^{}]{0,200}+\})*+", stand_in),
    (rf"{between('~')}|{between('=')}|{between('$')}", stand_in),
    *((rf"(?<![:/.~]){between(mark)}", keep) for mark in "*/_+"),
)
_HEADLINE = re.compile(r"\*+ +(?:(?:TODO|DONE|NEXT|WAIT(?:ING)?|HOLD|CANCELL?ED|STARTED|COMMENT)\b *)?(?:\[#\w\] *)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]+:$")
_BLOCK = re.compile(
    r"#\+begin_(src|example|export|comment|latex|html|ascii)\b|\\begin(\{[a-z*]+\})|:(properties|logbook):$"
)
_SPECIAL_BLOCK = re.compile(r"#\+begin_([\w-]++)")
_TITLE = re.compile(r"#\+(?:title|subtitle|caption|description): *", re.IGNORECASE)
_NOT_PROSE = re.compile(r"#\+|:(?: |$)|:[\w-]+:|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|-{5,}$|\|[-+|]+$")
_ITEM = re.compile(r"(?:[-+*]|\d{1,3}[.)])\s+(?:\[[ X-]\] +)?(?:[^:]{1,80} :: *)?|\[fn:[\w-]+\] *")


def scan(out: Builder, _syntax: Syntax) -> None:
    lines, paragraphs = split_lines(out.source), Paragraphs(out, _INLINE)
    closers, at = Closers(out, lines), 0
    while at < len(lines):
        line, at = lines[at], at + 1
        text = line.text
        if block := _BLOCK.match(text.lower()):
            closer = f"#+end_{block[1]}" if block[1] else f"\\end{block[2]}" if block[2] else ":end:"
            first, at = at - 1, closers.past(closer, at - 1)
            is_shown = block[2] or block[1] in ("src", "example")
            paragraphs.listing(lines[first:at] if is_shown else [], is_formula=bool(block[2]))
        elif (block := _SPECIAL_BLOCK.match(text.lower())) and (origin := origin_of(block[1])):
            paragraphs.begin()
            out.mark(origin, line.start, lines[closers.past(f"#+end_{block[1]}", at - 1) - 1].end)
        elif text.lower().startswith("#+results"):
            paragraphs.begin()  # A program wrote what follows.
            out.mark(Origin.DOUBTFUL, line.start, out.paragraph_end(line.start))
        elif text == "\\[":
            first, at = at - 1, min(closers.past("\\]", at - 1), paragraph_stop(lines, at))
            paragraphs.listing(lines[first:at], is_formula=True)
        elif text.startswith(": "):
            paragraphs.listing([line])
        elif not line.indent and (headline := _HEADLINE.match(text)):
            tags = _TAGS.search(text)
            paragraphs.alone(Kind.HEADING, line.start + headline.end(), line.start + tags.start() if tags else line.end)
        elif title := _TITLE.match(text):
            paragraphs.alone(Kind.HEADING, line.start + title.end(), line.end)
        elif text == "#" or text.startswith("# "):
            paragraphs.comment(line)
        elif not text or _NOT_PROSE.match(text):
            paragraphs.begin()
        elif text.startswith("|"):
            paragraphs.cells(line)
        elif item := _ITEM.match(text):
            paragraphs.item(line.start + item.end(), line.end)
        else:
            paragraphs.add(line.start, line.end)
    paragraphs.begin()
