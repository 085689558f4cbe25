"""Reads and changes the files that users keep, so that no crash or second writer loses any of one."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.prose.decoding import read_file

_LOCK_FILE = ".lock"
_CONFLICT = re.compile(r"(?:<{7}|>{7})(?:\s|$)")


class VersionError(InputError):
    """The file is ours, but another release wrote it."""


def read_stored(path: Path) -> str | None:
    """None if there is no such file."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises inside a folder that we may not read.
        return None
    if not path.is_file():
        raise InputError("is not a regular file")
    decoded = read_file(path)
    if decoded.note:
        raise InputError("is not valid UTF-8")
    for number, line in enumerate(decoded.text.splitlines(), 1):
        if _CONFLICT.match(line):
            raise InputError(f"has a merge conflict on line {number}")
    return decoded.text


def parse_versioned(text: str, format_name: str, version: int) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON ({first_line(error)})") from error
    if not isinstance(data, dict) or data.get("format") != format_name:
        raise InputError(f"is not a {format_name} file")
    if data.get("version") != version:
        raise VersionError(f"has format version {data.get('version')!r}, and this TeachBS reads version {version}")
    return data


def require_writable(path: Path) -> None:
    """Replacing a file needs only the right to write its folder, so the file's own mode must be asked."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError("is read-only")


def write_atomically(path: Path, text: str) -> None:
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, temporary) if path.exists() else Path(temporary).chmod(0o644)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _hide_from_git(lock: Path) -> None:
    file = lock.with_name(".gitignore")
    with suppress(InputError):  # The user's own file, which we cannot read or may not write, stays as it is.
        if not file.is_symlink() and lock.name not in (text := read_stored(file) or "").splitlines():
            require_writable(file)
            write_atomically(file, with_line(text, lock.name))


def with_line(text: str, line: str) -> str:
    """`text` with one more line, which ends as the others do."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    return text + (line_end if text and not text.endswith("\n") else "") + line + line_end


def update(
    path: Path, change: Callable[[Callable[[], str | None]], str], project: Path | None, lock_folder: Path | None = None
) -> None:
    """Replace a file, under a lock, by what `change` makes of it; `change` is handed a way to read it.

    A project's file must lie inside `project` once links are followed, since anyone may have written the project.
    """
    from filelock import FileLock, Timeout  # Slow to import.

    try:
        target, lock = Path(os.path.realpath(path)), (lock_folder or path.parent) / _LOCK_FILE
        if project and not all(Path(os.path.realpath(p)).is_relative_to(project.resolve()) for p in (path, lock)):
            raise InputError("is a link that leads out of the project")
        if project and (lock.is_symlink() or (target.parent != path.parent.resolve() and ".git" in target.parts)):
            raise InputError("is a link to a file that TeachBS must not write")
        require_writable(target)
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, timeout=10):
            if project:
                _hide_from_git(lock)
            write_atomically(target, change(lambda: read_stored(target)))
    except Timeout as error:
        raise InputError(f"{path} is locked by another program, and was left as it is") from error
    except InputError as error:
        raise InputError(f"{path} {error}, and was left as it is") from error
    except OSError as error:
        raise InputError(f"{path} could not be written ({first_line(error)}), and was left as it is") from error
