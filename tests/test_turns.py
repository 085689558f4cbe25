import threading

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check, score
from teachbs_lsp.models.runtime import OnnxSession


def test_sentences_side_by_side_get_the_results_of_each_alone(monkeypatch):
    texts = [case["text"] for case in rows(CASES / "slips.jsonl")[::10]]
    whole, run, runners = "\n\n".join(texts), OnnxSession.run, set()
    one, two = (Settings(threads=count, cache=False, checks={"consistency": "off"}) for count in (1, 2))
    findings = [f.moved(whole.index(text)) for text in reversed(texts) for f in check(text, settings=one)[::-1]][::-1]
    scores = [s.moved(whole.index(text)) for text in texts for s in score(text, settings=one).sentences]
    monkeypatch.setattr(OnnxSession, "run", lambda *a, **k: runners.add(threading.get_ident()) or run(*a, **k))
    assert check(whole, settings=two) == findings != []
    assert threading.get_ident() not in runners != set()
    assert list(score(whole, settings=two).sentences) == scores
