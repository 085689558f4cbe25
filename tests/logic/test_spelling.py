import random
from string import ascii_lowercase

import pytest
from made_up import check, evidence, plain

from teachbs_lsp.rules.spelling.check import certain_slips
from teachbs_lsp.rules.spelling.error_model import differences
from teachbs_lsp.rules.spelling.lessons import lesson
from teachbs_lsp.rules.spelling.neighbours import neighbours
from teachbs_lsp.rules.spelling.vocabulary import shelf
from training.lexicon.error_model import RankingExample, fit_choices


def spelling(text, has_tagger=False):
    return [finding for finding in check(text, has_tagger=has_tagger) if finding.code == "spelling"]


@pytest.mark.parametrize(
    ("noted", "mended", "rule"),
    [
        ("Im not sure.", "I'm not sure.", "contraction-apostrophe"),
        ("We cant find it.", "We can't find it.", "contraction-apostrophe"),
        ("The door wont open.", "The door won't open.", "contraction-apostrophe"),
        ("Ill call you.", "I'll call you.", "contraction-apostrophe"),
        ("It does'nt work.", "It doesn't work.", "contraction-apostrophe"),
        ("I don;t know.", "I don't know.", "contraction-apostrophe"),
        ("I don' t know.", "I don't know.", "contraction-apostrophe"),
        ("It did n't work.", "It didn't work.", "contraction-apostrophe"),
        ("DONT WALK", "DON'T WALK", "contraction-apostrophe"),
        ("I buyed a heater.", "I bought a heater.", "irregular-verb"),
        ("We eated early.", "We ate early.", "irregular-verb"),
        ("We have already eated.", "We have already eaten.", "irregular-verb"),
        ("She didn't choosed it.", "She didn't choose it.", "irregular-verb"),
        ("He tooked the bus.", "He took the bus.", "irregular-verb"),
        ("They love their childs.", "They love their children.", "irregular-plural"),
        ("It is the childrens' room.", "It is the children's room.", "irregular-plural"),
        ("It is a childs toy{NN}.", "It is a child's toy.", "misspelling"),
        ("We need more inform ation now.", "We need more information now.", "split-word"),
        ("They did it them selves.", "They did it themselves.", "split-word"),
        ("We walked t othe station.", "We walked to the station.", "misplaced-space"),
        ("THe parcel came.", "The parcel came.", "two-capitals"),
        ("We saw а hоuse.", "We saw a house.", "look-alike-letter"),
    ],
)
def test_certain_slips(noted, mended, rule):
    text, found = plain(noted), certain_slips(evidence(noted))
    for proposal in reversed(found):
        text = proposal.edits()[0].apply(text)
    assert (text, {proposal.rule for proposal in found}) == (mended, {rule})


@pytest.mark.parametrize(
    "text",
    [
        "He rose early, as was his wont.",
        "She was wont to sing.",
        "It is the cant of the trade.",
        "Ill health kept him at home.",
        "Call dont_copy first.",
        "We met Jony Ive and Mr Childs.",
        "They came with out of date maps.",
        "This may be cause for alarm.",
        "It helped my self esteem.",
        "He putted well, and singed his hair.",
        "She is a do-gooder.",
        "The IDs are ORed, at 2 GHz, by an XPath query.",
        "Let a t be given, and take α and ρ.",
        "Let i,d be the indexes.",
    ],
)
def test_look_alikes_of_certain_slips_are_left_alone(text):
    assert certain_slips(evidence(text)) == []


@pytest.mark.parametrize("has_tagger", [False, True])
@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("We recieved the parcel.", "received"),
        ("Recieve the parcel at the door.", "Receive"),
        ("PLEASE KEEP YOUR RECIEPT FOR THE RETURN.", "RECEIPT"),
        ("He parked at the end ofthe road.", "of the"),
        ("We like the goverment's plan.", "government"),
        ("The train is comming soon.", "coming"),
    ],
)
def test_a_plain_misspelling_needs_no_doubt_from_the_tagger(text, fix, has_tagger):
    assert [finding.suggestions[0] for finding in spelling(text, has_tagger)] == [fix]


def test_the_words_around_a_slip_choose_its_suggestion():
    texts = ("We can learn frm them.", "Please fill in the application frm.")
    assert [spelling(text)[0].suggestions[0] for text in texts] == ["from", "form"]


def test_real_terms_are_not_corrected():
    assert spelling("Upload the sdists iff the lockfile has piqued your interest in the colour and the color.") == []


def test_gibberish_is_a_finding():
    assert [(f.text, f.rule, f.suggestions) for f in spelling("It is on the sdfkjhgl.")] == [
        ("sdfkjhgl", "unknown-word", ())
    ]


def test_use_excuses_a_strange_word_but_never_a_near_miss():
    def thrice(word):
        return spelling(f"We saw the {word} first. They took the {word} away. I want that {word} back.")

    assert len(spelling("We saw the zxqvrk first.")) == 1
    assert thrice("zxqvrk") == []
    assert len(thrice("oportunity")) == 3


def test_random_letters_are_told_from_an_abbreviation():
    words = ("zxqvrk", "jkjhjk", "qwzx", "xmlrpc", "strncmp", "ptrdiff")
    assert [word for word in words if spelling(f"We saw the {word} first.")] == ["zxqvrk", "jkjhjk", "qwzx"]


def test_a_suggestion_in_doubt_is_not_sure():
    assert spelling("We will definately come.")[0].is_sure
    (finding,) = spelling("Scientists stuided, peopls.")[1:]
    assert len(finding.suggestions) > 1
    assert not finding.is_sure


@pytest.mark.parametrize(
    ("written", "meant", "rule", "says"),
    [
        ("tommorow", "tomorrow", "double-letters", "a single “m” and a double “r”"),
        ("disscused", "discussed", "double-letters", "a single “s” after “di” and a double “s” after “discu”"),
        ("beleive", "believe", "ie-or-ei", "it needs “ie” in place of “ei”"),
        ("wrold", "world", "swapped-letters", "it needs “or” in place of “ro”"),
        ("talller", "taller", "double-letters", "it needs “ll” in place of “lll”"),
        ("citys", "cities", "y-to-i", "“city”"),
        ("useing", "using", "final-e", "loses"),
        ("completly", "completely", "final-e", "keeps"),
        ("finaly", "finally", "ful-and-ly", "“final”"),
        ("differances", "differences", "endings-that-sound-alike", "it needs “-ence” in place of “-ance”"),
        ("alot", "a lot", "joined-words", "two words"),
        ("seperete", "separate", "misspelling", "looks misspelled."),
    ],
)
def test_the_lesson_comes_from_the_slip(written, meant, rule, says):
    found, message = lesson(written, meant)
    assert found == rule
    assert says in message


def test_any_one_slip_leads_back_to_the_word():
    rng = random.Random(0)
    for _ in range(300):
        word = rng.choice([word for word in shelf(rng.choice("abcdefmprstw")) if len(word) > 3])
        at, letter = rng.randrange(len(word) - 1), rng.choice(ascii_lowercase)
        middle = rng.choice((word[at + 1], letter + word[at : at + 2], letter + word[at + 1], word[at + 1] + word[at]))
        written = word[:at] + middle + word[at + 2 :]
        assert written == word or word in neighbours(written), written
        assert len(differences(word, written)) == (written != word), written


def test_choices_are_fitted_to_their_shares():
    options = [{"first": 1}, {}]
    weights = fit_choices([RankingExample(options, 0, weight=3), RankingExample(options, 1)], penalty=0)
    assert weights["first"] == pytest.approx(1.1, abs=0.02)  # The log of three to one.
