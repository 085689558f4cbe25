"""A saved mail: its subject and its text. The `email` package reads the headers, but gives no positions."""

import re
from collections.abc import Iterator
from email import message_from_string, policy
from email.message import Message
from itertools import pairwise
from typing import NamedTuple

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin, blank
from teachbs_lsp.prose.formats import html, plain

_HEADERS = re.compile(r"(?:From [^\n]*+\n)?(?:[\w-]++:[^\n]*+(?:\n|$)(?:[ \t]++\S[^\n]*+\n)*+)*+")
_SUBJECT = re.compile(
    r"^Subject: *+(?:(?:re|fwd?): *+|\[[^\]\n]*+\] *+)*+([^\n]*+(?:\n[ \t]++\S[^\n]*+)*+)", re.I | re.M
)
_QUOTED_PRINTABLE = re.compile(r"(?:=[0-9A-F]{2}|= *+\n)++")
_BYTE = re.compile(r"=([0-9A-F]{2})")
_NO_WIDTH = "\u200b"  # Cleaning drops it.
_MOST_DEPTH = 10


class _Part(NamedTuple):
    headers: Message
    start: int  # Of its body.
    end: int


def _parts(source: str, start: int, end: int, depth: int = 0) -> Iterator[_Part]:
    """Those that hold text and are not attached."""
    head = _HEADERS.match(source, start, end)
    start, headers = head.end() if head else start, message_from_string(head[0] if head else "")
    if headers.get_content_maintype() == "multipart" and (boundary := headers.get_boundary()) and depth < _MOST_DEPTH:
        edges = re.compile(rf"^--{re.escape(boundary)}(?:--)? *+(?:\n|$)|\Z", re.MULTILINE).finditer(source, start, end)
        for before, after in pairwise(edges):
            if not before[0].rstrip().endswith(f"{boundary}--"):
                yield from _parts(source, before.end(), after.start(), depth + 1)
    elif (
        headers.get_content_type() in ("text/plain", "text/html") and headers.get_content_disposition() != "attachment"
    ):
        yield _Part(headers, start, end)


def _unquoted(escapes: re.Match[str], charset: str) -> str:
    """The same length, with the characters first."""
    text = bytes.fromhex("".join(_BYTE.findall(escapes[0]))).decode(charset, "replace")
    return text.replace("\xa0", " ").replace("\r", " ").ljust(len(escapes[0]), _NO_WIDTH)


def _body(source: str, part: _Part) -> str:
    text, encoding = source[part.start : part.end], str(part.headers.get("Content-Transfer-Encoding", "")).lower()
    if "base64" in encoding:
        raise InputError("is a mail whose text is encoded in base64; save or paste it as plain text, and give that")
    if "quoted-printable" not in encoding:
        return text
    charset = part.headers.get_content_charset("utf-8")
    try:
        return _QUOTED_PRINTABLE.sub(lambda escapes: _unquoted(escapes, charset), text)
    except LookupError:
        raise InputError(f"is a mail in the unknown character set {charset!r}") from None


def scan(out: Builder, syntax: Syntax) -> None:
    source, head = out.source, _HEADERS.match(out.source)
    out.mark(Origin.DOUBTFUL, 0, len(source))  # It is a record of what was sent, and may be signed.
    if head and (subject := _SUBJECT.search(head[0])):
        out.block(Kind.HEADING)
        if "=?" in subject[1]:
            out.put(str(policy.default.header_fetch_parse("Subject", subject[1])), *subject.span(1))
        else:
            out.text(*subject.span(1))
        out.block()
    parts = list(_parts(source, 0, len(source)))
    is_html = all(part.headers.get_content_subtype() == "html" for part in parts)
    pieces, done = [], 0
    for part in (part for part in parts if is_html or part.headers.get_content_subtype() == "plain"):
        pieces += [blank(source[done : part.start]), _body(source, part)]
        done = part.end
    out.source = out.written = "".join([*pieces, blank(source[done:])])
    (html if is_html else plain).scan(out, syntax)
