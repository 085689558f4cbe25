"""Threads that run Python code one at a time and overlap only inside a model, so that nothing else needs a lock."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Abandoned(BaseException):
    """Ends a thread's work when nobody waits for it any more, as after Ctrl-C."""


class Threads:
    def __init__(self, count: int) -> None:
        self.count = count
        self.are_apart = False  # Whether each thread has work of its own just now.
        self._turn = threading.Lock()
        self._is_over = False

    @contextmanager
    def mapping(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Iterator[Result]]:
        """The results, in the order of `items`. Many are done sooner with a thread each than with all on one."""
        if not 1 < self.count <= len(items):
            yield map(work, items)
            return

        def in_turn(item: Item) -> Result:
            with self._turn:
                return work(item)

        pool = ThreadPoolExecutor(self.count, "turn")
        self.are_apart, self._is_over = True, False
        try:
            yield pool.map(in_turn, items)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self._is_over = True
            pool.shutdown()
            self.are_apart = False

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Let another thread run meanwhile. The caller must hold no lock that another thread's work may want."""
        if not self.are_apart:
            yield
            return
        if self._is_over:
            raise _Abandoned
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
