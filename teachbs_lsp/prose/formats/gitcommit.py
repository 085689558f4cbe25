"""Git commit messages: the subject and body, without comments, trailers or the diff."""

import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.inline import Closers, Line, split_lines
from teachbs_lsp.prose.formats.plain import BULLET, scan_lines

_END = re.compile(r"^(?:. -{4,30} >8 -{4,30}|diff --git )", re.MULTILINE)
_PREFIX = re.compile(r"(?:(?:fixup|squash|amend)! )*(?:\[[^\]]{1,40}\] *|[\w./-]{1,40}(?:\([^)]{0,40}\))?!?: +)*")
_TRAILER = re.compile(r"(?:\w+(?:-\w+)+|Refs?|Fixes|Closes|Resolves|Cc|Link|Bug|Issue|See)(?:: | #)|\(cherry picked")


def scan(out: Builder, _syntax: Syntax) -> None:
    end = _END.search(out.source)
    lines = split_lines(out.source[: end.start()] if end else out.source)
    closers, body, has_subject, at = Closers(out, lines), list[Line](), False, 0
    in_list = False
    while at < len(lines):
        line, at = lines[at], at + 1
        if line.text.startswith("#") and not line.indent:
            scan_lines(out, body)
            body = []
            out.comment(line.start, line.end)
        elif line.text and not has_subject:
            has_subject = True
            prefix = _PREFIX.match(line.text)
            out.block(Kind.HEADING)
            if line.text.startswith(("fixup!", "squash!", "amend!")):  # Git finds the other commit by these words.
                out.mark(Origin.QUOTED, line.start, line.end)
            out.text(line.start + (prefix.end() if prefix else 0), line.end)
            out.block()
        elif line.text.startswith("```"):
            at = closers.past("```", at - 1)
            body.append(line._replace(text=""))
        else:
            if line.text.startswith(">") or (line.indent >= 4 and not in_list):
                out.mark(Origin.QUOTED, line.start, line.end)
            in_list = bool(BULLET.match(line.text) or (in_list and line.indent))
            is_code = line.indent >= 4 and not (body and body[-1].text)
            body.append(line._replace(text="") if is_code or _TRAILER.match(line.text) else line)
    scan_lines(out, body)
