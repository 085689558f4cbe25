import made_up
import pytest

from teachbs_lsp.english.regional import regional_words, spellings


def changes(text, **how):
    return {each.text: each.suggestions[0] for each in made_up.check(text, **how) if each.code == "consistency"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The colour is good.\n\nWe analysed its behavior.", {"behavior": "behaviour"}),
        ("The color is gray. You can customise it.", {"customise": "customize"}),
        ("We organize the colours, and we analyse them.", {}),
        ("We analyze the colours of the centre.", {}),
        ("Check the colour of the program, its licence and the parking meter.", {}),
        ('The colour and flavour please the Labor Party, which calls them "an honor".', {}),
        ("We traveled and traveled, and they travelled too.", {"travelled": "traveled"}),
        ("One webhook calls two webhooks. Old web hooks are lost.", {"web hooks": "webhooks"}),
        ("Send an e-mail. The e-mail is short. Email is quick.", {"Email": "E-mail"}),
        ("They re-sign today. We resign, and you resign.", {}),
        ("The reader and the reader's friend use the front end and a front-end tool.", {}),
        ("Maren left. We saw Maren. Go home, Marin.", {"Marin": "Maren"}),
        ("Maria left. We saw Maria and Mario.", {}),
    ],
)
def test_the_rarer_form_is_flagged(text, expected):
    assert changes(text) == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", {}),
        ("en-US", {"colour": "color"}),
        ("en-GB", {"analyze": "analyse"}),
        ("en-CA", {}),
        ("en-AU", {"analyze": "analyse", "organize": "organise"}),
    ],
)
def test_the_language_chooses(language, expected):
    assert changes("We analyze and organize each colour.", language=language) == expected


def test_no_suggestion_is_itself_objected_to():
    pairs = ((variety, form) for word in regional_words() for variety, form in spellings(word).items())
    assert [form for variety, form in pairs if form in regional_words() and spellings(form)[variety] != form] == []


def test_with_no_language_set_only_a_stray_regional_spelling_is_sure():
    text = "The color of the center is a favorite. We saw the harbour. Its behaviour is odd, and so is our behaviour."
    text += " The theater and the labor are here."
    assert [(f.text, f.is_sure) for f in made_up.check(text)] == [("harbour", True), *[("behaviour", False)] * 2]
    assert [f.is_sure for f in made_up.check(text, language="en-US")] == [True] * 3
