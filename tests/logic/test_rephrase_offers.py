"""Which rewrites are offered, and what they do to the source."""

import json
from dataclasses import replace

import pytest
from chat_server import ChatServer
from hypothesis import given
from hypothesis import strategies as st
from made_up import MadeUpChecker, Models, snapshot

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rephrase.chat import Chat
from teachbs_lsp.rephrase.faithfulness import faithful_part, is_faithful
from teachbs_lsp.rephrase.offers import candidates, first_offers, marked, offers, weakest


def pairs(table):
    return [line.replace("▢", STAND_IN).split(" | ") for line in table.strip().splitlines()]


FAITHFUL = """
For us it was not possible to make the measure of the effect. | We could not measure the effect.
For us it was not possible to make the measure of the effect. | For us, it was impossible to measure the effect.
By the team was made the decision to stay. | The team decided to stay.
The cake was eaten by the dog. | The dog ate the cake.
Because it rained so we have to stay. | Because it rained, we must stay.
A lot of peoples doesn't like this kind of musics. | Many people do not like this type of music.
Of ▢ the size depends from ▢. | For ▢, the size depends on ▢.
It is a usefull tool for make the comparing of files. | It is a useful tool for comparing files.
We sell old pumps and new pumps. | We sell old and new pumps.
All CNN needs the data. | All CNNs need the data.
"""
DRIFTED = """
We could not measure the effect. | We could measure the effect.
We could not measure the effect. | We did not measure the effect.
We could not measure the effect. | We could not measure the impact.
We could not measure the effect. | We could not accurately measure the effect.
We could not measure the small effect. | We could not measure the effect.
We could not measure the effect. | They could not measure the effect.
We could not measure the effect. | Could we not measure the effect?
We could not measure the effect. | We could not measure the <b>effect</b>.
It may help some users. | It must help some users.
It may help some users. | It may help all users.
It will help the users. | It helps the users.
The tool worked well. | The tool works well.
The tool is slow. | The tool was slow.
We build a tree of sets. | We build a set of trees.
It has not only code and a zoo but also a guide. | It has not only code, a zoo but also a guide.
She said that the staff had been ready. | She said that the staff have been ready.
The tool is useful. | The tool is useless.
The tool is likely to work. | The tool is unlikely to work.
It is a good tool. | It is the best tool.
Sales fell to 75 billion. | Sales fell by 75 billion.
Sales fell to closely 75 billion. | Sales fell by closely 75 billion.
Sales fell to 75 billion. | Sales fell to 57 billion.
Sales rose from 5 to 10. | Sales rose from 10 to 5.
Sales rose by about 5 percent. | Sales rose by 5 percent.
She moved to Paris. | She moved from Paris.
She came from the village. | She came to the village.
The dog bit the man. | The man bit the dog.
The dog bit the man. | The dog was bitten by the man.
The man was bitten by the dog. | The man bit the dog.
Anna is taller than Maria. | Maria is taller than Anna.
Daniel wrote the report. | Danielle wrote the report.
He left because she cried. | She cried because he left.
He left before the talk. | He left after the talk.
It is the cause of the stress. | It is the stress of the cause.
She did not call, and he wrote. | She called, and he did not write.
Not all tests pass. | All tests do not pass.
Use tea or coffee. | Use tea and coffee.
The employer signed the form. | The employee signed the form.
The state of the organ is poor. | The station of the organ is poor.
The terms of the deal are fair. | The terminals of the deal are fair.
We hardly work on Mondays. | We work hard on Mondays.
Cold water is cheap, and tea with cold water is bad. | Cold water is cheap, and tea is bad.
The queue is fast at adding items to the queue. | The queue is fast at adding items.
The column has the type text. | The column has the type TEXT.
The macro is named MAX. | The macro is named max.
I have a few friends. | I have few friends.
I have never seen the film. | I have not seen the film.
"""


@pytest.mark.parametrize(("old", "new"), pairs(FAITHFUL))
def test_a_rewrite_may_reorder_and_reshape_the_writers_words(old, new):
    assert is_faithful(old, new)


@pytest.mark.xfail(strict=True, reason="known miss: an inverted sentence is taken for a change of who does what")
def test_an_inverted_sentence_may_be_put_in_order():
    assert is_faithful("In Paris lives she since 2004.", "She has lived in Paris since 2004.")


