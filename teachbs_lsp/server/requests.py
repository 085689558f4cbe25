"""Runs the requests that need the model on the worker, against the text that is being checked."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from teachbs_lsp.server.checking import Checking
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.worker import Job, Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis

T = TypeVar("T")


class Requests:
    def __init__(self, checking: Checking) -> None:
        self._checking = checking

    def is_ready(self, document: Document) -> bool:
        """Whether `ask` can be used. An edit that is waiting out its debounce is started now."""
        if (work := self._checking.work.get(document)) is None:
            return False
        if work.debounce:
            self._checking.start(document)
        return work.snapshot is not None

    @property
    def is_idle(self) -> bool:
        """Whether no document is being checked."""
        return all(work.check is None or work.settled.is_set() for work in self._checking.work.values())

    async def until_ready(self, document: Document, patience: float | None = None) -> bool:
        """Like `is_ready`, but waits while the settings or the model load. False if the text changes meanwhile."""
        lines = document.lines
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while (work := self._checking.work.get(document)) and not work.loaded.is_set():
                    await work.loaded.wait()
        return document.lines is lines and self.is_ready(document)

    async def until_checked(self, document: Document, patience: float | None = None) -> bool:
        """Like `until_ready`, and then waits for the check, which new settings may restart. False if it fails."""
        lines = document.lines
        while document.lines is lines and await self.until_ready(document, patience):
            if (settled := self._checking.work[document].settled).is_set():
                return document.prose is not None
            await settled.wait()
        return False

    def ask(self, document: Document, priority: Priority, step: Callable[["Analysis"], T | None]) -> asyncio.Future[T]:
        """Run `step` on the worker until it returns something. An edit fails the future with ContentModified."""
        loop = asyncio.get_running_loop()
        work, future = self._checking.work[document], loop.create_future()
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
                loop.call_soon_threadsafe(settle, result)
            return result is None

        def on_error(error: Exception) -> None:
            loop.call_soon_threadsafe(settle, error)

        def on_done(_future: object) -> None:
            job.cancel()
            work.requests.discard(future)
            if not future.cancelled():
                future.exception()  # Nobody need wait for it.
            self._checking.tidy_later()

        job = self._checking.worker.submit(Job(priority, run, on_error))
        work.requests.add(future)
        future.add_done_callback(on_done)
        return future
