"""The standard streams, which may be closed, broken, or in an encoding that lacks the writer's characters."""

import io
import os
import sys
from typing import BinaryIO, TextIO

from teachbs_lsp.core.errors import InputError


class ReportBuffer(io.TextIOWrapper):
    """Stands in for standard output under --output, so that a run that is stopped leaves the last report whole."""


def prepare_streams() -> None:
    # Otherwise the next file to be opened would get a closed stream's descriptor, and with it a library's messages.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if sys.stdout is None:
        raise InputError("standard output is closed, so the report cannot be written")
    if sys.platform == "win32":  # The classic console prints colour codes as text until it is told to obey them.
        import colorama

        colorama.just_fix_windows_console()


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def discard(stream: TextIO) -> None:
    """Give up on a stream. Python would try to flush it again at exit, complain, and change the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        discard(sys.stdout)
        raise
