"""The incremental engine, under made-up rules."""

import random
from dataclasses import replace

import pytest
from made_up import MadeUpChecker, Models, check, snapshot
from marked import expect

from teachbs_lsp.core.errors import SentenceError
from teachbs_lsp.core.results import StoredFinding
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose import stretches
from teachbs_lsp.rules.checks import DocumentCheck, document_check, sentence_check
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.server.check_job import CheckJob
from teachbs_lsp.server.worker import Interrupted

FORMS = ("grey", "gray")


@pytest.fixture
def rules(rule):
    """A sentence rule, one for words that may be terms, and a document rule against the rarer of two forms."""
    rule("teh", "the", code="spelling")
    rule("florp", code="spelling", may_be_term=True)
    name = rule(code="consistency", scope="document")

    def decide(counts, _settings):
        rarer, commoner = sorted(FORMS, key=lambda form: counts.get(form, 0))
        return {rarer: commoner}

    def propose(sentence, objections):
        return [Proposal(name, *w[:2], "Mixed.", (objections[w.text],)) for w in sentence.words if w.text in objections]

    document_check(DocumentCheck(lambda s: [w.text for w in s.words if w.text in FORMS], decide, propose))


def test_a_document_rule_counts_every_copy_of_a_block(rules):
    expect("It is grey.\n\nIt is grey.\n\nIt is grey.\n\nA [[gray]] cat saw a [[gray]] dog.", "consistency", noted=[])


def test_a_strange_word_that_is_used_three_times_is_a_term(rules):
    expect("A [[florp]] fell.\n\nA [[florp]] fell.", noted=[])
    expect("A florp fell.\n\nA florp fell.\n\nTwo florps rose.", noted=[])


def test_a_rule_that_is_off_by_default_hides_no_document_rule(rules, rule):
    rule("gray cat", "cat", severity="off")
    expect("It is grey and grey. A [[gray]] cat fell.", noted=[])


class Interrupting(Models):
    def __init__(self, chance):
        super().__init__()
        self.chance = chance

    def masked(self, text, words):
        if self.chance.random() < 0.15:
            raise Interrupted
        return super().masked(text, words)


PIECES = [
    "It is grey. ",
    "A gray cat fell. ",
    "A florp fell. ",
    "We saw teh dog. ",
    "\n\n",
    "\n\n",
    "\n",
    "# ",
    "`x` ",
    "*",
]


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_and_interruptions_the_findings_are_those_of_a_fresh_check(rules, seed, monkeypatch):
    monkeypatch.setattr(stretches, "SHORTEST", 10 if seed % 2 else 1000)  # Many stretches, or few.
    chance = random.Random(seed)
    checker, analysis, texts, compared = MadeUpChecker(Interrupting(chance)), Analysis(), [""], 0
    for _ in range(70):
        text = texts[-1]
        at = chance.choice([chance.randint(0, len(text)), len(text), 0])
        edited = text[:at] + "".join(chance.choices(PIECES, k=3)) + text[at + chance.choice([0, 0, 3, 90]) :]
        texts.append(text := chance.choice([edited, edited, edited, chance.choice(texts[-3:])]))
        settings = chance.choice([{}] * 8 + [{"checks": {"spelling": "off"}}, {"sensitivity": "low"}])
        current, reports = replace(snapshot(text, checker, "markdown", **settings), edited_at=at), []
        job = CheckJob(analysis, current, chance.choice([None, (at, at + 50)]), reports.append, pytest.fail).job
        for _ in range(chance.choice([1, 2, 1000])):  # The next edit may come before the job ends.
            try:
                if not job.step():
                    fresh = check(text, language_id="markdown", **settings)
                    assert [each.absolute() for each in reports[-1].findings] == fresh
                    words = sum(len(sentence.words) for _, sentence in analysis.prose.sentences())
                    assert (reports[-1].total, reports[-1].words, reports[-1].is_final) == (len(fresh), words, True)
                    compared += bool(fresh)
                    break
            except Interrupted:
                pass
    assert compared > 10


