"""Real words in the wrong place, from both models' opinions."""

import pytest
from made_up import check, plain

from teachbs_lsp.rules import checks
from teachbs_lsp.rules.grammar import proposals, word_choice


@pytest.fixture(autouse=True)
def only_the_tagger_s_checks(no_checks, plain_judge):
    checks.sentence_check(proposals.check)
    checks.sentence_check(word_choice.check)


def found(noted, **settings):
    return [(finding.rule, finding.text, *finding.suggestions) for finding in check(plain(noted), noted, **settings)]


@pytest.mark.parametrize(
    ("noted", "expected"),
    [
        ("We did{=made ~made loss:30} a profit.", ("unusual-word", "did", "made")),
        ("We passed{=spent ~spent} a week there.", ("wrong-word", "passed", "spent")),
        ("Big{other ~large loss:30} numbers came.", ("unusual-word", "Big", "Large")),
        ("She banana{other loss:30} into the room.", ("surprising-word", "banana")),
        ("The water is hot{other ~cold loss:30} today.", ("surprising-word", "hot")),
        ("She go{s-form ~goes loss:30} to school.", ("third-person-s", "go", "goes")),
    ],
)
def test_the_rule_follows_from_the_loss_and_from_whether_a_word_can_be_offered(noted, expected):
    assert found(noted) == [expected]


@pytest.mark.parametrize(
    "noted",
    [
        "She banana{loss:30} into the room.",
        "She banana{other} into the room.",
        "We passed{=spent:0.3 ~spent} a week there.",
        "We met Baker{other ~him loss:30} there.",
        "Big{other ~large loss:30} numbers",
    ],
)
def test_what_is_left_alone(noted):
    assert found(noted) == []


def test_a_higher_threshold_silences_a_surprising_word_and_brings_up_no_other_rule():
    assert found("We did{=made ~made loss:30} a profit.", threshold=50) == []
