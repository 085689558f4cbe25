"""Fragments and run-ons, from the tagger's opinions."""

import pytest
from made_up import check, plain

from teachbs_lsp.models.tagging import SENTENCE_END
from teachbs_lsp.rules import checks
from teachbs_lsp.rules.grammar import sentences


@pytest.fixture(autouse=True)
def only_these_checks(no_checks, plain_judge):
    checks.sentence_check(sentences.fragments)
    checks.sentence_check(sentences.run_ons)


def found(noted, markup=""):
    findings = check(markup + plain(noted), noted, language_id="markdown")
    return [(finding.rule, finding.text, *finding.suggestions) for finding in findings]


@pytest.mark.parametrize(
    ("noted", "rule", "word"),
    [
        ("The tall man{no-verb} in the corner.", "fragment-no-verb", "The"),
        ("The man who{WP} came{VBD no-verb} here.", "fragment-no-verb", "The"),
        ("Was{VBD no-subject} sent to the wrong address.", "fragment-no-subject", "Was"),
        ("Because{dependent} it rained{VBD} all day.", "fragment-dependent", "Because"),
    ],
)
def test_a_fragment_is_shown_on_its_first_word_with_no_suggestion(noted, rule, word):
    assert found(noted) == [(rule, word)]
    assert found(noted, "- ") == found(noted, "# ") == []


@pytest.mark.parametrize(
    "noted",
    [
        "The tall man{no-verb:0.4} in the corner.",
        "The tall man{no-verb} in the corner",
        "The tall man{no-verb}.",
        "The tall man{no-verb} came{VBD} in.",
        "The Tall Man{no-verb} in Black.",
        "One more thing{no-verb}: the corner.",
        "Many thanks{no-verb} for your help.",
        "Close{VB no-subject} the door behind you.",
        "Returns{VBZ no-subject} the sum of both.",
        "We{dependent} left{VBD} because it rained.",
    ],
)
def test_what_is_no_fragment(noted):
    assert found(noted) == []


@pytest.mark.parametrize(
    ("noted", "expected"),
    [
        (
            f"It rained{{VBD +{SENTENCE_END}}} we left{{VBD}}.",
            ("rained we", "rained. We", "rained; we", "rained, and we"),
        ),
        ("It rained{VBD},{splice} we left{VBD}.", ("rained, we", "rained. We", "rained; we", "rained, and we")),
        ("It rained{VBD},{splice} then we left{VBD}.", ("rained, then", "rained. Then", "rained; then")),
    ],
)
def test_a_run_on_is_offered_each_link_that_fits(noted, expected):
    assert [finding[1:] for finding in found(noted)] == [expected]
    assert found(noted, "# ") == []


@pytest.mark.parametrize(
    "noted",
    [
        "It rained{VBD},{splice:0.4} we left{VBD}.",
        "After the rain,{splice} we left{VBD}.",
        "We left{VBD},{splice} wet and cold.",
        'He said{VBD},{splice} "we left{VBD}."',
    ],
)
def test_what_is_no_run_on(noted):
    assert found(noted) == []