@pytest.mark.parametrize(("old", "new"), pairs(DRIFTED))
def test_it_may_not_change_what_they_say(old, new):
    assert is_faithful(old, old) and not is_faithful(old, new)


@given(st.sampled_from(pairs(FAITHFUL)), st.sampled_from(["not", "7", "Oslo", "rarely", "if"]), st.integers(1, 3))
def test_no_claim_may_come_or_go(pair, claim, at):
    old, new = pair
    more = [" ".join([*text.split()[:at], claim, *text.split()[at:]]) for text in pair]
    assert not is_faithful(old, more[1]) and not is_faithful(more[0], new)


def test_of_a_rewrite_that_drifts_only_the_faithful_changes_are_kept():
    old = "We bought pump for the small farm, it is working since May."
    new = "We bought a pump for the farm; it has been working since May."
    assert faithful_part(old, new) == old.replace("pump", "a pump")  # The rest is too close to the lost word.
    assert faithful_part(old, old.replace("small", "tiny")) is None
    assert faithful_part(old, "Here is the corrected sentence:") is None


TIED = """
She paints the wall with her son on most days. | She paints the wall for her son on most weekends.
The old mill stands by the river and grinds corn. | The old mill that stands by the river and grinds corn is shut.
We want the old door to be painted in the spring. | We hope that the old door is painted in the spring.
"""


@pytest.mark.parametrize(("old", "new"), pairs(TIED))
def test_a_change_to_how_phrases_are_tied_is_not_taken_without_the_rest(old, new):
    assert faithful_part(old, new) is None


@pytest.mark.parametrize(("old", "new"), pairs(DRIFTED))
def test_no_part_of_a_drift_is_kept(old, new):
    assert faithful_part(old, new) is None


class Picky(Models):
    """Finds "Very" surprising, and "made" more so."""

    def masked(self, text, words):
        losses = (30 if word.text == "made" else 20 if word.text == "Very" else 1 for word in words)
        return [replace(each, loss=loss) for each, loss in zip(super().masked(text, words), losses, strict=True)]


def analysis_of(source, language_id="markdown"):
    analysis = Analysis(snapshot(source, MadeUpChecker(Picky()), language_id, checks={"surprising-word": "off"}))
    analysis.check_all()
    return analysis


def rewritten(source, *rewrites, language_id="markdown"):
    analysis = analysis_of(source, language_id)
    found = offers(analysis, weakest(analysis, 1)[0], [each.replace("▢", STAND_IN) for each in rewrites])
    return [offer.edit.apply(source) for offer in found]


@pytest.mark.parametrize(
    ("language_id", "source", "rewrite"),
    [
        ("markdown", "We made a test of `f(x)` in [the lab](http://a.b/c).", "We tested ▢ in the lab."),
        (
            "markdown",
            "1. We made a test of the **new**\r\n   pump[^1] today.\r\n\r\n[^1]: A.",
            "We tested the new pump today.",
        ),
        ("latex", r"We made a test of $x^2$ in \emph{cold} water~\cite{a}.", "We tested ▢ in cold water."),
        ("html", "<p>We made a test of <code>f</code> in <i>R&amp;D</i> rooms.</p>", "We tested ▢ in R&D rooms."),
        ("markdown", "It is why we made a test of what we cannot see.", "It's why we tested what we can't see."),
        ("markdown", "It's why we made a test of what it is.", "It's why we tested what it is."),
        ("markdown", "- We made a test of the colour", "We tested the color."),
        ("markdown", "We made a test of the “old pump” like this:", 'We tested the "old pump" like this.'),
    ],
)
def test_markup_and_the_writers_style_come_through_whole(language_id, source, rewrite):
    assert rewritten(source, rewrite, language_id=language_id) == [source.replace("made a test of", "tested")]


def test_a_notebook_stays_json():
    cell = {"cell_type": "markdown", "source": ["We made a test of `f`."], "metadata": {}}
    (text,) = rewritten(json.dumps({"cells": [cell], "nbformat": 4}), "We tested ▢.", language_id="ipynb")
    assert json.loads(text)["cells"][0]["source"] == ["We tested `f`."]


