"""A finding as an LSP diagnostic."""

from typing import Any

from lsprotocol import types

from teachbs_lsp.core.results import Finding, Located
from teachbs_lsp.core.wording import explained
from teachbs_lsp.server.document import Document


def _wording(finding: Finding) -> dict[str, Any]:
    severity = types.DiagnosticSeverity[finding.severity.title()]
    return {"message": explained(finding), "severity": severity, "code": finding.code, "source": "teachbs"}


def diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(range=document.range(finding.start, finding.end), **_wording(finding))


class Diagnostics:
    """All of a document's are sent after each edit, so each finding is put into words only once."""

    def __init__(self) -> None:
        self._worded: dict[int, tuple[Finding, dict[str, Any]]] = {}  # By id, which holding the finding keeps its own.

    def as_json(self, document: Document, findings: list[Located]) -> list[dict[str, Any]]:
        known, position, found = self._worded, document.lines.position, []
        self._worded = {id(each): known.get(id(each)) or (each, _wording(each)) for _, each in findings}
        for offset, finding in findings:
            (line, column), (last_line, last_column) = position(offset + finding.start), position(offset + finding.end)
            where = {"start": {"line": line, "character": column}, "end": {"line": last_line, "character": last_column}}
            found.append({"range": where, **self._worded[id(finding)][1]})
        return found
