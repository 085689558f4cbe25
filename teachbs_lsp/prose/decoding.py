"""Bytes to text and back, with line ends left as they are."""

import codecs
import math
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.limits import MAX_FILE_BYTES

_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]  # The best first. The first two need a byte order mark.
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


class BinaryError(InputError):
    """The file is not text."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str = "utf-8"  # A codec of fixed byte order, which adds no mark of its own.
    byte_order_mark: str = ""  # What stood before `text`.
    note: str = ""  # Says so when the encoding was a guess.

    def encode(self, text: str) -> bytes:
        """`text`, saved as this was."""
        return (self.byte_order_mark + text).encode(self.encoding)


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    name = encoding or _detected(data)
    if not encoding and name in ("utf_8", "cp1252") and b"\0" in data:
        kind = BinaryError if b"\0\0" in data else InputError  # A walk passes over the first in silence.
        raise kind(f"is a binary file, or UTF-16 without a byte order mark; if it is text, {_ADVICE}")
    try:
        codec = codecs.lookup(name).name.removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):  # Python would write these back in the machine's own byte order.
            codec += "-be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
        whole = data.decode(codec)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"is not valid {error.encoding.upper()} (byte 0x{error.object[error.start]:02x} on line {line})"
        raise InputError(f"{cause}; {_ADVICE}") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"cannot be read as {encoding}: there is no such text encoding") from error
    text = whole.lstrip("\ufeff")
    is_a_guess = codec == "cp1252" and not encoding
    note = "is not valid UTF-8, so it was read as Windows-1252; --encoding names another" if is_a_guess else ""
    return Decoded(text, codec, whole[: len(whole) - len(text)], note)


def _detected(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to import.

    # Its own ranking can put Windows-1252 above valid UTF-8, and its own threshold turns down dense markup.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    fitting = (match.encoding for match in matches if match.encoding != "cp1252" or match.chaos <= 1)
    return min(fitting, key=_ENCODINGS.index, default="utf_8")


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
