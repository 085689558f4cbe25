"""The one thread that parses and runs the model, a small step at a time, by priority."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from teachbs_lsp.server.connection import log_failure


class Priority(IntEnum):
    """The most urgent first."""

    EDITED = 0
    REQUEST = 1
    VISIBLE = 2
    REST = 3
    VISIBLE_SCORES = 4
    SCORES = 5
    CHORES = 6


class Interrupted(BaseException):
    """Abandons a step, to be tried again or dropped. Handlers for `Exception` must let it through."""


@dataclass(eq=False)
class Job:
    """`step` does a little work and says whether more is left. It must be safe to start again."""

    priority: Priority
    step: Callable[[], bool | None]
    on_error: Callable[[Exception], None] = lambda error: log_failure("a job failed", error)
    cancelled: bool = False

    def cancel(self) -> None:
        """Lets go of `step` too: its owner holds this job, and the cycle would keep a copy of the document alive."""
        self.cancelled, self.step = True, lambda: None


class Worker:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._running: Job | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="worker", daemon=True).start()

    def submit(self, job: Job) -> Job:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()
        return job

    def checkpoint(self) -> None:
        """Called from within a step: give way if its job is cancelled or a more urgent one waits."""
        with self._changed:
            job = self._running
            if job and (job.cancelled or any(j.priority < job.priority and not j.cancelled for j in self._jobs)):
                raise Interrupted

    def _next(self) -> Job:
        with self._changed:
            self._running = None
            while True:
                self._jobs = [job for job in self._jobs if not job.cancelled]
                if self._jobs:
                    self._running = min(self._jobs, key=lambda job: job.priority)
                    self._jobs.remove(self._running)
                    return self._running
                self._changed.wait()

    def _run(self) -> None:
        while True:
            self._step(self._next())

    def _step(self, job: Job) -> None:
        try:
            has_more = job.step()
        except Interrupted:
            has_more = True
        except Exception as error:
            has_more = False
            job.on_error(error)
        if has_more:  # To the back, so that jobs of one priority take turns.
            self.submit(job)
