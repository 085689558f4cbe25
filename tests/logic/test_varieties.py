"""One spelling throughout a run, and suggestions that keep to it."""

import pytest
from made_up import MadeUpChecker, check, snapshot

from teachbs_lsp.engine.analysis import Analysis

US, BRITISH = "The color has a center. ", "The colour has a centre. "


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    monkeypatch.setattr("teachbs_lsp.cli.run.open_checker", lambda *_: MadeUpChecker())
    monkeypatch.setattr(MadeUpChecker, "take_notices", lambda _: [])


@pytest.mark.parametrize("first", [US + "Its behaviour is odd.", "Its behaviour and their behavior are odd."])
def test_files_that_lean_apart_get_one_message_and_no_regional_fix(cli, write, first):
    texts = [first, BRITISH + "Its behavior is odd.", US]
    paths = [write(f"{at}.md", f"{text} We recieved it.") for at, text in enumerate(texts)]
    assert cli("check", ".").err.count("`teachbs init`") == 1
    assert "no regional spelling" in cli("fix", "--write", ".").err
    assert [path.read_text() for path in paths] == [f"{text} We received it." for text in texts]


@pytest.mark.parametrize("flags", [[], ["--language=en-GB"]])
def test_files_that_agree_or_have_a_language_are_made_consistent(cli, write, flags):
    path = write("a.md", BRITISH + "Its behavior is odd.")
    write("b.md", US if flags else "We organize it."), write("c.md", "It is sunny.")
    assert "teachbs init" not in cli("check", ".", *flags).err
    cli("fix", "--write", ".", *flags)
    assert path.read_text() == BRITISH + "Its behaviour is odd."


def first_suggestion(findings):
    (finding,) = findings
    assert len(set(finding.suggestions)) == len(finding.suggestions)
    return finding.suggestions[0]


@pytest.mark.parametrize(
    ("slip", "us", "british"),
    [
        ("behavoir", "behavior", "behaviour"),
        ("favuorite", "favorite", "favourite"),
        ("neigbor", "neighbor", "neighbour"),
    ],
)
def test_a_suggestion_follows_the_language_or_else_the_document(slip, us, british):
    text = f"This is my {slip} now."
    for before, language, expected in (
        ("", "en-US", us),
        ("", "en-GB", british),
        (US, "en", us),
        (BRITISH, "en", british),
    ):
        assert first_suggestion(check(f"{before}\n\n{text}", has_tagger=False, language=language)) == expected


def test_a_suggestion_follows_an_edit_elsewhere():
    checker, analysis = MadeUpChecker(), Analysis()
    checker.models.has_tagger = False
    for before, expected in ((US, "neighbor"), (BRITISH, "neighbour"), (US, "neighbor")):
        analysis.update(snapshot(f"{before}\n\nThis is my neigbor now.", checker))
        assert first_suggestion(analysis.check_all()) == expected
