import threading

import pytest
from teachbs_lsp.checker import Checker

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check, score
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.models.onnx_backend import OnnxBackend
from teachbs_lsp.models.turns import Turns
from teachbs_lsp.prose.document import read_prose

TWO_THREADS = Settings(threads=2, cache=False)


def test_sentences_side_by_side_get_the_results_of_each_alone(monkeypatch):
    texts = [case["text"] for case in rows(CASES / "slips.jsonl")[::10]]
    alone, whole, run, runners = Checker(TWO_THREADS), "\n\n".join(texts), OnnxBackend.run, set()
    proses = [(text, read_prose(text, Syntax()), Profile()) for text in texts]
    findings = [f.moved(whole.index(each[0])) for each in proses for f in alone.check(*each)]
    scores = [s.moved(whole.index(each[0])) for each in proses for s in alone.score(*each).sentences]
    monkeypatch.setattr(OnnxBackend, "run", lambda *a, **k: runners.add(threading.get_ident()) or run(*a, **k))
    assert check(whole, settings=TWO_THREADS) == findings != []
    assert len(runners) == 2
    assert list(score(whole, settings=TWO_THREADS).sentences) == scores


def test_threads_overlap_while_aside_and_results_keep_their_order():
    both_aside = threading.Barrier(2, timeout=30)

    def work(number):
        with turns.aside():
            both_aside.wait()
        return -number

    with Turns(2) as turns:
        assert list(turns.map(work, range(6))) == [0, -1, -2, -3, -4, -5]


def test_an_interrupt_ends_work_that_is_under_way_and_starts_no_more():
    started, one_has_started = [], threading.Event()

    def endless(number):
        started.append(number)
        one_has_started.set()
        while True:
            with turns.aside():
                pass

    with pytest.raises(KeyboardInterrupt), Turns(2) as turns:
        turns.map(endless, range(100))
        one_has_started.wait(30)
        raise KeyboardInterrupt
    assert len(started) in (1, 2)
