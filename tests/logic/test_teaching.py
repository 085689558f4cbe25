"""Lessons, and the commands and reports that show them."""

import re
from html.parser import HTMLParser

import pytest
from made_up import MadeUpChecker, Models

from docs.rules_page import PAGE, page
from teachbs_lsp.cli.run import Run
from teachbs_lsp.core.registry import CODES, lesson, notes, rules
from teachbs_lsp.core.settings import FIRST_LANGUAGES


def sentence_count(text):
    unquoted = re.sub(r"“[^”]*”|\be\.g\.|\bi\.e\.", "x", text)
    return len(re.findall(r"[.?!](?:\s|$)", unquoted))


def test_each_lesson_is_one_or_two_sentences():
    assert sentence_count("Say “No. Thanks.” to them. Why? Because.") == 3
    assert [rule.id for rule in rules().values() if sentence_count(rule.lesson) not in (1, 2)] == []


def test_a_first_language_adds_one_sentence_to_rules_that_exist():
    assert set(notes()) == set(FIRST_LANGUAGES)
    for language, by_rule in notes().items():
        for rule, note in by_rule.items():
            assert sentence_count(note) == 1
            assert lesson(rule, language) == f"{rules()[rule].lesson} {note}"
    assert all(lesson(rule.id, "none") == rule.lesson for rule in rules().values())
    assert lesson("word-twice", "zh") == rules()["word-twice"].lesson


def test_the_reference_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `python -m docs.rules_page`"


def test_explain_prints_a_lesson_in_the_light_of_the_settings(cli, write):
    rule = rules()["a-before-singular"]
    result = cli("explain", rule.id)
    said = " ".join(result.out.split())
    assert result.status == 0
    assert f"{rule.lesson} Wrong: {rule.wrong} Right: {rule.right} This grammar rule is on." in said
    assert "Japanese has no articles" in " ".join(cli("explain", rule.id, "--first-language", "ja").out.split())
    write("teachbs.toml", 'first_language = "zh"\nchecks.grammar = "off"\n')
    said = " ".join(cli("explain", "A before_singular").out.split())
    assert "Chinese has no articles" in said and "rule is off" in said


def test_explain_lists_all_rules_or_those_of_a_code(cli):
    def listed(*arguments):
        return set(re.findall(r"^  (\S+)", cli("explain", *arguments).out, re.MULTILINE))

    assert listed() == set(rules())
    for code in CODES:
        assert listed(code) == {rule.id for rule in rules().values() if rule.code == code}


@pytest.mark.parametrize(
    ("given", "meant"), [("third-persn-s", "third-person-s"), ("one of", "plural-after-one-of"), ("gramar", "grammar")]
)
def test_explain_names_what_a_near_miss_may_mean(cli, given, meant):
    result = cli("explain", given)
    assert (result.status, result.out) == (2, "")
    assert f"no rule {given!r}" in result.err and repr(meant) in result.err


@pytest.fixture
def drafts(write, monkeypatch):
    noted = ("She{PRP} go{VBP s-form} home.", "He{PRP} like{VBP s-form} <b> tea.", "Then{RB} she{PRP} go{VBP s-form}.")
    monkeypatch.setattr(Run, "checker", lambda *_, **__: MadeUpChecker(Models(*noted)))
    write("a.md", "Put it on the the table.\n\nAll is well. She **go** home.\n")
    write("b.txt", "He like <b> tea. She go home. Then she go.\n")


def test_the_text_report_names_each_rule(cli, drafts):
    assert re.findall(r"^a\.md:.* \[(\S+)\]$", cli("check", "a.md").out, re.MULTILINE) == [
        "word-twice",
        "third-person-s",
    ]


def test_a_summary_counts_over_all_files_and_quotes_the_writer(cli, drafts):
    result = cli("check", "--summary", ".")
    assert result.status == 1
    assert re.findall(r"^\d\. .*: (\d) findings? \[(\S+)\]", result.out, re.MULTILINE) == [
        ("4", "third-person-s"),
        ("1", "word-twice"),
    ]
    assert rules()["third-person-s"].lesson in " ".join(result.out.split())
    assert "a.md:3: She [go] home. Try “goes”.\n" in result.out
    assert "He [like] <b>" in result.out and "Then she" not in result.out
    assert result.out.endswith("5 findings in 2 files.\n")


def test_a_summary_of_clean_text_and_of_the_wrong_format(cli, drafts, write):
    clean = cli("check", "--summary", write("c.txt", "All is well."))
    assert (clean.status, clean.out) == (0, "No findings in 1 file.\n")
    refused = cli("check", "--summary", "--format", "json", ".")
    assert (refused.status, refused.out) == (2, "") and "--format json" in refused.err


def test_the_html_report_opens_with_the_summary(cli, drafts):
    header = re.search(r"<main><header.*</header>", cli("score", "--format", "html", ".").out)[0]
    parser, tags, texts = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(header)
    said = "".join(texts)
    assert said.index(rules()["third-person-s"].lesson) < said.index("He like <b>") < said.index("on the the table")
    assert tags.isdisjoint({"a", "b"}) and "tabindex" not in header and "She <mark>go</mark> home." in header
