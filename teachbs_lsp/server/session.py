"""The open documents and their diagnostics. Everything here runs on the event loop."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.limits import MAX_DIAGNOSTICS
from teachbs_lsp.core.results import Finding
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.server.connection import Connection, log_failure
from teachbs_lsp.server.diagnostics import diagnostic
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.editor_settings import EditorSettings, path_of
from teachbs_lsp.server.models import Models
from teachbs_lsp.server.worker import Job, Priority, Worker
from teachbs_lsp.workspace.project import Workspace

if TYPE_CHECKING:
    from teachbs_lsp.checker import Checker
    from teachbs_lsp.server.analysis import Analysis, Snapshot
    from teachbs_lsp.server.check_job import CheckJob, Report

_DEBOUNCE_SECONDS = 0.01  # After a boundary: only long enough to merge a burst of edits.
_MID_WORD_DEBOUNCE_SECONDS = 0.08
_WITHHOLD_SECONDS = 1.5

T = TypeVar("T")


@dataclass(eq=False)
class _Work:
    """What is under way for a document."""

    analysis: "Analysis | None" = None
    snapshot: "Snapshot | None" = None  # None from an edit until its check starts.
    check: "CheckJob | None" = None
    requests: set[asyncio.Future[Any]] = field(default_factory=set)
    status: dict[str, Any] = field(default_factory=dict)
    told: set[str] = field(default_factory=set)


class Session:
    def __init__(self, connection: Connection, params: types.InitializeParams, encoding: str) -> None:
        self.connection, self.capabilities, self._encoding = connection, params.capabilities, encoding
        self.documents: dict[str, Document] = {}
        self._work: dict[Document, _Work] = {}
        self._loop = asyncio.get_running_loop()
        self._worker = Worker()
        self._status_changed = asyncio.Event()
        self._chores: Job | None = None
        self._workspace = Workspace(connection.show)
        self.editor = EditorSettings(connection, params, self._reconfigure)
        self._models = Models(connection, self._worker.checkpoint, self._start_waiting)
        self._models.shows_progress = bool(params.capabilities.window and params.capabilities.window.work_done_progress)

    # Changes from the editor and the disk.

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if item.uri in self.documents:
            self._forget(self.documents[item.uri])
        self.look_at_files()
        language_id = getattr(item.language_id, "value", item.language_id)
        document = Document(item.uri, path_of(item.uri), language_id, item.version, Lines(item.text, self._encoding))
        self.documents[item.uri], self._work[document] = document, _Work()
        self._configure(document)
        self.start(document)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            self._stop(document)
            for change in params.content_changes:
                document.apply(change)
            document.version = params.text_document.version
            delay = _DEBOUNCE_SECONDS if document.typing_at is None else _MID_WORD_DEBOUNCE_SECONDS
            document.timer = self._loop.call_later(delay, self.start, document)
            self.look_at_files()

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            self._forget(document)
            self.connection.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, []))

    def look_at(self, document: Document, visible: tuple[int, int]) -> None:
        document.visible = visible
        if check := self._work[document].check:
            check.look_at(visible)

    def look_at_files(self, _params: object = None) -> None:
        if self._workspace.refresh():
            self._reconfigure()

    def _configure(self, document: Document) -> bool:
        """Whether the document's profile changed."""
        folder, old = self.editor.folder_of(document.path), document.profile
        document.profile = self._workspace.profile(document.path, folder, self.editor.layers(folder))
        return document.profile != old

    def _reconfigure(self) -> None:
        changed = [document for document in self.documents.values() if self._configure(document)]
        for document in changed:
            self._stop(document)
        self._start_waiting()
        hints = self.capabilities.workspace.inlay_hint if self.capabilities.workspace else None
        if changed and hints and hints.refresh_support:
            self.connection.workspace_inlay_hint_refresh(None)

    def _start_waiting(self) -> None:
        self._models.keep_only({document.profile.settings.model_key for document in self.documents.values()})
        for document, work in self._work.items():
            if work.snapshot is None:
                self.start(document)

    def _forget(self, document: Document) -> None:
        self._stop(document)
        del self.documents[document.uri], self._work[document]
        self._wake_waiters()

    # Checking.

    def _stop(self, document: Document) -> None:
        """Drop all work on the document's present text."""
        work = self._work[document]
        if document.timer:
            document.timer.cancel()
        if work.check:
            work.check.job.cancel()
        for request in work.requests:
            if not request.done():
                request.set_exception(JsonRpcContentModified())
        document.scores = []
        document.timer = work.snapshot = work.check = None

    def _format(self, document: Document) -> str | None:
        """None for a document that is not to be checked."""
        from teachbs_lsp.prose.formats import find_format, is_code

        name = find_format(document.language_id, unquote(document.uri.rpartition("/")[2])) or "plaintext"
        is_unwanted = is_code(name) and not document.profile.settings.code_comments
        return None if document.paused or document.profile.excluded or is_unwanted else name

    def start(self, document: Document) -> None:
        """Check the document as it is now."""
        self._stop(document)
        if not self.editor.is_ready:
            return self._status(document, "loading")
        if (format_name := self._format(document)) is None:
            self._publish(document, [])
            return self._status(document, "idle", findings=0, skipped=True)
        checker = self._models.checker(document.profile.settings)
        if checker is None:
            self._status(document, "loading")
        elif isinstance(checker, str):
            self._give_up(document, checker)
        else:
            self._submit(document, format_name, checker)

    def _submit(self, document: Document, format_name: str, checker: "Checker") -> None:
        from teachbs_lsp.server.analysis import Analysis, Snapshot
        from teachbs_lsp.server.check_job import CheckJob

        work, profile = self._work[document], document.profile
        snapshot = Snapshot(document.text, profile.settings.syntax(format_name), profile, checker, document.edited_at)

        def from_worker(handle: Callable[[Document, T], None]) -> Callable[[T], None]:
            def if_current(value: T) -> None:
                if work.snapshot is snapshot:
                    handle(document, value)

            def post(value: T) -> None:
                self._loop.call_soon_threadsafe(if_current, value)

            return post

        work.analysis, work.snapshot = work.analysis or Analysis(), snapshot
        work.check = CheckJob(
            work.analysis, snapshot, document.visible, from_worker(self._show), from_worker(self._fail)
        )
        self._status(document, "checking")
        self._worker.submit(work.check.job)

    def _show(self, document: Document, report: "Report") -> None:
        document.analysed = report.analysed
        if report.problem:
            self._tell(document, f"{report.problem}; the rest is checked")
        if report.total > MAX_DIAGNOSTICS:
            self._tell(
                document, f"only the first {MAX_DIAGNOSTICS:,} findings are shown; `teachbs check` lists them all"
            )
        wait = document.typed_when + _WITHHOLD_SECONDS - time.monotonic()
        shown = [finding for finding in report.findings if wait <= 0 or not document.is_being_typed(finding)]
        self._publish(document, shown)
        if document.timer:
            document.timer.cancel()
        if len(shown) < len(report.findings):
            document.timer = self._loop.call_later(wait, self._show, document, report)
        elif report.is_final:
            self._status(document, "idle", findings=report.total, words=report.words)
            self._tidy_later()

    def _fail(self, document: Document, error: Exception) -> None:
        if not isinstance(error, TeachBSError):
            log_failure("checking a document failed", error)
        problem = (
            str(error) if isinstance(error, TeachBSError) else f"checking failed ({type(error).__name__}); see the log"
        )
        self._tell(document, problem)
        self._give_up(document, problem)

    def _give_up(self, document: Document, problem: str) -> None:
        self._publish(document, [])
        self._status(document, "error", message=problem)

    def _tell(self, document: Document, problem: str) -> None:
        if problem not in (told := self._work[document].told):
            told.add(problem)
            self.connection.show(f"{document.path.name if document.path else document.uri}: {problem}")

    def _publish(self, document: Document, findings: list[Finding]) -> None:
        document.findings = findings
        diagnostics = [diagnostic(document, finding) for finding in findings]
        self.connection.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    def _status(self, document: Document, state: str, **more: object) -> None:
        status = {
            "uri": document.uri,
            "version": document.version,
            "state": state,
            "analysed": document.analysed,
            **more,
        }
        if status != self._work[document].status or state == "idle":
            self._work[document].status = status
            self.connection.protocol.notify("teachbs/status", status)
            self._wake_waiters()

    def _tidy_later(self) -> None:
        """Save new results, and load what the first keystroke would otherwise wait for."""
        checkers = self._models.ready()

        def chores() -> None:
            for checker in checkers:
                checker.store.flush()
                checker.warm_up()

        if self._chores:
            self._chores.cancel()
        self._chores = self._worker.submit(Job(Priority.CHORES, chores))

    # Requests that need the model.

    def is_ready(self, document: Document) -> bool:
        """Whether `ask` can be used. An edit that is waiting out its debounce is started now."""
        if document not in self._work:
            return False
        if self._work[document].snapshot is None and document.timer:
            self.start(document)
        return self._work[document].snapshot is not None

    async def until_ready(self, document: Document, patience: float | None = None) -> bool:
        """Like `is_ready`, but waits while the settings or the model load. False if the text changes meanwhile."""
        lines = document.lines
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while document in self._work and self._work[document].status.get("state") == "loading":
                    await self._status_changed.wait()
        return document.lines is lines and self.is_ready(document)

    def _wake_waiters(self) -> None:
        self._status_changed.set()
        self._status_changed = asyncio.Event()

    def ask(self, document: Document, priority: Priority, step: Callable[["Analysis"], T | None]) -> asyncio.Future[T]:
        """Run `step` on the worker until it returns something. An edit fails the future with ContentModified."""
        work, future = self._work[document], self._loop.create_future()
        analysis, snapshot = work.analysis, work.snapshot
        assert analysis is not None and snapshot is not None

        def settle(outcome: object) -> None:
            if not future.done():
                future.set_exception(outcome) if isinstance(outcome, Exception) else future.set_result(outcome)

        def run() -> bool:
            if work.snapshot is not snapshot:
                return False
            analysis.update(snapshot)
            if (result := step(analysis)) is not None:
                self._loop.call_soon_threadsafe(settle, result)
            return result is None

        def on_error(error: Exception) -> None:
            self._loop.call_soon_threadsafe(settle, error)

        def on_done(_future: object) -> None:
            job.cancel()
            work.requests.discard(future)
            if not future.cancelled():
                future.exception()  # Nobody need wait for it.
            self._tidy_later()

        job = self._worker.submit(Job(priority, run, on_error))
        work.requests.add(future)
        future.add_done_callback(on_done)
        return future
