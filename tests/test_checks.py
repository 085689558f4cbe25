"""All rules with the real models."""

import pytest
from marked import expect, mark, mended
from real_models import listed

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check, score
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.store import open_checker


@pytest.mark.parametrize(
    ("marked", "code", "fix"),
    [
        ("I will [[definately]] call you tonight.", "spelling", "I will definitely call you tonight."),
        ("[[Becuase]] it rained, we stayed at home.", "spelling", "Because it rained, we stayed at home."),
        ("I [[dont]] know the answer.", None, "I don't know the answer."),
        ("Put it on [[the the]] table.", "repeated-word", "Put it on the table."),
    ],
)
def test_slips_of_the_pen(marked, code, fix):
    expect(marked, code, fix)


MENDED = {
    "She go to school.": "She goes to school.",
    "They have write three reports this year.": "They have written three reports this year.",
    "My father is engineer at a small firm.": "My father is an engineer at a small firm.",
    "We bought three ticket for the concert.": "We bought three tickets for the concert.",
    "This road is longer then the other one.": "This road is longer than the other one.",
    "You must to wear a helmet on the site.": "You must wear a helmet on the site.",
    "He lives in a house big near the lake.": "He lives in a big house near the lake.",
    "Their is a problem with the printer.": "There is a problem with the printer.",
    "He did a big mistake in the exam.": "He made a big mistake in the exam.",
    "Please put attention to the safety instructions.": "Please pay attention to the safety instructions.",
    "The bus was late we missed the start of the film.": "The bus was late. We missed the start of the film.",
    "The shop was closed, we went home again.": "The shop was closed. We went home again.",
}
# Faults that have no one right fix, each with the code that it should get.
UNMENDABLE = {
    "Although the weather was terrible all week.": "fragment",
    "The tall man in the corner of the room.": "fragment",
    "Was sent to the wrong address by mistake.": "fragment",
    "Has grown very quickly since the war.": "fragment",
    "Caused a great deal of damage to the town.": "fragment",
    "She opened the door and banana into the room.": "awkward",
    "This plays an important paper in the process.": "awkward",
    "It is sunny banana tree.": "awkward",
}
CORRECT = [
    "The colour of the centre was analysed.",
    "The color of the center was analyzed.",
    "Nkechi and Wojciech tested the ASIC with getValue on Tuesday.",
    "The annealed samples were stored beside the annuities ledger.",
    "He had had enough, and she knew that that was true.",
    "Please turn on the light before you come in.",
    "Regular exercise helps to keep you healthy.",
    "Install it with npm, and see the bottom of this readme for the validators.",
    "However, data are not inherently valuable.",
    "It is desired that the attribute on the package report the same version.",
    "Close the door and turn off the lights.",
    "Dear Anna,\n\nThanks again for all your help.\n\nBest wishes,\nTom",
    "Use an `HTTP` client, a $k$-th root or https://example.com as the source.",
    "Nous sommes allés au marché pour acheter des légumes et du pain.",
    "El tren llegó tarde porque había mucha nieve en las montañas.",
]
NO_FRAGMENTS = {
    "table and link": "| Type | Size |\n|---|---|\n| integer | 4 |\n\n- [More configuration](#more)",
    "quotation": '"Not in a million years."',
    "no full stop": "The tall man in the corner of the room",
    "heading": "# The tall man in the corner of the room.",
    "item": "- The tall man in the corner of the room.",
    "cell": "| Who |\n|---|\n| The tall man in the corner of the room. |",
}
SUGGESTIONS = {case["text"]: case for case in rows(CASES / "suggestions.jsonl")}


@pytest.mark.parametrize(("text", "fixed"), listed("mended", MENDED))
def test_a_plain_slip_of_grammar_is_mended(text, fixed, compare):
    compare(lambda check: mended(text, check(text)), fixed)


@pytest.mark.parametrize(("text", "code"), listed("unmendable", UNMENDABLE))
def test_a_broken_sentence_is_found(text, code, compare):
    compare(lambda check: {finding.code for finding in check(text)}, {code})


@pytest.mark.parametrize(("text", "marked"), listed("correct", {text: text for text in CORRECT}))
def test_correct_text_is_left_alone(text, marked, compare):
    compare(lambda check: mark(text, check(text, language_id="markdown")), marked)


@pytest.mark.parametrize("text", NO_FRAGMENTS.values(), ids=NO_FRAGMENTS)
def test_what_need_not_be_a_sentence_is_no_fragment(text):
    assert "fragment" not in [finding.code for finding in check(text, language_id="markdown")]


