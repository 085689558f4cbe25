"""Plain text, as in mail and notes."""

import re
from itertools import groupby

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.builder import Builder, Kind, Origin, blank
from teachbs_lsp.prose.formats.inline import Closers, Inline, Line, Paragraphs, between, keep, split_lines
from teachbs_lsp.prose.formats.replies import ATTRIBUTION, EARLIER_MAIL, line_above

BULLET = re.compile(r"(?:[-*+•‣◦–]|\(?(?:\d{1,2}|[a-z])[.)])\s+(?:\[[ xX]\]\s+)?")
_MARGINS = re.compile(r"^[ \t]*+>(?!=)[> \t]*+", re.MULTILINE)
_FENCE = re.compile("```")
_INDENT_OF_A_LIST = 3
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


def _mark_indented(out: Builder, lines: list[Line]) -> None:
    """A paragraph that is set in from the text before it is a quotation or a listing."""
    above: Line | None = None
    is_set_in = is_led_into = False
    for has_text, run in groupby(lines, lambda line: bool(line.text)):
        if not has_text:
            continue
        paragraph = list(run)
        depth = min(line.indent for line in paragraph) - (above.indent if above else 0)
        # One line alone may only have the indent of a paragraph's first line.
        is_set_in = (
            above is not None
            and not BULLET.match(paragraph[0].text)
            and depth > (1 if is_set_in or is_led_into else _INDENT_OF_A_LIST)
            and (len(paragraph) > 1 or is_set_in or is_led_into)
        )
        if is_set_in:
            out.mark(Origin.QUOTED, paragraph[0].start, paragraph[-1].end)
        else:
            above, is_led_into = paragraph[-1], paragraph[-1].text.endswith(":")


def _scan_mail(out: Builder, lines: list[Line]) -> None:
    _mark_indented(out, lines)
    for is_quoted, run in groupby(lines, lambda line: bool(_MARGINS.match(line.text))):
        part = list(run)
        if is_quoted:
            above = line_above(out.written, part[0].start)
            is_introduced = above.endswith(":") and not ATTRIBUTION.search(above)
            out.mark(Origin.QUOTED if is_introduced else Origin.REPLY, part[0].start, part[-1].end)
            part = list(map(_unquoted, part))
        scan_lines(out, part)


def _unquoted(line: Line) -> Line:
    text = line.text.lstrip("> \t")
    return line._replace(start=line.end - len(text), text=text)


def scan(out: Builder, _syntax: Syntax) -> None:
    """`out.state` says that an earlier mail has begun, which takes the rest of the text."""
    earlier = EARLIER_MAIL.search(out.source, int(out.is_first))  # A mail's own headers are at its very start.
    if out.state or earlier:
        out.mark(Origin.REPLY, earlier.start() if earlier and not out.state else 0, len(out.source))
        out.state = True
    lines = split_lines(out.source)
    out.source = _MARGINS.sub(lambda marks: blank(marks[0]), out.source)
    closers, at = Closers(out, lines), 0
    while at < len(lines):
        first, at = at, at + 1
        if fence := _FENCE.match(lines[first].text):
            at = closers.past(fence[0], first)
            out.mark(Origin.DOUBTFUL, lines[first].start, lines[at - 1].end)
    _scan_mail(out, lines)
