"""Words and phrases that are written twice."""

import pytest
from made_up import check, plain
from marked import mended

from teachbs_lsp.rules import checks, repeated_word


@pytest.fixture(autouse=True)
def only_repeats(no_checks, plain_judge):
    checks.sentence_check(repeated_word.doubled_words)
    checks.sentence_check(repeated_word.doubled_phrases)


@pytest.mark.parametrize(
    ("noted", "fixed"),
    [
        ("It is one of the{delete} of the best.", "It is one of the best."),
        ("How many how{delete} many are left?", "How many are left?"),
        ("We want to go home{delete} to go home now.", "We want to go home now."),
        ("We move from time to time to keep warm.", "We move from time to time to keep warm."),
        ("It is one, two{delete} one, two and so on.", "It is one, two one, two and so on."),
        ("He had had enough.", "He had had enough."),
        ("He had had{delete} a cold.", "He had a cold."),
    ],
)
def test_what_may_be_meant_is_mended_only_if_the_tagger_wants_a_word_gone(noted, fixed):
    assert mended(plain(noted), check(plain(noted), noted)) == fixed
