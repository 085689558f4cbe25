"""Tells the editor about one document: its diagnostics, its status and its problems."""

import asyncio
import time
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.limits import MAX_DIAGNOSTICS
from teachbs_lsp.core.results import Finding, Located
from teachbs_lsp.core.wording import explained
from teachbs_lsp.server.connection import Connection, log_failure
from teachbs_lsp.server.document import Document

if TYPE_CHECKING:
    from teachbs_lsp.server.check_job import Report

WITHHOLD_SECONDS = 1.5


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


class Publisher:
    def __init__(self, connection: Connection, document: Document) -> None:
        self._connection, self._document = connection, document
        self._status: dict[str, Any] = {}
        self._diagnostics = Diagnostics()
        self._told: set[str] = set()
        self._withheld: asyncio.TimerHandle | None = None

    def show(self, report: "Report") -> None:
        """A finding on the word that is being typed waits for a pause, and so does the `idle` status."""
        document = self._document
        document.analysed = report.analysed
        if report.problem:
            self._tell(f"{report.problem}; the rest is checked")
        if report.total > MAX_DIAGNOSTICS:
            self._tell(f"only the first {MAX_DIAGNOSTICS:,} findings are shown; `teachbs check` lists them all")
        wait = document.typed_when + WITHHOLD_SECONDS - time.monotonic()
        shown = [finding for finding in report.findings if wait <= 0 or not document.is_being_typed(finding)]
        self._publish(shown)
        self.drop_withheld()
        if len(shown) < len(report.findings):
            self._withheld = asyncio.get_running_loop().call_later(wait, self.show, report)
        elif report.is_final:
            self.status("idle", findings=report.total, words=report.words)

    def drop_withheld(self) -> None:
        if self._withheld:
            self._withheld.cancel()

    def skip(self, reason: str) -> None:
        self._publish([])
        self.status("idle", findings=0, skipped=True, reason=reason)

    def fail(self, error: Exception) -> None:
        problem = str(error)
        if not isinstance(error, TeachBSError):
            log_failure("checking a document failed", error)
            problem = f"checking failed ({type(error).__name__}); see the log"
        self._tell(problem)
        self.give_up(problem)

    def give_up(self, problem: str) -> None:
        self._publish([])
        self.status("error", message=problem)

    def status(self, state: str, **more: object) -> None:
        document = self._document
        status = {"uri": document.uri, "version": document.version, "state": state, "analysed": document.analysed}
        if (status := status | more) != self._status or state == "idle":
            self._status = status
            self._connection.protocol.notify("teachbs/status", status)

    def _tell(self, problem: str) -> None:
        if problem not in self._told:
            self._told.add(problem)
            path = self._document.path
            self._connection.show(f"{path.name if path else self._document.uri}: {problem}")

    def _publish(self, findings: list[Located]) -> None:
        document = self._document
        document.shown, diagnostics = findings, self._diagnostics.as_json(document, findings)
        params = {"uri": document.uri, "diagnostics": diagnostics, "version": document.version}
        self._connection.notify_in_json(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
