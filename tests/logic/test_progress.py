"""The page that `check` writes, and progress over several texts."""

import html
import json
import os
import re

import pytest
from made_up import MadeUpChecker, Models

from teachbs_lsp.cli.run import Run
from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.analysis import Analysis

# Each has five words.
CLEAN, TWICE, CAPITAL = "All is well at home. ", "It is the the end. ", "We left home on monday. "


@pytest.fixture(autouse=True)
def made_up_models(monkeypatch):
    monkeypatch.setattr(Run, "checker", lambda *_, **__: MadeUpChecker(Models()))


@pytest.fixture
def essays(write):
    write("essay1.txt", TWICE * 4 + CAPITAL + CLEAN * 5)
    write("essay2.md", "`No prose.`")
    write("essay9.txt", TWICE * 2 + CLEAN * 8)
    write("essay10.txt", CAPITAL * 2 + CLEAN * 18)


def said(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def advice(cli, *paths):
    """The lines under each of the two headings."""
    improved, practise = cli("check", "--summary", *paths).out.split("What has improved")[1].split("What to practise")
    return [[" ".join(line.split()) for line in part.split("\n - ")[1:]] for part in (improved, practise)]


def test_a_summary_gives_each_texts_rate_in_order(cli, essays):
    out = cli("check", "--summary", ".").out
    rows = [(rate, len(bar), name) for rate, bar, name in re.findall(r"([\d.]+) (█+) +(\S+)", out)]
    assert rows == [("100.0", 30, "essay1.txt"), ("40.0", 12, "essay9.txt"), ("20.0", 6, "essay10.txt")]
    assert "5 errors in 50 words: repeated-word 80.0, capital 20.0\n" in out
    assert "Between the first 2 texts and essay10.txt, errors per 1,000 words went from 70.0 to 20.0." in said(out)


def test_what_has_improved_and_what_to_practise_follow_the_order_given(cli, essays):
    twice = f"{rules()['word-twice'].title}: from"
    improved, (practise,) = advice(cli, ".")
    assert improved == [f"{twice} 60.0 to 0.0"] and ": from 10.0 to 20.0. " in practise
    _, (practise,) = advice(cli, "essay10.txt", "essay9.txt")
    assert practise.startswith(f"{twice} 0.0 to 40.0. {rules()['word-twice'].lesson}")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (TWICE + CLEAN * 9, CLEAN * 10),
        (TWICE * 4 + CLEAN * 36, CLEAN),
        (TWICE * 10, TWICE * 8 + CLEAN * 2),
        (CLEAN, CLEAN),
    ],
    ids=["one slip", "too short to tell", "a small fall", "no errors"],
)
def test_chance_is_not_called_improvement(cli, write, earlier, later):
    improved, _ = advice(cli, write("a.txt", earlier), write("b.txt", later))
    assert improved == ["No kind of error has clearly become rarer yet."]


def test_one_text_shows_no_progress_and_nothing_is_kept(cli, essays, tmp_path):
    before = set(tmp_path.rglob("*"))
    assert "Your progress" in cli("check", "--summary", ".").out
    for how in ("--summary", "--format=html"):
        assert "Your progress" not in cli("check", how, "essay1.txt", "essay2.md").out
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("command", ["check", "score"])
def test_the_page_charts_the_same_progress(cli, essays, write, command):
    name = "&lt;i&gt;.txt" if os.name == "nt" else "<i>.txt"  # Windows forbids angle brackets.
    write("essay1.txt", "").rename(name).write_text(TWICE * 4 + CAPITAL + CLEAN * 5)
    article = re.search("<article.*</article>", cli(command, "--format=html", ".").out)[0]
    assert re.findall(r'<rect class="kind-(\S+)" x="(\d+).00%" width="(\d+).00%"', article) == [
        *(("repeated-word", "0", "80"), ("capital", "80", "20")),
        *(("repeated-word", "0", "40"), ("capital", "0", "20")),
    ]
    assert "<i>" not in article and name in said(article)
    assert advice(cli, ".")[0][0] in said(article)


def test_checks_page_needs_no_scores_and_exits_as_check_does(cli, write, monkeypatch):
    monkeypatch.setattr(Analysis, "score", lambda *_: pytest.fail("scoring is slow"))
    found, clean = (cli("check", "--format=html", write("a.txt", text)) for text in (TWICE, CLEAN))
    assert (found.status, clean.status) == (1, 0)
    (tip,) = re.findall(r'tabindex="0">the the<span class="tip".*?</span>', found.out)
    assert rules()["word-twice"].lesson in said(tip)
    assert "No findings" in clean.out and CLEAN.strip() in clean.out


@pytest.mark.parametrize("command", ["check", "score"])
@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "We left the **the** [house](a.md)\non monday.", ["We left the house on Monday."]),
        ("a.html", "<p>We saw the the &lt;b&gt; on monday.</p>", ["We saw the <b> on Monday."]),
        (
            "a.tex",
            r"We left the the house\footnote{It was the the end.} on monday.",
            ["It was the end.", "We left the house on Monday."],
        ),
        (
            "a.ipynb",
            json.dumps({"cells": [{"cell_type": "markdown", "source": ["We left the\n", "the café."]}], "nbformat": 4}),
            ["We left the café."],
        ),
    ],
    ids=["markdown", "html", "latex", "notebook"],
)
def test_each_weakest_sentence_is_shown_corrected(cli, write, command, name, source, expected):
    page = cli(command, "--format=html", write(name, source)).out
    assert sorted(map(said, re.findall(r"Corrected:</small>(.*?)</p>", page))) == expected


def test_the_sentence_with_most_findings_leads_and_what_has_no_fix_is_named(cli, write, rule):
    rule("cat", "dog")
    rule("odd")
    page = cli("check", "--format=html", write("a.txt", "It is odd. It is a cat. The cat is odd.")).out
    assert list(map(said, re.findall("<tr>.*?</tr>", page.partition('class="weakest"')[2]))) == [
        "2 findingsThe cat is odd.Partly corrected: The dog is odd.For you to mend: Wrong.",
        "1 findingIt is odd.For you to mend: Wrong.",
        "1 findingIt is a cat.Corrected: It is a dog.",
    ]
