"""From the tagger's opinions to findings."""

import itertools
import random
from dataclasses import replace

import pytest
from made_up import Erratic, check, evidence, plain
from marked import mark, mended

from teachbs_lsp.rules import checks
from teachbs_lsp.rules.grammar import proposals
from teachbs_lsp.rules.grammar.corrections import corrections


@pytest.fixture(autouse=True)
def only_the_corrector(no_checks, plain_judge):
    checks.sentence_check(proposals.check)


def result(*noted):
    findings = check(text := plain(noted[0]), *noted)
    return mark(text, findings), mended(text, findings)


@pytest.mark.parametrize(
    ("noted", "marked", "fixed"),
    [
        ("She go{s-form} to school.", "She [[go]] to school.", "She goes to school."),
        ("It depends of{=on} us.", "It depends [[of]] us.", "It depends on us."),
        ("Their{=there} is a problem.", "[[Their]] is a problem.", "There is a problem."),
        ("You must to{delete} go.", "You must [[to ]]go.", "You must go."),
        ("The{delete} people like music.", "[[The people]] like music.", "People like music."),
        ("Where is he at{delete}?", "Where is he[[ at]]?", "Where is he?"),
        ("He is{+an} engineer.", "He is [[engineer]].", "He is an engineer."),
        ("{+the}Dog barks at night.", "[[Dog]] barks at night.", "The dog barks at night."),
        ("{+it}Is cold in here.", "[[Is]] cold in here.", "It is cold in here."),
        ("What are you looking{+at}?", "What are you [[looking]]?", "What are you looking at?"),
        ("What we are looking{+at}", "What we are [[looking]]", "What we are looking at"),
        ("However{+,} we left.", "[[However]] we left.", "However, we left."),
        ("I know,{delete} that it is.", "I know[[,]] that it is.", "I know that it is."),
        ("It is a well{+-} known fact.", "It is a [[well known]] fact.", "It is a well-known fact."),
        ("It is a house{swap} big.", "It is a [[house big]].", "It is a big house."),
        ("Always{swap} we eat here.", "[[Always we]] eat here.", "We always eat here."),
        ("I did it my{join} self.", "I did it [[my self]].", "I did it myself."),
        ("We ate alot{split} there.", "We ate [[alot]] there.", "We ate a lot there."),
    ],
)
def test_each_kind_of_edit(noted, marked, fixed):
    assert result(noted) == (marked, fixed)


@pytest.mark.parametrize("verb", ["is", "has", "can"])
def test_no_hyphen_joins_a_word_to_its_verb(verb):
    assert check(plain(noted := f"The tradeoff{{+-}} {verb} cost us time."), noted) == []


@pytest.mark.parametrize(
    ("noted", "is_shown"),
    [
        ("The data are{=is} old.", False),
        ("The media have{=has} it.", False),
        ("We use those{=that} data.", False),
        ("The file are{=is} old.", True),
        ("We use those{=that} file.", True),
        ("We require that each host report{VB s-form} it.", False),
        ("It is vital that the host be{VB =is} up.", False),
        ("We know that each host report{VBP s-form} it.", True),
        ("It is vital that we know{VBP} who report{VBP s-form} it.", True),
        ("We built a{=an} SPA.", False),
        ("We built a{=an} HTML page.", True),
    ],
)
def test_what_is_right_either_way_is_left_alone(noted, is_shown):
    assert bool(list(proposals.check(evidence(noted)))) is is_shown


def test_an_error_that_another_hides_is_found_in_a_later_round():
    rounds = ("This{=these} boxes on the shelf is full.", "These boxes on the shelf is{=are} full.")
    assert result(*rounds) == ("[[This]] boxes on the shelf [[is]] full.", "These boxes on the shelf are full.")


def test_of_two_ways_to_mend_one_error_only_the_likelier_is_shown():
    assert result("We sell{+a:0.6} car{s-form:0.8} here.") == ("We sell [[car]] here.", "We sell cars here.")


def test_two_errors_side_by_side_are_both_shown():
    rounds = ("She go{s-form} at{=to:0.9} school.", "She goes at{=to} school.")
    assert result(*rounds) == ("She [[go]] [[at]] school.", "She goes to school.")


@pytest.mark.parametrize(
    ("rounds", "marked", "fixed"),
    [
        (
            ("Tell me where is{delete} the shop.", "Tell me where the shop{+is}."),
            "Tell me where [[is the shop]].",
            "Tell me where the shop is.",
        ),
        (
            ("Why{+does} she goes there?", "Why does she goes{base} there?"),
            "Why [[she goes]] there?",
            "Why does she go there?",
        ),
        (("He is{+a} engineer.", "He is a{=an} engineer."), "He is [[engineer]].", "He is an engineer."),
    ],
)
def test_steps_that_mend_one_error_make_one_finding(rounds, marked, fixed):
    assert result(*rounds) == (marked, fixed)


def test_a_tagger_that_takes_its_edit_back_raises_nothing():
    assert corrections(evidence("It depends of{=on} us{=me:0.2}.", "It depends on{=of} us.")) == []


