import json
import math
from statistics import fmean

import pytest

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check, score
from teachbs_lsp.prose.words import find_words
from teachbs_lsp.scoring.formulas import fluency, rarity
from teachbs_lsp.workspace.store import open_checker

REFERENCE = json.loads((CASES / "losses.json").read_text())


@pytest.mark.parametrize("model", REFERENCE)
def test_torch_matches_the_reference(model):
    for case in REFERENCE[model]:
        (sentence,) = score(case["text"], settings=Settings(model=model, backend="torch")).sentences
        assert [word.text for word in sentence.words] == [word["text"] for word in case["words"]]
        for name in ("loss", "rarity", "adjusted_loss"):
            assert [getattr(w, name) for w in sentence.words] == pytest.approx(
                [w[name] for w in case["words"]], abs=0.001
            )
        assert sentence.mean_adjusted_loss == pytest.approx(case["mean_adjusted_loss"], abs=0.001)
        assert sentence.fluency == pytest.approx(case["fluency"], abs=0.01)


@pytest.mark.parametrize("model", REFERENCE)
def test_onnx_stays_within_its_error_bounds(model):
    text = "\n\n".join(case["text"] for case in rows(CASES / "slips.jsonl")[::4])
    fast, exact = (
        [
            word.loss
            for sentence in score(text, settings=Settings(model=model, backend=backend)).sentences
            for word in sentence.words
        ]
        for backend in ("onnx", "torch")
    )
    errors = sorted(abs(a - b) for a, b in zip(fast, exact, strict=True))
    assert 0 < fmean(errors) <= 0.1
    assert errors[int(0.99 * len(errors))] <= 0.5


def test_both_backends_get_all_the_rules():
    text = "We recieved the the letter."
    for backend in ("onnx", "torch"):
        assert {"spelling", "repeated-word"} <= {f.code for f in check(text, settings=Settings(backend=backend))}
        assert score(text, settings=Settings(backend=backend)).structure is not None


def test_formulas():
    assert rarity("zxqvjkwpf") == pytest.approx(-math.log(1e-12))
    assert fluency(5, 0.3, 5) == 50
    assert fluency(2, 0.3, 5) == pytest.approx(100 / (1 + math.exp(-0.9)))
    assert (fluency(1e6, 100, 0), fluency(-1e6, 100, 0)) == (0, 100)
    assert [word.text for word in find_words("didn't, well-known 'quotes' 3rd")] == [
        "didn't",
        "well",
        "known",
        "quotes",
        "3rd",
    ]


def test_settings_reach_the_numbers_and_a_document_averages_over_words():
    result = score(
        "Yes. The train was late again today.", settings=Settings(alpha=0.2, steepness=1, midpoint=2, language="de")
    )
    words = [word for sentence in result.sentences for word in sentence.words]
    assert [w.adjusted_loss for w in words] == pytest.approx([w.loss - 0.2 * rarity(w.text, "de") for w in words])
    assert result.fluency == pytest.approx(100 / (1 + math.exp(fmean(w.adjusted_loss for w in words) - 2)))
    assert (result.structure, result.overall) == (None, result.fluency)


def test_a_loss_does_not_depend_on_its_batch():
    model = open_checker(Settings()).model
    texts = [f"The unbelievably quick {name} didn't jump over the sleeping dog." for name in ("fox", "cat", "old cat")]
    runs = list(model.runs((text, word) for text in texts for word in find_words(text)))
    assert [len({text for text, _ in run}) for run in runs] == [2, 1]
    for run in runs:
        assert list(model.mask(run)) == [next(model.mask([slot])) for slot in run]


def test_a_sentence_longer_than_the_window_is_read_to_its_end_in_short_windows(monkeypatch):
    model = open_checker(Settings()).model
    text = "we walked down to the river and " * 100 + "she go to school"
    backend, shapes = model.load()[1], []
    predict = backend.predict
    monkeypatch.setattr(backend, "predict", lambda ids, *rest: shapes.append(ids.shape[1]) or predict(ids, *rest))
    words = find_words(text)
    losses = [masked.loss for masked in model.mask([(text, w) for w in (words[0], words[353], *words[-4:])])]
    assert losses[1] < 1 < losses[3]
    assert set(shapes) == {130}


def test_a_written_mask_token_is_text():
    model = open_checker(Settings()).model
    assert model.installation.mask_id not in model.tokens("Type <mask> here.").ids


def test_overall_sees_through_gibberish():
    good, odd, gibberish = (score(f"It is sunny {end}.") for end in ("outside", "banana tree", "soiupt;mkj ldfosim"))
    assert gibberish.fluency > good.fluency
    assert good.overall > odd.overall > gibberish.overall
    assert score("asdf qwer zxcv lkjh poiu mnbv.").overall < odd.overall


@pytest.mark.parametrize(
    ("frame", "wrong", "right"),
    [
        ("We {} your letter.", "recieved", "received"),
        ("It was {} the best day.", "definately", "definitely"),
        ("Ask {} manager.", "teh", "the"),
    ],
)
def test_a_misspelling_scores_below_its_correction(frame, wrong, right):
    bad, good = score(frame.format(wrong)), score(frame.format(right))
    assert bad.overall < good.overall
    assert bad.structure < good.structure


def test_a_computing_term_scores_as_if_it_were_in_the_dictionary(cli, write):
    arguments = ("score", "--format=json", write("a.md", "We moved both packages into one monorepo."))
    without = cli(*arguments).files
    write(".teachbs/dictionary.txt", "monorepo\n")
    assert cli(*arguments).files == without


def test_no_prose_has_no_score():
    assert score("```\ncode\n```", language_id="markdown").overall is None
