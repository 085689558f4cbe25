import itertools
import re
import unicodedata

import pytest
from docutils.core import publish_parts
from made_up import MadeUpChecker, check, snapshot
from markdown_it import MarkdownIt
from marked import expect, mended

from benchmarks.corpus import CASES
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.scoring.formulas import rarity


def test_a_finding_on_a_mark_has_the_numbers_of_the_word_beside_it(rule):
    rule(" ,", ",", code="punctuation")
    rule(r"^\(", "", code="punctuation")
    first, second = expect("[[(]]Yes please[[ ,]] we do.", noted=["(Yes{loss:2} please{loss:7} , we do."])
    assert [[word.text for word in finding.words] for finding in (first, second)] == [["Yes"], ["please"]]
    assert (first.loss, second.loss, second.rarity) == (2, 7, rarity("please"))
    assert second.adjusted_loss == pytest.approx(7 - 0.6 * rarity("please"))


def test_a_finding_on_several_words_has_them_all_and_the_numbers_of_the_worst(rule):
    name = rule("big, red box", "crate")
    (finding,) = check("Hi.\n\nA *big*, red\nbox fell.", "A big, red{loss:20} box fell.", language_id="markdown")
    assert [(word.start, word.text) for word in finding.words] == [(8, "big"), (14, "red"), (18, "box")]
    assert (finding.loss, finding.rule, finding.code) == (20, name, "grammar")


@pytest.mark.parametrize("odd", ["٣", "é́", "\U00031350", "\U0001e4d0", "_", "中文"])
def test_any_kind_of_letter_leaves_the_words_in_step(rule, odd):
    rule("box", "crate")
    text = f"We saw {odd} in the big red box"
    (finding,) = check(text, unicodedata.normalize("NFKC", text) + "{loss:9}")
    assert ([word.text for word in finding.words], finding.loss) == (["box"], 9)


@pytest.mark.parametrize(
    ("language_id", "text", "fixed"),
    [
        ("markdown", "We **recieved** it today.", "We **received** it today."),
        ("markdown", "We rec**ieved** it today.", "We rec**eived** it today."),
        ("markdown", "Put it on the *the* table.", "Put it on *the* table."),
        ("markdown", "> Put it on the\n> the table.", "> Put it on\n> the table."),
        ("plaintext", "Put it on the\r\nthe table.", "Put it on\r\nthe table."),
        ("plaintext", "We re\u00adcieved it today.", "We re\u00adceived it today."),
        ("latex", "Put it on the~the table.", "Put it on the table."),
        ("html", "<p>We rec&#105;eved it today.</p>", "<p>We received it today.</p>"),
    ],
)
def test_a_fix_keeps_markup_and_line_ends(rule, language_id, text, fixed):
    rule("recieved", "received")
    rule("the the", "the")
    assert mended(text, check(text, language_id=language_id)) == fixed


@pytest.mark.parametrize(
    ("language_id", "text"),
    [
        ("plaintext", "she go to to shop ,and\r\nbuy a egg"),
        ("markdown", "> she *go* to\n> to [shop](x) ,and **buy a** egg"),
        ("latex", "she \\emph{go} to~to shop ,and % note\nbuy a egg"),
        ("html", "<p>she <b>go to</b> to shop ,and buy a&nbsp;egg</p>"),
        ("restructuredtext", "she go to to shop ,and buy a egg\n================================\n"),
    ],
)
def test_first_suggestions_can_be_applied_together_in_any_order(rule, language_id, text):
    for pattern, fix in {r"\bgo\b": "goes", "to to": "to", " ,": ", ", r"buy\b": "buys", r"\ba egg": "an egg"}.items():
        rule(pattern, fix)
    findings = check(text, language_id=language_id)
    assert len(findings) == 5
    assert all(a.end <= b.start for a, b in itertools.pairwise(findings))
    assert all(text[f.start : f.end] == f.text != "" for f in findings)
    for count in range(1, 6):
        for chosen in itertools.combinations([f for f in findings if f.suggestions], count):
            left = check(mended(text, chosen), language_id=language_id)
            assert [f.rule for f in left] == [f.rule for f in findings if f not in chosen]


def rendered(text, language_id):
    if language_id == "markdown":
        return MarkdownIt().render(text)
    parts = publish_parts(text, writer="html5", settings_overrides={"halt_level": 1})
    return re.sub(r' id="[^"]*"', "", parts["html_body"])


@pytest.mark.parametrize("path", sorted((CASES / "fragile-markup").iterdir()), ids=lambda path: path.name)
def test_a_fix_leaves_fragile_markup_rendering_as_it_did(rule, path):
    rule("instalation", "installation")
    rule(r"\ba(?= apple)", "an")
    text, language_id = path.read_text("utf-8"), "markdown" if path.suffix == ".md" else "restructuredtext"
    (finding,) = check(text, language_id=language_id)
    assert not finding.is_sure
    expected = rendered(text, language_id).replace("instalation", "installation").replace("a apple", "an apple")
    assert rendered(mended(text, [finding]), language_id) == expected


def test_where_no_edit_is_safe_the_message_names_the_word(rule):
    rule("Instalation", "Installation")
    (finding,) = check("# Instalation\n\nSee [above](#instalation).", language_id="markdown")
    assert (finding.suggestions, finding.is_sure, "“Installation”" in finding.message) == ((), False, True)


def test_copies_of_a_block_each_follow_their_own_markup(rule):
    rule("Instalation", "Installation")
    text = "Instalation\n===========\n\nInstalation\n-----------\n\nInstalation\n~~~~~~~~~~~~~~\n"
    fixed = "Installation\n============\n\nInstallation\n------------\n\nInstallation\n~~~~~~~~~~~~~~\n"
    assert mended(text, check(text, language_id="restructuredtext")) == fixed
    rule("to . to", "into \ufffc to")
    findings = check("Go to `a` to see.\n\nGo to `b` to see.", language_id="markdown")
    assert [finding.text for finding in findings] == ["to `a` to", "to `b` to"]


@pytest.mark.parametrize(
    ("language_id", "before", "after"),
    [
        ("restructuredtext", "Instalation\n===========\n", "Instalation\n===============\n"),
        ("markdown", "# Instalation\n\n" + "Text. " * 200, "# Instalation\n\n" + "Text. " * 200 + "[Up](#instalation)"),
    ],
)
def test_a_suggestion_follows_an_edit_of_the_markup_outside_its_block(rule, language_id, before, after):
    rule("Instalation", "Installation")
    checker = MadeUpChecker()
    analysis = Analysis(snapshot(before, checker, language_id))
    first = analysis.check_all()
    analysis.update(snapshot(after, checker, language_id))
    assert first != analysis.check_all() == check(after, language_id=language_id)
