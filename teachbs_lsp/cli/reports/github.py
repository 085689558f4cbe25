"""GitHub Actions workflow commands, which show as annotations on a pull request."""

from collections.abc import Iterable

from teachbs_lsp.cli.reports import Checked
from teachbs_lsp.cli.terminal import visible
from teachbs_lsp.core.wording import explained

_LEVELS = {"error": "error", "warning": "warning", "information": "notice", "hint": "notice"}


def _data(text: str) -> str:
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: object) -> str:
    return _data(str(value)).replace(":", "%3A").replace(",", "%2C")


def findings(files: Iterable[Checked]) -> None:
    for document, found in files:
        for finding in found:
            (line, column), (end_line, end_column) = (document.position(finding.start), document.position(finding.end))
            place = {"file": document.name, "line": line, "endLine": end_line}
            if line == end_line:  # GitHub takes columns only within one line.
                place |= {"col": column, "endColumn": end_column}
            properties = ",".join(
                f"{k}={_property(v)}" for k, v in {**place, "title": f"TeachBS {finding.code}"}.items()
            )
            print(f"::{_LEVELS[finding.severity]} {properties}::{_data(explained(finding))}")
