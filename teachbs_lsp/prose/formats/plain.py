"""Plain text, as in mail and notes."""

import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.builder import Builder, Kind, blank
from teachbs_lsp.prose.formats.inline import Inline, Line, Paragraphs, between, keep, split_lines

BULLET = re.compile(r"(?:[-*+•‣◦–]|\(?(?:\d{1,2}|[a-z])[.)])\s+(?:\[[ xX]\]\s+)?")
_QUOTE_MARKS = re.compile(r"^[ \t]{0,3}>[> \t]*", re.MULTILINE)
_RULE = re.compile(r"[-=_*~#+.\s]+")
_INLINE = Inline(r"[*_]", (between("*"), keep), (between("_"), keep))


def _stands_alone(line: Line, following: Line) -> bool:
    """A greeting or title: too short for its break to be a wrap."""
    words = line.text.split()
    short = len(words) <= (4 if line.text.endswith(",") else 6) and len(line.text) * 2 < len(following.text)
    signs_off = len(words) <= 3 and line.text.endswith(",") and len(following.text.split()) <= 3
    opens = line.text[0].isupper() and following.text[0].isupper()
    return (short or signs_off) and opens and words[-1].lower() not in FUNCTION_WORDS


def scan_lines(out: Builder, lines: list[Line]) -> None:
    paragraphs, previous, in_list = Paragraphs(out, _INLINE), None, False
    for line in lines:
        bullet = BULLET.match(line.text)
        if not line.text or _RULE.fullmatch(line.text):
            paragraphs.begin()
            previous, in_list = None, False
            continue
        if "teachbs" in line.text.lower():
            paragraphs.flush()
            if out.comment(line.start, line.end):
                continue
        # A wrapped sentence can also put "12." or a dash at the start of a line.
        if bullet and (in_list or previous is None or previous.text[-1] in ".:!?" or line.text[0] in "-*•1"):
            paragraphs.item(line.start + bullet.end(), line.end)
            in_list = True
        else:
            if previous and _stands_alone(previous, line):
                paragraphs.begin()
            paragraphs.add(line.start, line.end)
        previous = line
    paragraphs.begin(Kind.PARAGRAPH)


def scan(out: Builder, _syntax: Syntax) -> None:
    out.source = _QUOTE_MARKS.sub(lambda marks: blank(marks[0]), out.source)
    scan_lines(out, split_lines(out.source))