def test_a_complete_edit_that_leaves_none_over_costs_no_second_reading():
    found = evidence("It depends of{=on} us.")
    assert [each.edit.text for each in corrections(found)] == ["on"]
    assert set(found.models.asked) == {found.text}


def test_edits_that_lie_apart_cost_no_second_reading():
    found = evidence("It depends of{=on} us and all the people who lives{base:0.2} here.")
    assert sorted(each.edit.text for each in corrections(found)) == ["live", "on"]
    assert set(found.models.asked) == {found.text}


def test_a_doubled_word_is_left_to_its_own_check():
    assert check("It is on the the table.", "It is on the the{delete} table.") == []
    assert len(check("It is on the my table.", "It is on the{delete} my table.")) == 1


def test_close_candidates_are_offered_too():
    (finding,) = check("We met at Monday.", "We met at{=on:0.6 =by:0.3 =in:0.05} Monday.")
    assert finding.suggestions == ("on", "by")


def test_an_unsure_edit_costs_no_second_reading():
    found = evidence("She go{s-form:0.2} to school.")
    assert [each.edit.text for each in corrections(found)] == ["goes"]
    assert set(found.models.asked) == {found.text}


def test_whatever_the_tagger_says_the_proposals_are_sound():
    chance, count = random.Random(0), 0
    words = [
        "she",
        "go",
        "is",
        "do",
        "a",
        "the",
        "cars,",
        "(big)",
        "well-known",
        '"Yes"',
        "I",
        "3",
        "\ufffc",
        "it's",
        "-",
    ]
    for _ in range(600):
        text = "We " + " ".join(chance.choices(words, k=chance.randint(1, 9))) + chance.choice([".", "?", ""])
        found = replace(evidence(text), models=Erratic())
        edits = sorted(each.edit for each in corrections(found))
        assert all(a.end <= b.start for a, b in itertools.pairwise(edits)), text
        for proposal in proposals.check(found):
            count += 1
            assert 0 <= proposal.start < proposal.end <= len(text), text
            assert proposal.fixes, text
            assert "  " not in proposal.edits()[0].apply(text), text
    assert count > 300


def test_both_halves_of_an_edit_are_made_at_once():
    assert result("If I would{delete} have{=had} time, I would come.")[1] == "If I had time, I would come."


def test_a_collective_noun_may_take_a_plural_verb_except_in_american_english():
    text, noted = "The committee have agreed.", "The committee have{=has} agreed."
    assert check(text, noted) == []
    assert [finding.text for finding in check(text, noted, language="en-US")] == ["have"]


def test_that_another_word_belongs_here_lends_no_weight_to_a_deletion():
    assert check("We got a strong result.", "We got a strong{other:0.7 delete:0.2} result.") == []
    assert result("We got a strong{other:0.2 delete:0.7} result.")[1] == "We got a result."


def test_a_name_that_a_document_keeps_writing_without_an_article_needs_none():
    noted, others = "We sent it to{+the} Parliament{NNP} today.", " It is in Parliament. He spoke of Parliament."
    assert len(check(plain(noted), noted)) == 1
    assert check(plain(noted) + others, noted) == []
    assert len(check(plain(noted) + others.replace("Parl", "the Parl"), noted)) == 1


def test_repeating_a_slip_of_agreement_does_not_excuse_it():
    noted = "Each user need{s-form} a key."
    assert len(check(" ".join([plain(noted)] * 3), noted)) == 3


def test_a_or_an_before_code_is_left_to_the_writer():
    assert check("Use a `table` here.", "Use a{=an} \ufffc here.", language_id="markdown") == []
    assert len(check("Use a `table` here.", "Use a{=the} \ufffc here.", language_id="markdown")) == 1


@pytest.mark.parametrize(
    ("noted", "count"),
    [
        ("Use an{=a} include here.", 0),
        ("Use an{=a} f-string here.", 0),
        ("Use a{=an} string here.", 0),
        ("Use a{=an} table here.", 0),
        ("Use an{=a} table here.", 1),
        ("Use an{=a} one-off key.", 1),
        ("Use a{=an} hour here.", 1),
        ("Use a{=an} rgb value.", 1),
    ],
)
def test_a_and_an_are_never_swapped_against_a_plain_sound(noted, count):
    assert len(check(plain(noted), noted)) == count


def test_parting_a_compound_needs_reading():
    noted = ("Start the webserver{split} now.", "It is at the end ofthe{split} road.")
    assert [each.needs_reading for text in noted for each in proposals.check(evidence(text))] == [True, False]


def test_a_word_put_in_before_code_needs_reading():
    noted = ("We read{+the} \ufffc now.", "We read{+the} file now.")
    assert [each.needs_reading for text in noted for each in proposals.check(evidence(text))] == [True, False]


def test_taking_the_article_from_an_acronym_or_code_needs_reading():
    noted = ("Then a{delete} CNN saw it.", "Then a{delete} \ufffc saw it.", "Then a{delete} people saw it.")
    assert [each.needs_reading for text in noted for each in proposals.check(evidence(text))] == [True, True, False]


def test_a_change_of_the_word_after_maths_needs_reading():
    noted = ("So \ufffc is{=are} closed.", "So they is{=are} closed.")
    assert [each.needs_reading for text in noted for each in proposals.check(evidence(text))] == [True, False]
