"""`--output FILE`: a report as UTF-8, which a redirect in PowerShell would not give, and never over a text to check."""

import argparse
import io
import os
import re
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path

from teachbs_lsp.cli.streams import ReportBuffer
from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.workspace.files import require_writable

_EDGE_BYTES = 1000
# How the reports start or end that may be saved under a prose format's suffix.
_START = re.compile(
    rb"<!DOCTYPE html>.*<title>TeachBS report</title>|[^\n]+: (?:overall \d+\.\d, fluency |no prose\r?\n)", re.DOTALL
)
_END = re.compile(
    rb"^(?:(?:No|[\d,]+) findings? in [\d,]+ files?\.|Cross-entropy is in nats per predicted token\..*"
    rb"|Rewrites for [\d,]+ of [\d,]+ sentences?\. No file was changed\.)\s*\Z",
    re.MULTILINE,
)


def add_output(parser: argparse.ArgumentParser, what: str = "the report as UTF-8") -> None:
    parser.add_argument("--output", dest="report_file", metavar="FILE", help=f"write {what} to this file")


def report_file(arguments: argparse.Namespace) -> Path | None:
    name = getattr(arguments, "report_file", None)
    return None if name in (None, "-") else Path(str(name))


def is_report(path: Path) -> bool:
    """Whether TeachBS wrote it, so that it is not one of the writer's texts."""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(_EDGE_BYTES)
        file.seek(max(file.seek(0, os.SEEK_END) - _EDGE_BYTES, 0))
        return bool(_START.match(start) or _END.search(file.read()))
    return False


def require_apart(output: Path | None, text: Path | None) -> None:
    """`text` is None for standard input."""
    with suppress(OSError, ValueError):
        if output and output.is_file() and os.path.samestat(output.stat(), text.stat() if text else os.fstat(0)):
            raise InputError(
                f"{output} is one of the texts to read, so it was left as it is; give --output another name"
            )


def require_room(path: Path) -> None:
    """Before the work, which may take minutes."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"--output must name a file in a folder that exists, which {str(path)!r} does not")
    try:
        require_writable(path if path.exists() else path.parent)
    except InputError as error:
        raise InputError(f"{path if path.exists() else path.parent} {error}, so it cannot be written") from error


def write_report(path: Path, execute: Callable[[], int], is_worth_keeping: Callable[[], bool]) -> int:
    """Runs a command with what it prints going to `path`, and gives its exit status."""
    require_room(path)
    content = io.BytesIO()
    with redirect_stdout(ReportBuffer(content, "utf-8", "backslashreplace", "\n", write_through=True)):
        status, report = execute(), content.getvalue()
    if is_worth_keeping():
        try:
            path.write_bytes(report)
        except OSError as error:
            raise InputError(f"{path} could not be written ({first_line(error)})") from error
    return status