def test_an_interrupted_document_rule_is_undone_with_the_edit(rules):
    class Once(Models):
        def masked(self, text, words):
            if text == "So is that gray.":
                raise Interrupted
            return super().masked(text, words)

    checker, text = MadeUpChecker(Once()), "This is gray. So is that gray."
    analysis = Analysis(snapshot(text, checker))
    assert analysis.check_all() == []
    analysis.update(snapshot(f"{text}\n\nAll grey, grey and grey.", checker))
    with pytest.raises(Interrupted):
        analysis.check_all()
    analysis.update(snapshot(text, checker))
    assert analysis.check_all() == []


def test_an_edit_checks_only_the_sentence_that_it_changed(no_checks):
    seen, checker = [], MadeUpChecker()
    sentence_check(lambda evidence: seen.append(evidence.text) or ())
    text = "The cat sat. The dog ran.\n\nThe cow ate."
    analysis = Analysis(snapshot(text, checker))
    analysis.check_all()
    seen.clear()
    analysis.update(snapshot("\n" + text.replace("dog", "fox"), checker))
    analysis.check_all()
    analysis.update(snapshot(text, checker, checks={"grammar": "off"}))
    analysis.check_all()
    assert (seen, analysis.analysed) == (["The fox ran."], 4)


def test_the_baselines_hints_leave_room_for_new_findings(rules):
    old = "We saw teh dog.\n\nYou fed teh cat.\n\nThey sold teh cow."
    profile = Profile(baseline=(frozenset(StoredFinding(finding.locator) for finding in check(old)),))
    analysis = Analysis(snapshot(f"{old}\n\nShe rode teh horse.", MadeUpChecker(), profile=profile))
    first, *_, last = analysis.check_all()
    shown, total = analysis.findings(2)
    assert ([each.absolute() for each in shown], total) == ([first, last], 4)
    assert (first.is_recorded, last.is_recorded) == (True, False)


def test_stored_findings_need_no_model(rules):
    checker, text = MadeUpChecker(), "We saw teh dog."
    first = Analysis(snapshot(text, checker)).check_all()
    checker.models.asked.clear()
    assert Analysis(snapshot(text, checker)).check_all() == first != []
    assert checker.models.asked == []


@pytest.mark.parametrize("detector", ["combined", "threshold"])
def test_text_with_no_word_never_reaches_a_model(detector):
    checker = MadeUpChecker()
    text = "| 1 | 2.5 |\n|---|---|\n| Q3 | 10% |\n| `x` | — |\n\n$a$, $b$.\n\n1999.\n\n:-)\n\n```\nsome code\n```"
    assert Analysis(snapshot(text, checker, "markdown", detector=detector)).check_all() == []
    assert checker.models.asked == []


def test_a_check_that_fails_on_one_sentence_spares_the_rest_and_quotes_nothing(rules):
    sentence_check(lambda evidence: [int(evidence.text)] if "secret" in evidence.text else [])
    analysis = Analysis(snapshot("A secret fell. We saw teh dog.", MadeUpChecker()))
    assert [finding.text for finding in analysis.check_all()] == ["teh"]
    (failure,) = analysis.failures.values()
    assert isinstance(failure, SentenceError)
    assert "secret" not in str(failure)
    for text, failures in {"A secret fell. We saw it.": 1, "A secret fell. We saw it.\n\nHi.": 1, "Hi.": 0}.items():
        analysis.update(replace(analysis.current, text=text))
        analysis.check_all()
        assert len(analysis.failures) == failures


def test_without_the_tagger_the_other_rules_go_on_and_the_plain_rule_stays_out():
    noted = ["She go{s-form loss:30} to the the shop."]
    expect("She go to [[the the]] shop.", "repeated-word", noted=noted, has_tagger=False)
    checker = MadeUpChecker(Models(*noted, has_tagger=False))
    scores = Analysis(snapshot("She go to the the shop.", checker)).score_all()
    assert (scores.structure, scores.overall) == (None, scores.fluency)


def test_copies_of_a_sentence_are_scored_with_their_own_source():
    scores = Analysis(snapshot("Run `a` now.\n\nRun `b` now.", MadeUpChecker(), "markdown")).score_all()
    assert [sentence.text for sentence in scores.sentences] == ["Run `a` now.", "Run `b` now."]
