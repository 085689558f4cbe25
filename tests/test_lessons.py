"""Every rule's examples, and the hover that shows them, with the real models."""

import pytest

from teachbs_lsp import Settings, check
from teachbs_lsp.core.registry import rules


def _summary(findings):
    return [(finding.rule, finding.text, finding.suggestions) for finding in findings]


@pytest.mark.parametrize("name", rules())
def test_the_wrong_example_is_mended_and_the_right_one_passes(name):
    rule = rules()[name]
    settings = Settings(checks=((name, "on"),))
    found = check(rule.wrong, settings=settings)
    own, mended = [finding for finding in found if finding.rule == name], rule.wrong
    assert own, _summary(found)
    for finding in reversed(own):
        mended = mended[: finding.start] + (*finding.suggestions, finding.text)[0] + mended[finding.end :]
    assert mended == (rule.right if own[0].suggestions else rule.wrong)
    assert _summary(check(rule.right, settings=settings)) == []
