import pytest
from marked import expect
from teachbs_lsp.checker import Checker
from teachbs_lsp.models.adapter import ADAPTER_FILE, adapter_for

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check, score
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import read_prose


@pytest.mark.parametrize(
    ("marked", "code", "fix"),
    [
        ("She [[go]] to school.", "grammar", "She goes to school."),
        ("They have [[write]] three reports this year.", "grammar", "They have written three reports this year."),
        ("My father is [[engineer]] at a small firm.", "grammar", "My father is an engineer at a small firm."),
        ("We bought three [[ticket]] for the concert.", "grammar", "We bought three tickets for the concert."),
        ("This road is longer [[then]] the other one.", "grammar", "This road is longer than the other one."),
        ("You must [[to ]]wear a helmet on the site.", "grammar", "You must wear a helmet on the site."),
        ("He lives in a [[house big]] near the lake.", "grammar", "He lives in a big house near the lake."),
        ("[[Their]] is a problem with the printer.", "grammar", "There is a problem with the printer."),
        ("He [[did]] a big mistake in the exam.", "grammar", "He made a big mistake in the exam."),
        ("I will [[definately]] call you tonight.", "spelling", "I will definitely call you tonight."),
        ("[[Becuase]] it rained, we stayed at home.", "spelling", "Because it rained, we stayed at home."),
        ("I [[dont]] know the answer.", "spelling", "I don't know the answer."),
        ("Put it on [[the the]] table.", "repeated-word", "Put it on the table."),
        (
            "The bus was [[late we]] missed the start of the film.",
            "run-on",
            "The bus was late. We missed the start of the film.",
        ),
        ("[[Although]] the weather was terrible all week.", "fragment", None),
        ("[[The]] tall man in the corner of the room.", "fragment", None),
    ],
)
def test_slips(marked, code, fix):
    expect(marked, code, fix)


def test_word_choice_is_confirmed_by_a_related_word():
    (finding,) = expect(
        "Please [[put]] attention to the safety instructions.",
        "awkward",
        "Please pay attention to the safety instructions.",
    )
    assert finding.adjusted_loss > 4


@pytest.mark.parametrize(
    "text",
    [
        "The cat sat the quickly up apples banana.",
        "Green ideas the sleep table of furiously running.",
        "This plays an important paper in the process.",
    ],
)
def test_very_high_loss_needs_no_related_word(text):
    assert "awkward" in [finding.code for finding in check(text)]


@pytest.mark.parametrize(
    "text",
    [
        "The colour of the centre was analysed, and the color of the center was analyzed.",
        "Nkechi and Wojciech tested the ASIC with getValue on Tuesday.",
        "The annealed samples were stored beside the annuities ledger.",
        "He had had enough, and she knew that that was true.",
        "Please turn on the light before you come in.",
        "Regular exercise helps to keep you healthy.",
        "Install it with npm, and see the bottom of this readme for the validators.",
        "| Type | Size |\n|---|---|\n| integer | 4 |\n\n- [More configuration](#more)",
        "Close the door and turn off the lights.",
        "Dear Anna,\n\nThanks again for all your help.\n\nBest wishes,\nTom",
        '"Not in a million years."',
        "The tall man in the corner of the room",
        "# The tall man in the corner of the room.",
        "- The tall man in the corner of the room.",
        "| Who |\n|---|\n| The tall man in the corner of the room. |",
        "Nous sommes allés au marché pour acheter des légumes et du pain.",
        "El tren llegó tarde porque había mucha nieve en las montañas.",
        "Use an `HTTP` client, a $k$-th root or https://example.com as the source.",
    ],
)
def test_correct_text_is_left_alone(text):
    expect(text, language_id="markdown")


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
    settings = Settings().updated({"checks": {"spelling": "off", "grammar": "error"}}, pytest.fail)
    (finding,) = expect("She [[go]] to school. We recieved it.", settings=settings)
    assert finding.severity == "error"


def test_sensitivity_and_the_shape_of_findings():
    text = "\n\n".join(case["text"] for case in rows(CASES / "slips.jsonl"))
    low, normal, high = (check(text, settings=Settings(sensitivity=level)) for level in ("low", "normal", "high"))
    assert low
    for fewer, more in ((low, normal), (normal, high)):
        assert [a.text for a in fewer if not any(a.start <= b.end and b.start <= a.end for b in more)] == []
    for finding in high:
        assert text[finding.start : finding.end] == finding.text
        assert 1 <= len(finding.words) <= 3
        assert len(finding.suggestions) <= 3
        assert finding.text not in finding.suggestions


def test_findings_do_not_depend_on_order_or_on_what_is_cached():
    texts = [case["text"] for case in rows(CASES / "slips.jsonl")[::6]]
    first, second = (Checker(Settings(cache=False)) for _ in range(2))
    for text in texts:
        second.score(text, read_prose(text, Syntax()), Profile())
    forwards = [first.check(text, read_prose(text, Syntax()), Profile()) for text in texts]
    assert any(forwards)
    assert forwards == [second.check(text, read_prose(text, Syntax()), Profile()) for text in reversed(texts)][::-1]


def test_a_change_of_settings_computes_only_missing_pieces():
    checker, text = Checker(Settings(cache=False)), "She go to school by bus."
    checker.score(text, read_prose(text, Syntax()), Profile())
    runs = checker.evidence.runs
    assert checker.check(
        text, read_prose(text, Syntax()), Profile(Settings(detector="threshold", threshold=0, alpha=0.1))
    )
    assert checker.evidence.runs == runs


def test_the_adapter_is_small_and_refuses_other_weights(write):
    assert ADAPTER_FILE.stat().st_size <= 10_000_000
    assert adapter_for(write("model.safetensors", b"other weights")) is None


@pytest.mark.parametrize(
    ("language_id", "text", "fixed"),
    [
        ("markdown", "We **recieved** it today.", ["We **received** it today."]),
        ("markdown", "We rec**ieved** it today.", []),
        ("markdown", "Put it on the *the* table.", []),
        ("markdown", "> Put it on the\n> the table.", []),
        ("plaintext", "Put it on the\r\nthe table.", []),
        ("plaintext", "You must to\r\nwear a helmet on the site.", ["You must\r\nwear a helmet on the site."]),
        ("plaintext", "We re\u00adcieved it today.", ["We received it today."]),
        ("latex", "Put it on the~the table.", []),
        ("html", "<p>We rec&#105;eved it today.</p>", []),
    ],
)
def test_a_fix_never_touches_markup_or_line_ends(language_id, text, fixed):
    (finding,) = check(text, language_id=language_id)
    assert [text[: finding.start] + s + text[finding.end :] for s in finding.suggestions[:1]] == fixed
