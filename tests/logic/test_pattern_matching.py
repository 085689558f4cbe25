"""The notation of phrase entries, and the settings that bring more entries in."""

import random

import pytest
from made_up import check, evidence

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.rules.patterns.book import Book, Entry, shipped
from teachbs_lsp.rules.patterns.check import check as propose
from teachbs_lsp.rules.patterns.pattern import parse_pattern
from teachbs_lsp.rules.patterns.tokens import Tokens


def mended(pattern, text, **how):
    found = Book([Entry("phrase-idiom", pattern)]).find(Tokens(text, **how))
    return [Edit(each.start, each.end, fix).apply(text) for _, each in found for fix in each.fixes]


def phrases(text, *noted, **how):
    return [finding for finding in check(text, *noted, **how) if finding.code == "phrase"]


@pytest.mark.parametrize(
    ("pattern", "text", "right"),
    [
        ("[do* > make*] a mistake", "He does a mistake.", ["He makes a mistake."]),
        ("[do* > make*] a mistake", "Doing a mistake is fine.", ["Making a mistake is fine."]),
        ("[make* > do*] homework", "She made homework.", ["She did homework."]),
        ("[make* > do*] homework", "Has she ever made homework?", ["Has she ever done homework?"]),
        ("[make* > commit*] crimes", "They made crimes.", ["They committed crimes."]),
        ("[big > high ; steep] price", "It is a big price.", ["It is a high price.", "It is a steep price."]),
        ("[big > old] age", "It is a big age.", ["It is an old age."]),
        ("an [> old] hat", "It is an hat.", ["It is an old hat."]),
        ("enjoy* [to @verb > @ing]", "I enjoyed to swim.", ["I enjoyed swimming."]),
        ("[a/an > ] @adjective? advice", "A good advice helps.", ["Good advice helps."]),
        ("discuss* [about > ]", "We discussed about, sadly, money.", ["We discussed, sadly, money."]),
        ("[more > ] better", "MORE BETTER FOOD", ["BETTER FOOD"]),
        ("could [of > have]", "You could  of gone, and I could of too.",
            ["You could  have gone, and I could of too.", "You could  of gone, and I could have too."]),
        ("could [of > have] !course", "We could of course go.", []),
        ("!in spite [off > of]", "We went in spite off it.", []),
        ("[its > it's] @end", "Here its own", []),
        ("@start [than > then]", "More than that.", []),
        ("[fabric > factory] ~workers", "The fabric is soft.", []),
        ("[fabric > factory] !~soft", "The fabric is soft.", []),
        ("[strong > heavy] rain", "Use strong rain-proof cloth.", []),
        ("[strong > heavy] rain", "We saw the band Strong Rain.", []),
        ("[strong > heavy] rain", "It is strong, rain or not.", []),
        ("[Github > GitHub]", "Use Github, not github or github.com.", ["Use GitHub, not github or github.com."]),
        ("[@space , > ,] @space", "Yes , we do, too.", ["Yes, we do, too."]),
        ("[( @space > (]", "It is ( far) off (I think).", ["It is (far) off (I think)."]),
        ("[, !@space @word > , @(2)]", "Tea,milk, and jam.", ["Tea, milk, and jam."]),
        ("May @date [> ,] @year", "On May 3 1998 it shut.", ["On May 3, 1998 it shut."]),
        ("[, > ] June", "On 3, June it shut.", ["On 3 June it shut."]),
        ("[@number $ > @(2)@(1)]", "It is 20 $ now.", ["It is $20 now."]),
        ("[X ray > @(1)-@(2)]", "It is an X ray.", ["It is an X-ray."]),
        ("two [@possessive > @(1:plural)]", "I saw two city's.", ["I saw two cities."]),
        ("[dr > @(1:capitalised)] @capitalised", "Ask dr Lee, not dr who.", ["Ask Dr Lee, not dr who."]),
        ("@edge can you ... [. > ?] @edge", "Can you come at five.", ["Can you come at five?"]),
        ("@edge can you ... [. > ?] @edge", "Can you come, he said.", []),
        ("@edge can you ... [. > ?] @edge", "Tell me: can you come.", []),
        ("[acme > @edge]", "Ask acme.", ["Ask @edge."]),
    ],
)  # fmt: skip
def test_notation(pattern, text, right):
    assert mended(pattern, text) == right


