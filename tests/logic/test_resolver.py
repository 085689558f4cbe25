import random

import pytest
from made_up import check
from marked import expect, mark

from teachbs_lsp.core.errors import SentenceError
from teachbs_lsp.core.registry import CODES
from teachbs_lsp.engine import judge
from teachbs_lsp.rules import checks
from teachbs_lsp.rules.proposal import Proposal


def test_of_two_that_overlap_the_likelier_stands(rule):
    rule("big red", "large", chance=0.7)
    rule("red box", "crate", chance=0.9)
    rule("A", "The", chance=0.6)
    expect("[[A]] big [[red box]] fell.", noted=[])


def test_a_misspelling_stands_before_a_likelier_slip_of_grammar(rule):
    rule("a boxx", "boxes", chance=0.99)
    rule("boxx", "box", code="spelling", chance=0.6)
    expect("We saw a [[boxx]] there.", "spelling", noted=[])


def test_one_with_a_fix_stands_before_one_without(rule):
    rule("red box")
    rule("box", "crate", chance=0.6)
    expect("A red [[box]] fell.", noted=[])


def test_a_rule_that_is_off_by_default_hides_no_other(rule):
    optional = rule("red box|fell", "x", severity="off")
    rule("box", "crate", chance=0.6)
    expect("A red [[box]] fell.", noted=[])
    expect("A red [[box]] [[fell]].", noted=[], checks={optional: "on"})


def test_sensitivity_is_a_threshold_and_only_a_clear_and_likely_fix_is_sure(rule):
    for word, chance in {"big": 0.4, "red": 0.6, "box": 0.9, "fell": 0.99}.items():
        rule(word, "small", chance=chance)
    rule("down", "over", "off")
    rule("here", "there", needs_reading=True)
    text = "A big red box fell down here."
    assert [len(check(text, sensitivity=level)) for level in ("low", "normal", "high")] == [4, 5, 6]
    assert [finding.text for finding in check(text) if finding.is_sure] == ["fell"]


def test_a_fix_is_not_sure_until_its_very_edit_has_earned_it(rule, plain_judge):
    twice, space = rule("the the", "the", is_earned=False), rule(" (?=[,.])", "", is_earned=False)
    rule("to to", "to", is_earned=False)
    rule("box", "crate", chance=0.999, is_earned=False)
    text = "Give the the box to to him , and run it ."
    assert [finding.is_sure for finding in check(text)] == [False] * 5
    plain_judge["edits"] = {twice: ["the > ", "to > "], space: ["_[ >],"]}
    assert [finding.is_sure for finding in check(text)] == [True, False, False, True, False]


def test_a_word_that_is_no_word_is_sure_unless_real_text_has_shown_harm(rule, plain_judge):
    name = rule("monday", "Monday", code="capital", is_earned=False)
    rule("turkey", "Turkey", code="capital", is_earned=False)
    text = "We ate turkey on monday."
    assert [finding.is_sure for finding in check(text)] == [False, True]
    plain_judge["refused"] = [name]
    assert [finding.is_sure for finding in check(text)] == [False, False]


def test_every_suggestion_passes_the_guard(rule):
    rule("cant", "can", "can't", code="spelling")
    rule("two", "three")
    rule("box", "crate", "no crate", "box", "crate", "bin", "tin", "can")
    rule("no ", "", changes_meaning=True)
    rule("not not", "not", code="repeated-word")
    findings = expect("We [[cant]] put two in [[no ]]red [[box]], and do [[not not]] try.", noted=[])
    assert [f.suggestions for f in findings] == [("can't",), ("",), ("crate", "bin", "tin"), ()]
    assert not findings[0].is_sure


def test_a_finding_has_at_most_eight_words(rule):
    rule("a .* i")
    rule("b .* i")
    (finding,) = expect("So a [[b c d e f g h i]] went.", noted=[])
    assert len(finding.words) == 8


def test_an_empty_proposal_is_a_fault_of_its_rule(rule):
    rule(r"(?=box)", "the ")
    with pytest.raises(SentenceError):
        check("We saw box.")


def test_neither_the_order_of_checks_nor_switching_one_off_brings_up_a_finding(rule):
    chance, text = random.Random(0), "so we put all of this green tea in a big tin for you"
    names = [rule(code=code) for code in CODES] + [rule(severity="off")]
    edges, proposals = [0, *(at + 1 for at, c in enumerate(text) if c == " "), len(text) + 1], []
    checks.sentence_check(lambda evidence: [each for each in proposals if each.end <= len(evidence.text)])
    for _ in range(60):
        proposals.clear()
        for _ in range(10):
            first = chance.randrange(len(edges) - 3)
            span = edges[first], edges[first + chance.randint(1, 3)] - 1
            judged = chance.choice([(), *(("made-up", {"confidence": odds}) for odds in (-1, 1, 2))])
            fixes = chance.choice([(), ("x",), ("y", "z")])
            proposals.append(Proposal(chance.choice(names), *span, chance.choice("AB"), fixes, *judged))
        findings = check(text)
        assert findings
        assert mark(text, findings).replace("[[", "").replace("]]", "") == text
        chance.shuffle(proposals)
        assert check(text) == findings
        off = chance.choice(findings)
        assert check(text, checks={off.rule: "off"}) == [f for f in findings if f.rule != off.rule]
        assert check(text, checks={off.code: "off"}) == [f for f in findings if f.code != off.code]


def test_two_neighbours_do_not_put_one_word_into_one_gap(rule):
    rule("explained", "explained to")
    rule("you", "to you", chance=0.9)
    assert [finding.text for finding in check("I explained you.")] == ["explained"]


def test_a_phrase_and_the_word_before_it_do_not_both_mend_one_error(rule):
    rule("allows", "allows us", chance=0.9)
    rule("to use", "using", code="phrase")
    assert [finding.text for finding in check("It allows to use them.")] == ["to use"]


def test_two_ways_to_mend_one_fault_are_one_finding(rule):
    rule(r"this(?= \w+s\b)", "these", chance=0.9)
    rule("(?<=this )rules", "rule", chance=0.7)
    rule("these(?= rule )", "this", chance=0.9)
    expect("We like [[this]] rules a lot.", noted=[])


def test_the_halves_of_one_correction_both_stand(rule):
    rule("that ", "", chance=0.9)
    rule("(?<=you )send", "to send", chance=0.7)
    expect("We would like [[that ]]you [[send]] it.", noted=[])


@pytest.mark.parametrize(
    ("text", "is_read_again"), [("We saw box.", False), ("Go box it and then we box.", False), ("We box a box.", True)]
)
def test_only_neighbouring_fixes_cost_another_reading(rule, text, is_read_again):
    rule("box", "crate")
    read = []
    checks.sentence_check(lambda evidence: read.append(evidence.text) or ())
    assert check(text)
    assert read == [text] + [text.replace("box", "crate")] * is_read_again


def test_a_judge_may_have_a_threshold_of_its_own(rule):
    rule("red", "blue", chance=0.6)
    rule("box", "crate", chance=0.8)
    judge.fitted("thresholds")["normal"]["made-up"] = 0.7
    expect("A red [[box]] fell.", noted=[])


def test_the_writer_s_own_choice_is_sure_unearned_unless_it_is_unclear(rule):
    rule("red", "blue", is_earned=False, is_writers_choice=True)
    rule("box", "crate", "bin", is_earned=False, is_writers_choice=True)
    assert [finding.is_sure for finding in check("A red box fell.")] == [True, False]
