"""Threads that take turns at Python code and overlap only inside the model, so that nothing else needs a lock."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Abandoned(BaseException):
    """Ends a thread's work when nobody waits for it any more, as after Ctrl-C."""


class Turns:
    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, "turn")
        self._turn = threading.Lock()
        self._is_over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._is_over = True
        self._pool.shutdown()

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results, in the order of `items`."""

        def in_turn(item: Item) -> Result:
            with self._turn:
                return work(item)

        return self._pool.map(in_turn, items)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Give up the turn meanwhile. The caller must hold no lock that another thread's work may want."""
        if self._is_over:
            raise _Abandoned
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
