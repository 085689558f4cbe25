"""Output for people: text made harmless, colour, and progress."""

import os
import re
import sys
import time
from types import TracebackType
from typing import Any, Self

from teachbs_lsp.cli.streams import ReportBuffer, discard

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"bold": 1, "dim": 2, "underline": 4, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}
_LONG_WORK_SECONDS = 1.0


def visible(text: str) -> str:
    """`text` with nothing that a terminal or a CI log would obey, and with its length unchanged."""
    text = _CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)
    return text.replace("##[", "#＃[")


def shown_path(name: str) -> str:
    return visible(f"./{name}" if name.lstrip().startswith("::") else name)


def styled(text: str, *styles: str) -> str:
    wanted = os.environ.get("FORCE_COLOR") or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
    if not wanted or os.environ.get("NO_COLOR") or isinstance(sys.stdout, ReportBuffer):
        return text
    return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{text}\x1b[0m"


def say(message: str) -> None:
    try:
        print(f"teachbs: {visible(message)}", file=sys.stderr)
    except OSError:  # Nobody hears, but the report and the exit status still count.
        discard(sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class ProgressBar:
    """Appears on standard error, if that is a terminal, once the work has taken a second."""

    def __init__(self, label: str) -> None:
        self._label, self._started = label, time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, _kind: type[BaseException] | None, _error: BaseException | None, _at: TracebackType | None
    ) -> None:
        if self._bar:
            self._bar.stop()

    def _update(self, **fields: Any) -> None:
        if self._bar is None:
            from rich import console, progress

            label = progress.TextColumn("{task.description}", markup=False)
            columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
            self._bar = progress.Progress(
                *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(visible(self._label), total=None)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], **fields)

    def advance(self, done: int, total: int) -> None:
        if time.monotonic() - self._started > _LONG_WORK_SECONDS and sys.stderr.isatty():
            self._update(completed=done, total=total)

    def describe(self, text: str) -> None:
        """For work of unknown length. A log gets each stage once."""
        if sys.stderr.isatty():
            self._update(description=visible(text))
        elif (stage := text.partition(":")[0]) != self._label:
            self._label = stage
            say(stage)
