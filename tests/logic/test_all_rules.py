"""All the real rules together, on text and opinions that nobody planned for."""

import itertools
import random

import pytest
from made_up import Erratic, MadeUpChecker, snapshot

from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.analysis import Analysis

ODD = [*",.;:!?()[]\"'-–—/%$&…", "`x`", "*so*", "3", "1,5", "2nd", "I", "a", "é", "İ", "中", "😀", "'s", "e.g.", "OK"]


def scrambled(chance, examples):
    """A rule's example, cut short, spliced with another or strewn with odd things."""
    words = chance.choice(examples).split()
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(words))
        odd, other = chance.choice(ODD), chance.choice(examples).split()
        glued = [*words[: at - 1], "".join(words[at - 1 : at]) + odd, *words[at:]] if at else words
        words = chance.choice([words[:at], words[at:], words[:at] + other[at:], [*words[:at], odd, *words[at:]], glued])
    return chance.choice(["", "", "", "# ", "- "]) + chance.choice([str, str, str, str.upper, str.title])(
        " ".join(words)
    )


@pytest.mark.parametrize(("has_tagger", "count"), [(True, 150), (False, 400)])
def test_no_check_fails_and_every_finding_is_well_formed(has_tagger, count):
    chance, examples = random.Random(0), [rule.wrong for rule in rules().values()]
    text = "\n\n".join(scrambled(chance, examples) for _ in range(count))
    checker, everything = MadeUpChecker(Erratic(has_tagger=has_tagger)), dict.fromkeys(rules(), "on")
    analysis = Analysis(snapshot(text, checker, "markdown", checks=everything, sensitivity="high", language="en-GB"))
    findings = analysis.check_all()
    assert {sentence.text: repr(error.__cause__) for sentence, error in analysis.failures.items()} == {}
    assert len({finding.code for finding in findings}) > 4
    assert all(a.end <= b.start for a, b in itertools.pairwise(findings))
    for finding in findings:
        assert text[finding.start : finding.end] == finding.text != ""
        assert 1 <= len(finding.words) <= 8
        assert all(text[word.start : word.end] == word.text for word in finding.words)
        assert len({finding.text, *finding.suggestions}) == len(finding.suggestions) + 1 <= 4
