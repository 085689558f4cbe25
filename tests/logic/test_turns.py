import threading

import pytest

from teachbs_lsp.models.turns import Threads


def test_threads_overlap_while_aside_and_results_keep_their_order():
    threads, both_aside = Threads(2), threading.Barrier(2, timeout=30)

    def work(number):
        with threads.aside():
            both_aside.wait()
        return -number

    with threads.mapping(work, range(6)) as results:
        assert list(results) == [0, -1, -2, -3, -4, -5]


def test_an_interrupt_ends_work_that_is_under_way_and_the_threads_can_be_used_again():
    threads, started, one_has_started = Threads(2), [], threading.Event()

    def endless(number):
        started.append(number)
        one_has_started.set()
        while True:
            with threads.aside():
                pass

    def brief(number):
        with threads.aside():
            return number

    with pytest.raises(KeyboardInterrupt), threads.mapping(endless, range(100)):
        one_has_started.wait(30)
        raise KeyboardInterrupt
    assert len(started) in (1, 2)
    assert brief(1) == 1
    with threads.mapping(brief, range(3)) as results:
        assert list(results) == [0, 1, 2]
