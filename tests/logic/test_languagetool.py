"""LanguageTool's protocol without a server: forms, annotations, settings and the queue."""

import asyncio
import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.languagetool import limits
from teachbs_lsp.languagetool.annotated import Annotated
from teachbs_lsp.languagetool.limits import Refusal
from teachbs_lsp.languagetool.names import category, rule_id
from teachbs_lsp.languagetool.reply import CheckedText, reply
from teachbs_lsp.languagetool.request import parse_form, parse_request
from teachbs_lsp.languagetool.turns import QueuedRequest, Turns


def request(**fields):
    return parse_request({"language": "en", "text": "", **fields})


def finding(text, words, *suggestions, rule="word-twice"):
    start = text.index(words)
    return Finding(
        start, start + len(words), words, rules()[rule].code, "No.", "hint", suggestions, (), words, "", rule
    )


@given(st.text(), st.booleans())
def test_an_encoded_text_is_read_back(text, has_user_agent):
    for body in (urlencode({"text": text, "language": "en"}), f"text={quote(text)}&language=en"):
        assert parse_form(b"", body.encode(), has_user_agent) == {"text": text, "language": "en"}


@pytest.mark.parametrize("text", ["R&D, C++ 100%", "a %20 b", "Set &language=de here.", "R&D", "100%", "café+"])
def test_libreoffices_bare_text_is_taken_as_it_is(text):
    assert parse_form(b"", f"text={text}&language=en-US".encode(), False) == {"text": text, "language": "en-US"}


@pytest.mark.parametrize(
    ("fields", "own", "expected"),
    [
        ({}, {"language": "en-GB"}, {"language": "en-GB"}),
        ({}, {"language": "de"}, {"language": "en"}),
        ({"language": "EN-us"}, {"language": "en-GB"}, {"language": "en-US"}),
        ({"language": "en-NZ"}, {}, {"language": "en-AU"}),
        ({"language": "en-IN"}, {"language": "en-GB"}, {"language": "en-GB"}),
        ({"language": "auto", "preferredVariants": "de-DE, en-GB,en-US"}, {}, {"language": "en-GB"}),
        ({"language": "auto", "preferredVariants": "de-DE"}, {"language": "en-CA"}, {"language": "en-CA"}),
        ({"motherTongue": "pt-BR"}, {"first_language": "es"}, {"first_language": "pt"}),
        ({"motherTongue": "pl"}, {"first_language": "es"}, {"first_language": "es"}),
        ({"level": "picky"}, {}, {"sensitivity": "high", "wants_wordy": True}),
        ({"level": "picky"}, {"checks": {"wordy": "off"}}, {"wants_wordy": False}),
        ({"level": "academic"}, {"sensitivity": "low"}, {"sensitivity": "low", "wants_wordy": False}),
        ({"enabledRules": "WORDY,EN_QUOTES"}, {}, {"sensitivity": "normal", "wants_wordy": True}),
    ],
)
def test_a_request_is_laid_over_the_users_settings(fields, own, expected):
    settings = request(**fields).settings(Settings(**own))
    assert {name: getattr(settings, name) for name in expected} == expected


def test_each_rule_can_be_chosen_or_disabled_by_the_names_that_its_matches_carry():
    for rule in rules().values():
        for kind, name in (("Rules", rule_id(rule)), ("Categories", category(rule.id, rule.code).id)):
            assert not request(**{f"disabled{kind}": name}).selection.shows(rule)
            assert request(enabledOnly="true", **{f"enabled{kind}": name}).selection.shows(rule)
        assert ("MORFOLOGIK_RULE" in rule_id(rule)) == (rule.code == "spelling")


