"""A finding as an LSP diagnostic."""

from lsprotocol import types

from teachbs_lsp.results import Finding
from teachbs_lsp.server.document import Document
from teachbs_lsp.wording import explained


def diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.range(finding.start, finding.end),
        message=explained(finding),
        severity=types.DiagnosticSeverity[finding.severity.title()],
        code=finding.code,
        source="teachbs",
    )
