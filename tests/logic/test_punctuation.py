import random
from itertools import pairwise

import made_up
import pytest
from marked import mended

from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.english.sounds import takes_an


def marks(text, *noted, **how):
    return [each for each in made_up.check(text, *noted, **how) if each.code == "punctuation"]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Call me first ,because it is far .", "Call me first, because it is far."),
        ("It was the last year.The shop closed.", "It was the last year. The shop closed."),
        ("The file is deleted.. Ask us.", "The file is deleted. Ask us."),
        ("Would I do it again.", "Would I do it again?"),
        ("So what do you think.", "So what do you think?"),
        ("Does{VBZ} your brother{NN} work{VB} here.", "Does your brother work here?"),
        ("Tom is here isn't he?", "Tom is here, isn't he?"),
        ('"I am here, she said.', '"I am here," she said.'),
        ('She said, Go home now."', 'She said, "Go home now."'),
        ("If you need{VBP} help please call.", "If you need help, please call."),
        ("If the shop is{VBZ} shut today we will{MD} wait.", "If the shop is shut today, we will wait."),
        ("It is my brothers car{NN}.", "It is my brother's car."),
        ("It was a two hours walk{NN}.", "It was a two-hour walk."),
        ("He is five-years-old.", "He is five years old."),
        ("She came 11st, 112nd and 103th.", "She came 11th, 112th and 103rd."),
        ("We took Davids{NNP} car{NN}.", "We took David's car."),
        ("The students's books are here.", "The students' books are here."),
        ("They have a 5 year old son{NN}.", "They have a 5-year-old son."),
        (
            "It was small{JJ} and was{VBD} old, however it{PRP} was clean.",
            "It was small and was old; however, it was clean.",
        ),
        ("Although it was{VBD} late; we left.", "Although it was late, we left."),
        ('She called it " a good start" today.', 'She called it "a good start" today.'),
        ("It cost $5 dollars.", "It cost $5."),
    ],
)
def test_a_mark_is_mended(wrong, right):
    text = made_up.plain(wrong)
    assert mended(text, marks(text, wrong)) == right


@pytest.mark.parametrize(
    "text",
    [
        "However hard it is, we try. In addition to that, we rest.",
        "Should you need help, call us. What we need is time. So do I.",
        "May you live long. Don't you dare do that.",
        "If you only knew{VBD} what{WP} kind of trouble I am{VBP} in.",
        "You know, that was{VBD} close.",
        "We use pre- and post-tests, e.g., at 5 p.m., in the U.S.",
        'Take a) the bus or b) the train :) or the 12" bike.',
        "The value lies in [0, 1) for the file(s).",
        "A ? stands for one letter, and the ; character ends it.",
        "Call Console.Write to print rows 1,2,3 and 1,000.",
        "The crime needs mens rea{NN}, as Williams{NNP} notes{NNS} show.",
        "Finally we found it.",
        "We saw two cat's eyes. Mind your p's and q's.",
        "He is five years old, and she left two weeks ago.",
        "It was late (we had missed the bus. The next one was at six). We walked.",
        'He said, "Go home. Lock the door. Stay there." I did.',
        '"The first part of the speech.\n\n"And this is the last."',
        '"But I—" she said.',
    ],
)
def test_right_marks_are_left_alone(text):
    assert not marks(made_up.plain(text), text)


def test_a_bracket_is_checked_again_when_its_partner_in_another_sentence_goes():
    checker, analysis = made_up.MadeUpChecker(), Analysis()
    for text, rules in [
        ("We left (it was late. It rained).", []),
        ("We left (it was late. It rained.", ["unclosed-bracket"]),
    ]:
        analysis.update(made_up.snapshot(text, checker))
        assert [finding.rule for finding in analysis.check_all()] == rules


def test_pairs_that_span_sentences_are_never_flagged():
    chance = random.Random(0)

    def passage(pairs):
        if not pairs:
            return chance.choice(["we went home", "it was late. We left", "they came. It rained. We stayed"])
        return f"we saw {pairs[0][0]}{passage(pairs[1:])}{pairs[0][1]} and {passage([])}"

    for _ in range(40):
        text = f"Then {passage(chance.sample(['()', '[]', 2 * chr(34)], chance.randint(1, 3)))}."
        assert not marks(text), text


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        (True, "hour honest apple umbrella uninformed onerous MBA FBI HTML EU X 8 11 18th 80 11,000"),
        (False, "house university unanimous European one once user URL US BBC 1 100 110,000 year"),
        (None, "historic herb SQL NASA FAQ 1800 npm"),
    ],
)
def test_the_first_sound(expected, words):
    assert [word for word in words.split() if takes_an(word) is not expected] == []


@pytest.mark.parametrize("text", ["Vitamin A eases it.", "If a equals{VBZ} b, or a and b, stop.", "Use a `int` here."])
def test_a_letter_is_no_article(text):
    assert not made_up.check(made_up.plain(text), text, language_id="markdown")


def test_any_jumble_of_marks_gets_findings_that_lie_apart():
    chance = random.Random(1)
    pieces = [
        *"()[]\"',.;:?!-/$%，İ",
        "\n\n",
        "`x`",
        *[" "] * 12,
        "a",
        "an",
        "i",
        "may",
        "However",
        "said",
        "22th",
        "uk",
    ]
    for _ in range(150):
        text = "We " + "".join(chance.choices(pieces, k=25))
        findings = made_up.check(text, language_id="markdown")
        assert all(a.end <= b.start for a, b in pairwise(findings)), text
        assert all(each.text not in each.suggestions for each in findings), text


def test_a_verb_with_a_hyphen_is_parted():
    (finding,) = made_up.check("Please sign-up for the course.")
    assert (finding.rule, finding.suggestions) == ("phrase-two-words", ("sign up",))
