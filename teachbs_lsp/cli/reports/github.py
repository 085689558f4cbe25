"""GitHub Actions workflow commands, which show as annotations on a pull request."""

from collections import Counter
from collections.abc import Iterable

from teachbs_lsp.cli.reports import Checked, hosted_path
from teachbs_lsp.cli.terminal import counted, say, visible
from teachbs_lsp.core.wording import explained

_LEVELS = {"error": "error", "warning": "warning", "information": "notice", "hint": "notice"}
_SHOWN = 10  # GitHub shows this many annotations of a level for each step.


def _data(text: str) -> str:
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: object) -> str:
    return _data(str(value)).replace(":", "%3A").replace(",", "%2C")


def findings(files: Iterable[Checked]) -> None:
    levels: Counter[str] = Counter()
    file_count = 0
    for document, found, _ in files:
        name, file_count = hosted_path(document).as_posix(), file_count + 1
        for finding in found:
            (line, column), (end_line, end_column) = (document.position(finding.start), document.position(finding.end))
            place = {"file": name, "line": line, "endLine": end_line}
            if line == end_line:  # GitHub takes columns only within one line.
                place |= {"col": column, "endColumn": end_column}
            properties = ",".join(
                f"{k}={_property(v)}" for k, v in {**place, "title": f"TeachBS {finding.code}"}.items()
            )
            levels[level := _LEVELS[finding.severity]] += 1
            print(f"::{level} {properties}::{_data(explained(finding))}")
            if levels[level] > _SHOWN:  # The log has the message of a command, but not its place.
                say(f"{name}:{line}:{column}: {finding.code}: {explained(finding)}")
    total = f"{counted(levels.total(), 'finding')} in {counted(file_count, 'file')}."
    hidden = sum(max(count - _SHOWN, 0) for count in levels.values())
    say(f"{total} GitHub annotates {_SHOWN} of each level; this log has the other {hidden:,}." if hidden else total)
