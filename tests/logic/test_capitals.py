import made_up
import pytest
from marked import mended


def capitals(noted, **how):
    text = made_up.plain(noted)
    findings = [each for each in made_up.check(text, noted, **how) if each.code == "capital"]
    return mended(text, findings)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("It rained. anyway, we went out.", "It rained. Anyway, we went out."),
        ("the shop was closed.", "The shop was closed."),
        ("Was it far? we took the bus.", "Was it far? We took the bus."),
        ("Tom and i went{VBD} home, but i'm back.", "Tom and I went home, but I'm back."),
        ("We met between june and September.", "We met between June and September."),
        ("We met in may, and left on march 3.", "We met in May, and left on March 3."),
        ("She left the united states of america.", "She left the United States of America."),
        ("It is in South america.", "It is in South America."),
        ("He bought an Iphone in china.", "He bought an iPhone in China."),
        ("Github's logs are in Json.", "GitHub's logs are in JSON."),
        ("It is an english-speaking country.", "It is an English-speaking country."),
    ],
)
def test_a_capital_is_added(wrong, right):
    assert capitals(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "pip installs the package.",
        "It is quick. black formats{VBZ} the code.",
        "Use pens, ink, etc. and write slowly.",
        "It takes approx. ten days.",
        "For each i we take one row.",
        "Here i is the row, i.e. the first index.",
        "They may march in the spring, and you may too.",
        "We had turkey and french fries on the best china.",
        "Import json and numpy first.",
        'Set the zone to "london" or europe/paris.',
        "The GPs wrote to Nasa.",
    ],
)
def test_lower_case_on_purpose_is_left_alone(text):
    assert capitals(text) == made_up.plain(text)


@pytest.mark.parametrize(
    ("text", "language_id"),
    [
        ("Running\n\\begin{verbatim}\nmake clean\n\\end{verbatim}\nat the prompt removes the old files.\n", "latex"),
        ("If you have\n\n- a key, or\n- a card,\n\nthe door will open for you.\n", "markdown"),
        ("Bring these:\n\n- a warm coat for the night.\n- some water for the walk.\n", "markdown"),
    ],
)
def test_a_sentence_may_go_on_in_another_block(text, language_id):
    assert not made_up.check(text, language_id=language_id)
