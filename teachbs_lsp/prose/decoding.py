"""Bytes to text, with line ends left as they are."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.limits import MAX_FILE_BYTES

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


class BinaryError(InputError):
    """The file is not text."""


class Decoded(NamedTuple):
    text: str
    note: str = ""  # Says so when the encoding was a guess.


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    encoding = encoding or next((name for bom, name in _BOMS if data.startswith(bom)), None)
    if encoding is None and b"\0" in data:
        sides = (data[1::2].count(0), data[::2].count(0))
        if max(sides) > len(data) * 0.3 and min(sides) < len(data) * 0.05:
            raise InputError("looks like UTF-16 without a byte order mark; " + _ADVICE)
        raise BinaryError("is a binary file, not text")
    try:
        return Decoded(data.decode(encoding or "utf-8").removeprefix("\ufeff"))
    except LookupError as error:
        raise InputError(f"cannot be read as {encoding}: there is no such text encoding") from error
    except UnicodeDecodeError as error:
        if encoding is None and _CONTROL.search(data):
            raise BinaryError("is a binary file, not text") from error
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"is not valid {error.encoding.upper()} (byte 0x{data[error.start]:02x} on line {line})"
        if encoding is None and _is_western(data):
            return Decoded(data.decode("cp1252"), f"{cause}, so it was read as Windows-1252")
        raise InputError(f"{cause}; {_ADVICE}") from error


def _is_western(data: bytes) -> bool:
    """Windows-1252 prose has its few high bytes apart; other scripts and damaged UTF-8 have them in runs."""
    not_western = rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{4}|[\xc2\xc3][\xa0-\xbf]|\xe2\x80[\x80-\xbf]|[\xfe\xff]{2}"
    return not re.search(not_western, data)


def read_stream(stream: BinaryIO, encoding: str | None = None) -> Decoded:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"too large to check: the limit is {MAX_FILE_BYTES // 10**6} MB")
    return decode(data, encoding)


def read_file(path: Path, encoding: str | None = None) -> Decoded:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, encoding)
    except OSError as error:
        raise InputError(first_line(error)) from error
