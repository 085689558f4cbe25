"""Unified diffs, as `git apply` and `patch -p1` take them."""

import difflib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.cli.terminal import say, styled, visible

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEEDS_QUOTES = re.compile(rb'[\x00-\x1f\x7f"\\]')
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def _label(side: str, document: InputFile) -> bytes:
    """Neither tool follows a link, or takes "..". A file outside the current folder is named from the root."""
    path = Path(document.name)
    if document.path:
        path, here = Path(os.path.realpath(document.path)), Path.cwd().resolve()
        path = path.relative_to(here if path.is_relative_to(here) else path.anchor)
    name = os.fsencode(f"{side}/{path.as_posix()}")
    if _NEEDS_QUOTES.search(name):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % match[0][0], name)
    return name + b"\t" * (b" " in name)


def _hunks(old: str, new: str) -> Iterator[str]:
    for line in list(difflib.unified_diff(_LINE.findall(old), _LINE.findall(new)))[2:]:
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def print_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def print_diff(document: InputFile, text: str) -> None:
    """A terminal gets harmless text in colour. Anything else gets the file's own bytes, which a patch must match."""
    source, header = document.source, b"--- %s\n+++ %s\n" % (_label("a", document), _label("b", document))
    if sys.stdout.isatty():
        for line in header.decode(errors="replace").split("\n")[:-1]:
            print(styled(visible(line), "bold"))
        for line in "".join(_hunks(source.text, text)).split("\n")[:-1]:
            print(styled(visible(line), _COLOURS[line[0]]) if line[0] in _COLOURS else visible(line))
        return
    mark, encoding = source.byte_order_mark, source.encoding
    if "\n".encode(encoding) != b"\n":
        say(f"{document.name}: no patch applies to a file in {encoding.upper()}, so use --write to make these changes")
        mark, encoding = "", "utf-8"
    print_bytes(header + "".join(_hunks(mark + source.text, mark + text)).encode(encoding))
