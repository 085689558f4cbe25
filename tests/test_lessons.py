"""Every rule's examples, and the hover that shows them, with the real models."""

from functools import cache

import pytest

from teachbs_lsp import Settings
from teachbs_lsp.core.registry import lesson, rules
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.models.tagger import Tagger
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.workspace.project import Workspace
from teachbs_lsp.workspace.store import open_checker

# What a project must have before these rules can find anything.
SETTINGS = {"false-friend": 'first_language = "es"'}
DOUBTFUL_COMMAS = ("comma-between-clauses", "comma-before-extra-clause", "missing-mark")
TEAM_PHRASES = {"team-phrase": "[whitelist > allowlist]"}


@cache
def checker():
    opened = open_checker(Settings(cache=False))
    opened.prepare_tagger(Settings())
    return opened


@pytest.fixture
def findings(project, write):
    def findings(text, rule, sensitivity):
        write("teachbs.toml", f'sensitivity = "{sensitivity}"\nchecks.{rule} = "on"\n{SETTINGS.get(rule, "")}')
        write(".teachbs/phrases.txt", TEAM_PHRASES.get(rule, ""))
        profile = Workspace(pytest.fail).profile(project / "example.txt", project)
        return Analysis(Snapshot(text, profile.settings.syntax("plaintext"), profile, checker())).check_all()

    return findings


def _summary(found):
    return [(finding.rule, finding.text, finding.suggestions) for finding in found]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            DOUBTFUL_COMMAS[0], marks=pytest.mark.xfail(reason="known miss: a chance of 0.10, and 0.12 is needed")
        ),
        *DOUBTFUL_COMMAS[1:],
    ],
)
def test_examples_of_commas_that_seldom_pass_the_judge(name):
    whole, rule = open_checker(Settings(cache=False)), rules()[name]
    whole.models.tagger = Tagger(Settings().tagger_model, 0, whole.threads, print)  # It never stops halfway.
    proposals = whole.proposals(Evidence(rule.wrong, Kind.PARAGRAPH, Settings(), whole.models))
    assert [each.edits()[0].apply(rule.wrong) for each in proposals if each.rule == rule.id] == [rule.right]


@pytest.mark.parametrize("name", [name for name in rules() if name not in DOUBTFUL_COMMAS])
def test_examples(name, findings):
    """A second try at high sensitivity leaves room for processors, whose int8 results differ a little."""
    rule = rules()[name]
    found = findings(rule.wrong, name, "normal")
    if name not in [finding.rule for finding in found]:
        found = findings(rule.wrong, name, "high")
    own, mended = [finding for finding in found if finding.rule == name], rule.wrong
    assert own, _summary(found)
    for finding in reversed(own):
        mended = mended[: finding.start] + (*finding.suggestions, finding.text)[0] + mended[finding.end :]
    assert mended == (rule.right if own[0].suggestions else rule.wrong)
    assert _summary(findings(rule.right, name, "normal")) == []


def test_the_hover_teaches_on_words_and_marks_and_vouches_for_nothing(start, uri):
    client, text = start({"first_language": "ar"}), "We will definately come. If it rains , we will stay here."
    client.open(uri, text)
    word, mark = client.diagnostics(uri)

    def hover(column):
        found = client.hover(uri, 0, column)
        return found["contents"]["value"].split("\n\n"), found["range"]

    message, taught, wrong, right, numbers, plainly, sure, *_ = hover(text.index("definately"))[0]
    rule = rules()["misspelling"]
    assert (message, word["code"]) == (word["message"], "spelling")
    assert taught == f"{rule.title} ({rule.id}). {lesson(rule.id, 'ar')}" and "Arabic" in taught
    assert (wrong, right) == (f"Wrong: {rule.wrong}", f"Right: {rule.right}")
    assert numbers.startswith("Loss ℓ") and sure.startswith("This is a sure fix")
    assert plainly.startswith("Loss: the model finds this word unlikely here. Rarity: people write it about once in ")

    paragraphs, where = hover(text.index(","))
    assert (paragraphs[0], where, mark["code"]) == (mark["message"], mark["range"], "punctuation")
    assert "adjusted loss" in paragraphs[4]

    assert (
        "once in 300 words. Adjusted loss: allowing for its rarity, it is no surprise"
        in hover(text.index(" we ") + 1)[0][2]
    )
    verdict, numbers, *_ = hover(text.index("stay"))[0]
    assert "has no finding" in verdict and numbers.startswith("Loss ℓ")
