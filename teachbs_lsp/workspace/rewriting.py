"""Puts new text in a writer's file, and changes nothing else about the file."""

import os
import re
import shutil
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.prose.decoding import Decoded
from teachbs_lsp.workspace.files import require_writable

_LINE_END = re.compile(r"\r\n?|\n")
_CAN_COPY_ACLS = sys.platform == "linux"  # There they are extended attributes, which `copystat` copies.


class HalfWrittenError(InputError):
    """The one failure that does not leave the file as it was. The message names a whole copy."""


def _backup_of(target: Path) -> Path:
    """Where a file's text is kept while it is written in place. The whole name might be too long to extend."""
    return target.with_name(f".{target.name[:40]}.{zlib.crc32(os.fsencode(target.name)):08x}.teachbs-old")


def require_whole(path: Path) -> None:
    """Raise an `InputError` if a run was killed while it wrote this file in place."""
    target = Path(os.path.realpath(path))
    if target.name and os.path.isfile(backup := _backup_of(target)):  # noqa: PTH113 - never raises.
        with suppress(OSError):
            if backup.read_bytes() == target.read_bytes():  # The write had not begun, or the text was put back.
                return
        raise InputError(
            f"may be damaged, since a write to it was cut short. Its earlier text is in {backup}: "
            "copy that over it, or delete that if the file is whole"
        )


def rewrite(path: Path, source: Decoded, text: str) -> None:
    """Save `text` in the file that `source` was read from, or raise an `InputError` that says why not.

    It keeps the encoding, byte order mark, line ends, permissions, owner and links.
    """
    text = _with_line_ends_of(source.text, text)
    if text == source.text:
        return
    try:
        target = Path(os.path.realpath(path))
        if not target.is_file():
            raise InputError("is gone, or is not a regular file")
        require_writable(target)
        require_whole(target)
        _replace(target, source, source.encode(text))
    except HalfWrittenError:
        raise
    except UnicodeEncodeError as error:
        cause = f"is saved as {source.encoding}, which has no “{error.object[error.start]}”"
        raise InputError(f"{cause}, and was left as it is") from error
    except InputError as error:
        raise InputError(f"{error}, and was left as it is") from error
    except OSError as error:
        raise InputError(f"could not be written ({first_line(error)}), and was left as it is") from error


def _with_line_ends_of(original: str, text: str) -> str:
    """A file that mixes line ends has no kind for a new line to follow, and keeps each as it comes."""
    kinds = set(_LINE_END.findall(original))
    return _LINE_END.sub(kinds.pop(), text) if len(kinds) == 1 else text


def _replace(target: Path, source: Decoded, new: bytes) -> None:
    """A rename is atomic, but would part a file from its hard links, or from an owner or ACL that we cannot give."""
    old = source.encode(source.text)
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".teachbs-", suffix=".tmp")
    spare = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            can_rename = _CAN_COPY_ACLS and target.stat().st_nlink == 1 and _copy_owner(target, spare)
            if can_rename:
                shutil.copystat(target, spare)  # Before the write, which then sets the time.
            _fill(file, new if can_rename else old)
        if (now := target.read_bytes()) != old:
            is_same_text = now.decode(source.encoding, "replace") == source.byte_order_mark + source.text
            lossy = f"would not keep its other bytes if saved as {source.encoding}"
            raise InputError(lossy if is_same_text else "has changed since it was read")
        if can_rename:
            spare.replace(target)
        else:
            spare = spare.replace(_backup_of(target))
            _overwrite(target, old, new, spare)
    except HalfWrittenError:
        raise
    except BaseException:
        spare.unlink(missing_ok=True)
        raise
    spare.unlink(missing_ok=True)


def _copy_owner(original: Path, copy: Path) -> bool:
    wanted, given = original.stat(), copy.stat()
    if (wanted.st_uid, wanted.st_gid) != (given.st_uid, given.st_gid):  # Never so on Windows, which has no chown.
        try:
            os.chown(copy, wanted.st_uid, wanted.st_gid)
        except OSError:
            return False
    return True


def _overwrite(target: Path, old: bytes, new: bytes, backup: Path) -> None:
    file = target.open("r+b")
    try:
        with file:
            _fill(file, new)
    except BaseException:
        try:
            with target.open("r+b") as file:
                _fill(file, old)
        except OSError as error:
            cause = f"could not be written ({first_line(error)}), and may be damaged"
            raise HalfWrittenError(f"{cause}; its earlier text is in {backup}") from error
        raise


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())
