"""Every rule's examples, and the hover that shows them, with the real models."""

import pytest
from marked import mark, mended
from real_models import listed

from benchmarks.corpus import CASES, rows
from teachbs_lsp.core.registry import lesson, rules
from teachbs_lsp.workspace.project import Workspace

# What turns a rule on, other than its line in `checks`.
SETTINGS = {"false-friend": 'first_language = "es"'}
TEAM_PHRASES = {"team-phrase": "[whitelist > allowlist]"}
# Rules that leave the mending to the writer.
NO_SUGGESTION = {
    "fragment-no-verb",
    "fragment-no-subject",
    "fragment-dependent",
    "surprising-word",
    "unknown-word",
    "doubled-text",
}
MORE_EXAMPLES = {case["text"]: case["fixed"] for case in rows(CASES / "examples.jsonl")}


@pytest.fixture(params=rules())
def rule(request):
    return rules()[request.param]


@pytest.fixture
def profile(rule, project, write):
    """The default settings, with the rule turned on."""
    switch = f'checks.{rule.id} = "on"' if rule.severity == "off" else ""
    write("teachbs.toml", f"{switch}\n{SETTINGS.get(rule.id, '')}")
    write(".teachbs/phrases.txt", TEAM_PHRASES.get(rule.id, ""))
    return Workspace(pytest.fail).profile(project / "example.txt", project)


def test_a_rule_flags_and_mends_its_wrong_example_and_its_right_one_is_clean(rule, profile, compare):
    def observe(check):
        on_wrong, on_right = (check(text, profile=profile) for text in (rule.wrong, rule.right))
        return {finding.rule for finding in on_wrong}, mended(rule.wrong, on_wrong), mark(rule.right, on_right)

    compare(observe, ({rule.id}, rule.wrong if rule.id in NO_SUGGESTION else rule.right, rule.right))


@pytest.mark.parametrize(("text", "fixed"), listed("more-examples", MORE_EXAMPLES))
def test_another_example_of_a_lesson_is_mended_by_any_rule(text, fixed, compare):
    compare(lambda check: mended(text, check(text)), fixed)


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