@given(st.lists(st.tuples(st.text("a😀é", max_size=4), st.none() | st.text("\n x😀", max_size=2))), st.data())
def test_offsets_count_utf_16_units_of_text_and_markup(pieces, data):
    pieces.insert(data.draw(st.integers(0, len(pieces))), ("WORD😀", None))
    entries = [{"text": text} if read is None else {"markup": text, "interpretAs": read} for text, read in pieces]
    asked = request(data=json.dumps({"annotation": entries}))
    text = asked.content.text
    assert text == "".join(text if read is None else read for text, read in pieces)
    (match,) = json.loads(reply(asked, "en", CheckedText([finding(text, "WORD😀", "x")], [(0, len(text))])))["matches"]
    whole = {**match, "text": "".join(text for text, _ in pieces)}
    for place in (whole, match["context"]):
        units = place["text"].encode("utf-16-le")[2 * place["offset"] :][: 2 * place["length"]]
        assert units.decode("utf-16-le") == "WORD😀"


def marked_up(source):
    """Every second piece between bars is markup, with its reading after "="."""
    pieces = source.split("|")
    return Annotated.of(piece.partition("=")[::2] if at % 2 else (piece, None) for at, piece in enumerate(pieces))


@pytest.mark.parametrize(
    ("source", "words", "fix", "fixed"),
    [
        ("on the |<b>|the mat|</b>|", "the the", "the", "on <b>the mat</b>"),
        ("on |<b>|the|</b>| the mat", "the the", "the", "on <b>the</b> mat"),
        ("|<b>|rec|</b>|ieved", "recieved", "received", "<b>rec</b>eived"),
        ("could |*|of|*| gone", "could of", "could have", "could *have* gone"),
        ("could|&nbsp;= |of gone", "could of", "could have", "could&nbsp;have gone"),
    ],
)
def test_a_suggestion_leaves_markup_whole(source, words, fix, fixed):
    content = marked_up(source)
    found = content.clear_of_markup(finding(content.text, words, fix))
    start, end = content.original_span(found.start, found.end)
    assert content.original[:start] + found.suggestions[0] + content.original[end:] == fixed


def test_a_fix_that_markup_is_in_the_way_of_is_only_named():
    content = marked_up("reci|<b>|eved")
    found = content.clear_of_markup(finding(content.text, "recieved", "received"))
    assert (found.suggestions, found.message) == ((), "No. Try “received”.")


@pytest.mark.parametrize(
    ("source", "words", "rule"),
    [("See |$x$=Dumy| here", "Dumy", "misspelling"), ("Run |`ls`|.", "Run .", "space-before-mark")],
)
def test_what_only_the_markup_causes_is_no_match(source, words, rule):
    content = marked_up(source)
    assert content.clear_of_markup(finding(content.text, words, "Run.", rule=rule)) is None


def outcomes(*jobs):
    """Each job is its name, its steps, its characters and whether its client has hung up. Gives the steps taken too."""
    taken = []

    def steps(name, count):
        for left in reversed(range(count)):
            taken.append(name)
            if name == "!":
                raise MemoryError
            yield None if left else name.encode()

    async def run():
        turns = Turns()
        waits = [turns.run(QueuedRequest(steps(name, n), size, lambda gone=gone: gone)) for name, n, size, gone in jobs]
        return await asyncio.gather(*waits, return_exceptions=True)

    return [each.status if isinstance(each, Refusal) else each for each in asyncio.run(run())], "".join(taken)


def test_requests_take_turns_and_those_that_hung_up_go_last():
    assert outcomes(("g", 2, 1, True), ("a", 3, 1, False), ("b", 1, 1, False)) == ([b"g", b"a", b"b"], "abaagg")


def test_past_the_limit_one_that_hung_up_makes_room_or_the_newest_is_refused():
    half = limits.MAX_WAITING_CHARACTERS // 2
    jobs = ("g", 1, half, True), ("a", 1, half, False), ("b", 1, half, False), ("c", 1, 1, False)
    assert outcomes(*jobs) == ([503, b"a", b"b", 503], "ab")
    most = limits.MAX_WAITING_REQUESTS
    assert outcomes(*[("a", 1, 1, False)] * (most + 1))[0] == [b"a"] * most + [503]


def test_a_request_that_fails_leaves_the_others():
    (failed, answered), _ = outcomes(("!", 1, 1, False), ("a", 2, 1, False))
    assert (type(failed), answered) == (MemoryError, b"a")