@pytest.mark.parametrize(
    ("language_id", "marked_up"),
    [
        ("markdown", "[{}](http://a.b)"),
        ("markdown", "**{}**"),
        ("latex", r"{}~\cite{{a}}"),
        ("latex", r"{} \cite{{a}}"),
    ],
)
def test_markup_never_ends_up_on_other_words(language_id, marked_up):
    source, rewrite = "With pumps we made a test of the {} in water.", "We tested the valves in water with pumps."
    assert rewritten(source.format("valves"), rewrite, language_id=language_id) == [rewrite]
    before, after = marked_up.format("valves"), rewrite.replace("valves", marked_up.format("valves"))
    assert rewritten(source.format(before), rewrite, language_id=language_id) in ([], [after])
    source = f"With {marked_up.format('pumps')} we made a test of the valves in water."
    assert rewritten(source, rewrite, language_id=language_id) == []


def test_a_rewrite_may_follow_our_correction_but_not_our_guess_at_another_word(rule):
    rule("lump", "pump", code="grammar")
    rule("pick", "price", code="awkward")
    assert rewritten("We made a test of the lump.", "We tested the pump.") == ["We tested the pump."]
    assert rewritten("We made a test of the pick.", "We tested the price.") == []


def test_a_doubtful_correction_is_followed_only_if_it_keeps_the_meaning(rule):
    rule("lump", "pump", chance=0.55)
    rule("pumps", "pump", chance=0.55)
    assert rewritten("We made a test of the lump.", "We tested the pump.") == []
    assert rewritten("We made a test of a pumps.", "We tested a pumps.") == ["We tested a pump."]


def test_our_corrections_are_offered_in_place_of_a_rewrite_that_spoils_them(rule):
    rule("made a test of", "tested")
    assert rewritten("We made a test of the pump.", "We made the test of a pump.") == ["We tested the pump."]


def test_a_rewrite_is_mended_or_else_dropped(rule):
    rule("lump", "pump", code="grammar")
    rule("tested a", code="grammar")
    assert rewritten("We made a test of the lump.", "We tested the lump.", "We tested a pump.") == [
        "We tested the pump."
    ]


def test_the_model_gets_our_corrections_and_is_asked_again_only_while_there_is_no_offer(rule):
    rule("lump", "pump", code="grammar")
    analysis = analysis_of("We made a test of the lump.")
    with ChatServer("We broke it.", "We tested the pump.", "We tested a pump.") as server:
        found = first_offers(Chat(Settings(rephrase_url=server.url)), analysis, weakest(analysis, 1)[0])
    assert [offer.prose for offer in found] == ["We tested the pump."]
    assert [each["messages"][-1]["content"].split(": ")[1] for each in server.requests] == [
        "We made a test of the pump."
    ] * 2


def test_a_quotation_keeps_its_words():
    source = 'She made a reply that "the pumps of the town are old".'
    assert rewritten(source, 'She replied that "the town pumps are old".') == []
    assert len(rewritten(source, 'She replied that "the pumps of the town are old".')) == 1


def test_at_most_three_are_offered_that_have_no_finding_and_score_higher():
    source = "We made a test of the very old pump."
    worse, flawed = "We made the test of the very old pump.", "We tested the the very old pump."
    good = [f"We tested {word} very old pump." for word in ("the", "a", "this", "that")]
    assert rewritten(source, source, worse) == []
    assert rewritten(source, flawed) == good[:1]
    assert rewritten(source, good[0], *good) == good[:3]


def test_only_the_writers_own_whole_sentences_are_taken_and_the_weakest_first():
    own = ["The pump is in the shed.", "Very old is the pump.", "We made a test of it."]
    others = [
        "# We made a test of pumps",
        "We made it.",
        '"We made a test of valves."',
        "> We made a test of taps.",
        own[2],
    ]
    analysis = analysis_of("\n\n".join([*own, *others]))
    assert [sentence.text for _, sentence in candidates(analysis.prose, "en")] == own
    assert [sentence.text for _, sentence in weakest(analysis, 2)] == [own[2], own[1]]
    assert candidates(analysis.prose, "de") == []


def test_changed_words_and_gaps_are_marked():
    assert marked("He gives to us a informations.", "He gives us a hint.") == "He gives ⟦…⟧ us a ⟦hint.⟧"
