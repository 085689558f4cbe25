"""Bytes to text and back, with line ends left as they are."""

import codecs
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.limits import MAX_FILE_BYTES

_MARK = "\ufeff"
_UNICODE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")  # The first mark begins with the third.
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
    marked = next((name for name in _UNICODE if data.startswith(_MARK.encode(name))), "")
    if not (encoding or marked):
        return _decode_undeclared(data)
    try:
        name = codecs.lookup(encoding or marked).name.replace("utf-8-sig", "utf-8")
        if name in ("utf-16", "utf-32"):
            name = marked if marked.startswith(name) else f"{name}-le"
        whole = data.decode(name)
    except UnicodeDecodeError as error:
        raise InputError(f"{_cause(error)}; {_ADVICE}") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"cannot be read as {encoding}: there is no such text encoding") from error
    text = whole.lstrip(_MARK)
    return Decoded(text, name, whole[: len(whole) - len(text)])


def _decode_undeclared(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes  # Slow to import.

    # Unlimited, it reads "£5" as "Ł5". With its own threshold, it turns down prose that is dense with markup.
    matches = from_bytes(data, cp_isolation=[*_UNICODE, "cp1252"], threshold=math.inf, preemptive_behaviour=False)
    mess = {match.encoding: match.chaos for match in matches}
    if b"\0" in data:
        if (best := matches.best()) and best.chaos < 0.2 and "\0" not in str(best):
            name = "UTF-32" if "32" in best.encoding else "UTF-16"
            raise InputError(f"looks like {name} without a byte order mark; {_ADVICE}")
        line = data.count(b"\n", 0, data.index(0)) + 1
        raise BinaryError(f"is a binary file, not text (a NUL byte on line {line})")
    try:
        return Decoded(data.decode())
    except UnicodeDecodeError as error:
        if mess.get("cp1252", math.inf) > 1 or _is_mostly_utf_8(data):
            raise InputError(f"{_cause(error)}; {_ADVICE}") from error
        return replace(decode(data, "cp1252"), note=f"{_cause(error)}, so it was read as Windows-1252")


def _is_mostly_utf_8(data: bytes) -> bool:
    """Such a file is damaged: any other encoding would garble more characters than it mends."""
    text = data.decode(errors="replace")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd")


def _cause(error: UnicodeDecodeError) -> str:
    line = error.object.count(b"\n", 0, error.start) + 1
    return f"is not valid {error.encoding.upper()} (byte 0x{error.object[error.start]:02x} on line {line})"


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