def offered(text, findings):
    return {text[: f.start] + suggestion + text[f.end :] for f in findings for suggestion in f.suggestions}


@pytest.mark.parametrize(("text", "case"), listed("suggestions", SUGGESTIONS))
def test_the_right_suggestion_is_offered(text, case, compare):
    compare(lambda check: offered(text, check(text)) & {case["fixed"]}, {case["fixed"]})


@pytest.mark.parametrize("text", [text for text, case in SUGGESTIONS.items() if case["never"]])
def test_no_sensitivity_brings_a_harmful_suggestion(text):
    harmful = {text.replace(SUGGESTIONS[text]["span"], word) for word in SUGGESTIONS[text]["never"]}
    assert offered(text, check(text, settings=Settings(sensitivity="high"))) & harmful == set()


@pytest.mark.parametrize("word", ["re-renders", "re-runs", "pre-checks", "non-matches", "sub-requests"])
def test_a_prefix_is_never_parted_from_its_word(word):
    text = f"To avoid unnecessary {word} of child components, you need to use a cache."
    assert text.replace("-", " ") not in offered(text, check(text, settings=Settings(sensitivity="high")))


@pytest.mark.parametrize("word", ["debounced", "deduped", "unmounted", "rehydrated"])
def test_a_word_coined_with_a_prefix_is_never_changed_unread(word):
    text = f"The {word} handler will be delayed until some time has passed after the call."
    assert [finding for finding in check(text) if finding.is_sure] == []


@pytest.mark.parametrize("text", ["Most module bunlders can do this.", "We do it by iterationg through all subsets."])
def test_a_misspelling_with_rival_corrections_is_not_sure(text):
    (finding,) = check(text)
    assert len(finding.suggestions) > 1
    assert not finding.is_sure


def test_the_plain_rule_flags_exactly_the_words_over_the_threshold():
    text, settings = (
        "The cat sat the quickly up apples banana. We recieved it.",
        Settings(detector="threshold", threshold=5),
    )
    over = [w.start for sentence in score(text).sentences for w in sentence.words if w.adjusted_loss > 5]
    assert over
    assert [(f.start, f.code) for f in check(text, settings=settings)] == [(start, "awkward") for start in over]


def test_other_models_get_the_plain_rule():
    findings = check(
        "The cat sat the quickly up apples banana.", settings=Settings(model="distilbert/distilbert-base-uncased")
    )
    assert {finding.code for finding in findings} == {"awkward"}


def test_checks_can_be_switched_off_or_given_a_severity():
    settings = Settings().updated({"checks": {"spelling": "off", "word-twice": "error"}}, pytest.fail)
    (finding,) = expect("Put it on [[the the]] table. We recieved it.", settings=settings)
    assert finding.severity == "error"


def test_sensitivity_and_the_shape_of_findings():
    text = "\n\n".join(case["text"] for case in rows(CASES / "slips.jsonl"))
    low, normal, high = (check(text, settings=Settings(sensitivity=level)) for level in ("low", "normal", "high"))
    assert low
    for fewer, more in ((low, normal), (normal, high)):
        assert [a.text for a in fewer if not any(a.start <= b.end and b.start <= a.end for b in more)] == []
    for finding in high:
        assert text[finding.start : finding.end] == finding.text
        assert 1 <= len(finding.words) <= 8
        assert len(finding.suggestions) <= 3
        assert finding.text not in finding.suggestions


def analysis(checker, text, **settings):
    profile = Profile(Settings(**settings))
    return Analysis(Snapshot(text, profile.settings.syntax("plaintext"), profile, checker))


def test_findings_do_not_depend_on_order_or_on_what_is_cached():
    texts = [case["text"] for case in rows(CASES / "slips.jsonl")[::10]]
    first, second = (open_checker(Settings(cache=False)) for _ in range(2))
    for text in texts:
        analysis(second, text, sensitivity="high").score_all()
    forwards = [analysis(first, text).check_all() for text in texts]
    assert any(forwards)
    assert forwards == [analysis(second, text).check_all() for text in reversed(texts)][::-1]


def test_a_change_of_settings_computes_only_missing_pieces():
    checker, text = open_checker(Settings(cache=False)), "She go to school by bus."
    analysis(checker, text).score_all()
    runs = checker.models.runs
    assert analysis(checker, text, detector="threshold", threshold=0, alpha=0.1).check_all()
    analysis(checker, text, sensitivity="high").check_all()
    assert checker.models.runs == runs > 0
