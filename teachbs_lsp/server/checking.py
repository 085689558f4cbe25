"""Starts and stops the check of each open document on the worker. Everything here runs on the event loop."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.server.abilities import Abilities
from teachbs_lsp.server.connection import Connection
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.models import Key, ModelLoader
from teachbs_lsp.server.publisher import Publisher
from teachbs_lsp.server.worker import Job, Priority, Worker

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis, Snapshot
    from teachbs_lsp.engine.checker import Checker
    from teachbs_lsp.server.check_job import CheckJob, Report

_DEBOUNCE_SECONDS = 0.01  # After a boundary: only long enough to merge a burst of edits.
_MID_WORD_DEBOUNCE_SECONDS = 0.08

T = TypeVar("T")


@dataclass(eq=False)
class Work:
    """What is under way for a document."""

    publisher: Publisher
    analysis: "Analysis | None" = None
    snapshot: "Snapshot | None" = None  # None from an edit until its check starts.
    check: "CheckJob | None" = None
    debounce: asyncio.TimerHandle | None = None
    requests: set[asyncio.Future[Any]] = field(default_factory=set)
    loaded: asyncio.Event = field(default_factory=asyncio.Event)  # Clear while it waits for settings or a model.
    settled: asyncio.Event = field(default_factory=asyncio.Event)  # Set once this check has ended, in any way.


class Checking:
    def __init__(self, connection: Connection, has_settings: Callable[[], bool], abilities: Abilities) -> None:
        self._connection, self._has_settings = connection, has_settings
        self._loop = asyncio.get_running_loop()
        self.work: dict[Document, Work] = {}
        self.worker = Worker()
        self._chores: Job | None = None
        self._models = ModelLoader(connection, abilities, self.worker.checkpoint, self.start_waiting)

    def add(self, document: Document) -> None:
        self.work[document] = Work(Publisher(self._connection, document))
        self.start(document)

    def forget(self, document: Document) -> None:
        self.stop(document)
        self.work.pop(document).loaded.set()

    def look_at(self, document: Document, visible: tuple[int, int]) -> None:
        document.visible = visible
        if check := self.work[document].check:
            check.look_at(visible)

    def stop(self, document: Document) -> None:
        """Drop all work on the document's present text."""
        work = self.work[document]
        work.publisher.drop_withheld()
        if work.debounce:
            work.debounce.cancel()
        if work.check:
            work.check.job.cancel()
        for request in work.requests:
            if not request.done():
                request.set_exception(JsonRpcContentModified())
        work.settled.set()
        document.scores, work.settled = [], asyncio.Event()
        work.debounce = work.snapshot = work.check = None

    def start_soon(self, document: Document) -> None:
        delay = _DEBOUNCE_SECONDS if document.typing_at is None else _MID_WORD_DEBOUNCE_SECONDS
        self.work[document].debounce = self._loop.call_later(delay, self.start, document)

    def start_waiting(self, changed: Key | None = None) -> None:
        """Also starts again the documents that use the `changed` models."""
        self._models.keep_only({document.profile.settings.model_key for document in self.work})
        for document, work in self.work.items():
            if work.snapshot is None or document.profile.settings.model_key == changed:
                self.start(document)

    def start(self, document: Document) -> None:
        """Check the document as it is now."""
        self.stop(document)
        work, has_settings = self.work[document], self._has_settings()
        if has_settings and (reason := document.why_skipped()):
            work.publisher.skip(reason)
        elif (
            not has_settings
            or (checker := self._models.checker(document.profile.settings)) is None
            or document.seeks_root
        ):
            work.loaded.clear()
            return work.publisher.status("loading")
        elif isinstance(checker, str):
            work.publisher.give_up(checker)
        else:
            self._submit(document, checker)
        work.loaded.set()

    def _submit(self, document: Document, checker: "Checker") -> None:
        from teachbs_lsp.engine.analysis import Analysis, Snapshot
        from teachbs_lsp.server.check_job import CheckJob

        work, profile = self.work[document], document.profile
        snapshot = Snapshot(document.text, document.syntax, profile, checker, document.edited_at)

        def from_worker(handle: Callable[[T], None]) -> Callable[[T], None]:
            def if_current(value: T) -> None:
                if work.snapshot is snapshot:
                    handle(value)

            def post(value: T) -> None:
                self._loop.call_soon_threadsafe(if_current, value)

            return post

        def show(report: "Report") -> None:
            document.prose = analysis.prose
            work.publisher.show(report)
            if report.is_final:
                work.settled.set()
                self.tidy_later()

        def fail(error: Exception) -> None:
            document.prose = None
            work.publisher.fail(error)
            work.settled.set()

        analysis = work.analysis or Analysis()
        work.analysis, work.snapshot = analysis, snapshot
        work.check = CheckJob(analysis, snapshot, document.visible, from_worker(show), from_worker(fail))
        work.publisher.status("checking")
        self.worker.submit(work.check.job)

    def tidy_later(self) -> None:
        """Save new results, and load what the first keystroke would otherwise wait for."""
        in_use = {document.profile.settings for document in self.work}
        checkers = {checker: settings for settings in in_use if (checker := self._models.ready(settings))}

        def chores() -> None:
            for checker, settings in checkers.items():
                checker.store.flush()
                checker.warm_up(settings)

        if self._chores:
            self._chores.cancel()
        self._chores = self.worker.submit(Job(Priority.CHORES, chores))
