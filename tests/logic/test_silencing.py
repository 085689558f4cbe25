"""What a user's files silence stays silent, whichever rule finds the fault."""

import pytest
from made_up import check

from teachbs_lsp.core.registry import CODES
from teachbs_lsp.engine.house_style import HouseStyle
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.records import fingerprint
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.proposal import Proposal


def flagged(text, **files):
    assert check(text), "there is nothing to silence"
    return [finding.text for finding in check(text, profile=Profile(**files))]


def dismissed(code, text, words):
    return (frozenset(), frozenset({fingerprint(code, text, text.index(words), text.index(words) + len(words))}))


def house(*phrases):
    words = [phrase.split() for phrase in phrases]
    grams = (" ".join(each[at : at + size]) for each in words for size in (1, 2, 3) for at in range(len(each)))
    return HouseStyle(1000, dict.fromkeys(grams, 3))


def test_the_recipe_of_a_fingerprint_is_the_released_one():
    assert fingerprint("grammar", "She go to school.", 4, 6) == "cfdc238a6e300ef6864a"


TEXT = "So it all depends of the season, as we know."


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize(
    "span", ["of", "depends of", "it all depends of the season", "of the", "depends", "the season"]
)
def test_a_dismissal_holds_under_any_code_on_words_that_overlap_or_adjoin(rule, code, span):
    rule(span, code=code)
    is_another_misspelling = code == "spelling" and "of" not in span
    assert flagged(TEXT, dismissed=dismissed("awkward", TEXT, "of")) == ([span] if is_another_misspelling else [])


def test_a_dismissal_holds_for_a_mark_beside_its_words_but_no_farther(rule):
    rule(",|all|know", code="punctuation")
    assert flagged(TEXT, dismissed=dismissed("run-on", TEXT, "season, as")) == ["all", "know"]


def test_a_dismissal_holds_for_the_same_words_only(rule):
    rule("of")
    assert flagged(f"Then i{TEXT[4:]} It tells of the sea.", dismissed=dismissed("grammar", TEXT, "of")) == ["of"]


@pytest.mark.parametrize("code", [code for code in CODES if code != "repeated-word"])
@pytest.mark.parametrize(("span", "fix"), [("infront", "in front"), ("parked infront of", "parked in front of")])
def test_an_accepted_word_is_not_corrected_under_any_code(rule, code, span, fix):
    rule(span, fix, code=code)
    text = "He parked infront of the bank."
    assert flagged(text, dictionaries=(frozenset({"infront"}),)) == []
    assert flagged(text, style=house("infront")) == []
    assert flagged(text, dictionaries=(frozenset({"parked"}),), style=house("bank")) == [span]


def test_a_doubt_beside_an_accepted_word_is_dropped_but_a_sure_slip_is_not(rule):
    rule("run", "runs", chance=0.7)
    rule("stop", "stops", chance=0.99)
    rule(" ,", ",", code="punctuation")
    rule("kubelet kubelet", "kubelet", code="repeated-word")
    text, left = "The kubelet run, and the kubelet stop the kubelet kubelet , too.", ["stop", "kubelet kubelet", " ,"]
    assert flagged(text, dictionaries=(frozenset({"kubelet"}),)) == left
    assert flagged(text, style=house("kubelet")) == ["stop", " ,"]


def test_a_dictionary_answers_a_choice_of_word_but_not_grammar(rule):
    rule("do a decision", "make a decision", code="phrase")
    rule("put", "pay", code="awkward")
    rule("go", "goes")
    text = "She go to do a decision and put attention."
    assert flagged(text, dictionaries=(frozenset({"go", "do", "put"}),)) == ["go"]


def test_a_word_that_was_awkward_stays_accepted_as_the_wrong_word(no_checks):
    sentence_check(lambda _: [Proposal("wrong-word", 3, 8, "Wrong.", ("ran",))])
    assert flagged("He built the tests.", dictionaries=(frozenset({"built"}),)) == []
    assert flagged("He built the tests.", style=HouseStyle(1000, {"built": 50})) == []


@pytest.mark.parametrize("code", ["grammar", "awkward", "phrase"])
@pytest.mark.parametrize("span", ["of", "it all depends of the season"])
def test_a_house_phrase_holds_on_a_wider_range(rule, code, span):
    rule(span, span.replace("of", "on"), code=code)
    assert flagged(TEXT, style=house("depends of the")) == []
    assert flagged(TEXT, style=house("tells of the")) == [span]


def test_house_style_outweighs_a_weak_finding_but_not_a_sure_one(rule):
    rule("buffer(?= of)", "butter", chance=0.6)
    rule("buffer(?= in)", "butter", chance=0.99)
    assert flagged("Take a buffer of it and a buffer in it.", style=house("buffer")) == ["buffer"]
