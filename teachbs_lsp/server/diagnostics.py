"""A finding as an LSP diagnostic."""

from lsprotocol import types

from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import explained
from teachbs_lsp.server.document import Document


def diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.range(finding.start, finding.end),
        message=explained(finding),
        severity=types.DiagnosticSeverity[finding.severity.title()],
        code=finding.code,
        source="teachbs",
    )