def test_a_title_keeps_its_capitals():
    assert mended("[strong > heavy] rain", "After Strong Rain", is_title=True) == ["After Heavy Rain"]


def test_the_tagger_can_rule_a_class_out():
    assert mended("enjoy* [to @verb > @ing]", "I enjoy to work.", tag_at=lambda _: "VB") == ["I enjoy working."]
    assert mended("enjoy* [to @verb > @ing]", "I enjoy to work.", tag_at=lambda _: "NN") == []


def test_the_tagger_is_asked_only_where_all_the_words_fit():
    assert mended("@noun [> ,] please", "Tea is hot, please wait.", tag_at=lambda _: pytest.fail("asked")) == []
    assert mended("@noun ... please [. > !]", "Tea, please.", tag_at=lambda _: pytest.fail("asked")) == []


def test_a_message_about_a_space_quotes_the_word_beside_it():
    [finding] = check("If it rains , we stay.")
    assert finding.text == " ,"
    assert finding.message == "Write “rains,”, not “rains ,”. No space belongs before this mark."


def test_the_tag_is_that_of_the_word_after_a_hyphenated_one():
    book = Book([Entry("team-phrase", "enjoy [to @verb > @ing]")])
    for tag, count in (("VB", 1), ("NN", 0)):
        sentence = evidence(f"Well-off folk enjoy to work{{{tag}}}.")
        object.__setattr__(sentence, "phrases", book)
        assert sum(proposal.rule == "team-phrase" for proposal in propose(sentence)) == count


def test_a_finding_in_markup_quotes_the_phrase_and_marks_the_wrong_word():
    [finding] = phrases("The price *depends* of the day.", language_id="markdown", has_tagger=False)
    assert (finding.text, finding.suggestions, finding.is_sure) == ("of", ("on",), False)
    assert finding.message == "Write “depends on”, not “depends of”."


def test_wordy_phrases_are_found_only_when_asked_for():
    text = "We left due to the fact that it rained."
    assert phrases(text) == []
    [finding] = phrases(text, checks={"wordy": "hint"})
    assert (finding.rule, finding.suggestions, finding.is_sure) == ("wordy", ("because",), False)


def test_a_false_friend_needs_its_language_and_names_it():
    text = "The actual president is young."
    assert phrases(text) == phrases(text, first_language="ja") == []
    assert phrases("I became a letter from him.", first_language="es") == []
    [finding] = phrases(text, first_language="de")
    assert (finding.rule, finding.suggestions) == ("false-friend", ("current",))
    assert "German “aktuell”" in finding.message


@pytest.mark.parametrize(("written", "meant", "count"), [(12, 1, 1), (12, 10, 0), (2, 1, 0)])
def test_a_doubtful_friend_needs_the_other_word_to_be_far_likelier(written, meant, count):
    noted = f"The actual{{loss:{written}}} rules are old.", f"The current{{loss:{meant}}} rules are old."
    assert len(propose(evidence(*noted, first_language="es"))) == count


def test_any_pattern_is_refused_with_a_reason_or_can_be_matched():
    pieces = "a the cat cat* a/the cat? !a ~cat !~dog @noun @start @end @verb @my , ? * / [ > ] ; (a|b) ! @".split()  # noqa: SIM905
    pieces += ["@space", "!@space", "...", "@edge", "@mark", "@(1)", "@(2:capitalised)"]
    chance, accepted = random.Random(1), 0
    for _ in range(3000):
        before, old, new, after = (" ".join(chance.choices(pieces, k=chance.randrange(3))) for _ in range(4))
        try:
            parse_pattern(pattern := f"{before} [{old} > {new}] {after}")
        except InputError:
            continue
        accepted += 1
        for text in ("cat", "A cat, the cats ? a", "my cat a cat"):
            assert text not in mended(pattern, text)
    assert accepted > 100


def test_spans_lie_inside_any_jumble_of_the_examples():
    chance, book, count = random.Random(2), shipped("phrases/*"), 0
    for _ in range(500):
        words = " ".join(entry.examples[0] for entry in chance.choices(book.entries, k=2)).split()
        text = " ".join(words[chance.randrange(3) : len(words) - chance.randrange(3)])
        for _, found in book.find(Tokens(text)):
            count += 1
            assert 0 <= found.start < found.end <= len(text)
            assert all(fix and fix == fix.strip() for fix in found.fixes)
    assert count > 300
