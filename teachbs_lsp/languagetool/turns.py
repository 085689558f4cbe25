"""The waiting requests, which take turns on the one thread that runs the models."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http import HTTPStatus

from teachbs_lsp.languagetool.limits import MAX_WAITING_CHARACTERS, MAX_WAITING_REQUESTS, Refusal


@dataclass(eq=False)
class QueuedRequest:
    steps: Iterator[bytes | None]  # Each does a little work, and the last gives the reply.
    characters: int
    has_hung_up: Callable[[], bool]
    reply: asyncio.Future[bytes] = field(default_factory=asyncio.Future)


def _busy() -> Refusal:
    return Refusal("too much text is waiting to be checked; try again shortly", HTTPStatus.SERVICE_UNAVAILABLE)


class Turns:
    """A client that has hung up looks just like Emacs, which closes its half of the connection and then waits.

    So its job is not dropped, but it goes last, and gives up its place when there is no room.
    """

    def __init__(self) -> None:
        self._jobs: list[QueuedRequest] = []
        self._thread = ThreadPoolExecutor(1, "checking")
        self._working: asyncio.Task[None] | None = None

    async def run(self, job: QueuedRequest) -> bytes:
        while not self._has_room_for(job):
            if (gone := next((each for each in self._jobs if each.has_hung_up()), None)) is None:
                raise _busy()
            self._end(gone, _busy())
        self._jobs.append(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await job.reply

    def _has_room_for(self, job: QueuedRequest) -> bool:
        characters = job.characters + sum(each.characters for each in self._jobs)
        return len(self._jobs) < MAX_WAITING_REQUESTS and characters <= MAX_WAITING_CHARACTERS

    def _end(self, job: QueuedRequest, outcome: bytes | Exception) -> None:
        self._jobs.remove(job)
        if not job.reply.cancelled():
            job.reply.set_result(outcome) if isinstance(outcome, bytes) else job.reply.set_exception(outcome)

    async def _work(self) -> None:
        while self._jobs:
            job = min(self._jobs, key=lambda each: each.has_hung_up())
            outcome: bytes | Exception | None
            try:
                outcome = await asyncio.wrap_future(self._thread.submit(job.steps.__next__))
            except Exception as error:
                outcome = error
            if job not in self._jobs:  # It lost its place meanwhile.
                continue
            if outcome is None:
                self._jobs.remove(job)
                self._jobs.append(job)
            else:
                self._end(job, outcome)
