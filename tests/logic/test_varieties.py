"""One spelling throughout a run, and suggestions that keep to it."""

import pytest
from made_up import MadeUpChecker, check, plain, snapshot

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


@pytest.mark.parametrize(
    "noted",
    [
        "Its behavior{=behaviour} is odd.",
        "Its behaviour{=behavior} is odd.",
        "Its behavior{=behaviour:0.9 =behaviors:0.05 ~behaviour:0.6 ~conduct:0.3 loss:20} is odd.",
        "The centre{=center ~center loss:20} is shut.",
        "They organise{=organize} the trip.",
        "Colors{=colours} fade in the sun.",
    ],
)
def test_the_models_never_ask_for_another_regional_spelling(noted, plain_judge):
    assert check(plain(noted), noted) == []


@pytest.mark.parametrize(
    ("noted", "suggestions"),
    [
        ("We saw two color{s-form:0.6 =colour:0.3} there.", ("colors",)),
        ("We eat the color{=carrot:0.5 =colour:0.4 ~carrot:0.4 ~colour:0.5} here.", ("carrot",)),
    ],
)
def test_a_regional_word_that_is_wrong_otherwise_is_offered_no_respelling(noted, suggestions, plain_judge):
    assert [finding.suggestions for finding in check(plain(noted), noted)] == [suggestions]
