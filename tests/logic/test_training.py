import gzip
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.models.tagging import TAGS
from teachbs_lsp.scoring.formulas import logistic
from training.data.alignment import align
from training.data.essays import read_essays
from training.data.example import Example, Unit, parse
from training.data.revisions import read_revisions
from training.errors import error_patterns
from training.errors.error_patterns import ErrorPattern, read_patterns
from training.judge.cases import Case
from training.judge.regression import Row, chance, logistic_regression, out_of_fold_chances
from training.tagger.mixture import in_turn


def labelled(example):
    """Each unit that is not kept, with its labels; "?" for one that is left out of the loss."""
    labels, found = align(example, {"on", "their", "received"}), []
    for at, insertion in enumerate(labels.insertions):
        found += [f"+{insertion}"] * bool(insertion)
        if at < len(example.units) and labels.actions[at] != "keep":
            found.append(":".join(filter(None, (example.units[at].text, labels.actions[at] or "?", labels.words[at]))))
    return " ".join(found)


@pytest.mark.parametrize(
    ("wrong", "right", "expected"),
    [
        ("She goes home.", "She goes home.", ""),
        ("She go home.", "She goes home.", "go:s-form"),
        ("It depends of us.", "It depends on us.", "of:replace:on"),
        ("He did a mistake.", "He made a mistake.", "did:other"),
        ("We recieved it.", "We received it.", "recieved:spell:received"),
        ("You must to go.", "You must go.", "to:delete"),
        ("The people like it.", "People like it.", "The:delete"),
        ("Dog barks.", "The dog barks.", "+the"),
        ("However we left.", "However, we left.", "+,"),
        ("It is a house big.", "It is a big house.", "house:swap"),
        ("I did it my self.", "I did it myself.", "my:join"),
        ("We ate alot.", "We ate a lot.", "alot:split"),
        ("It rained, we left.", "It rained. We left.", ",:splice"),
        ("It rained we left.", "It rained. We left.", "+<end>"),
        ("It rained", "It rained.", ""),
        ("We speak english.", "We speak English.", "english:capital"),
        ("It rose by 5.", "It rose by 6.", "5:?"),
        ("So one big red cat ran.", "So many small green dogs ran.", "one:? big:? red:? cat:?"),
    ],
)
def test_labels_come_from_aligning_a_sentence_with_its_correction(wrong, right, expected):
    assert labelled(replace(parse(wrong, "made up"), correct=right)) == expected


def pattern(line):
    return ErrorPattern(*(tuple(side.split()) for side in line.split("=>")))


def tagged(text):
    return Example(tuple(Unit(*word.split("/")) for word in text.split()), "made up")


@pytest.mark.parametrize(
    ("line", "sentence", "expected"),
    [
        ("^ it is <JJ> to => ^ is <JJ> to", "It is hard/JJ to say", "Is hard to say"),
        ("^ it is => ^ is", "So it is hard", "So it is hard"),
        ("{make} a mistake => {do} a mistake", "She made/VBD a mistake", "She did a mistake"),
        ("enjoy <VBG> => enjoy to <VBG:VB>", "We enjoy reading/VBG books", "We enjoy to read books"),
        ("although ... , => although ... , but", "Although it rained , we left", "Although it rained , but we left"),
        ("is|was <NN.> => is|was a <NN.>", "These was cats/NNS", "These was cats"),
    ],
)
def test_a_pattern_puts_its_error_into_a_sentence(line, sentence, expected):
    assert pattern(line).add_slip(tagged(sentence), random.Random(0)).text.replace("rained,", "rained ,") == expected


SAMPLES = {"VB": "take", "VBP": "take", "VBZ": "takes", "VBD": "took", "VBN": "taken", "VBG": "taking"}
SAMPLES |= {"NN": "table", "NNS": "tables", "JJ": "tall", "JJR": "taller", "JJS": "tallest"}


def unit_for(token):
    if token[0] == "<":
        tag = token.strip("<>.")
        assert any(known.startswith(tag) for known in TAGS), token
        tag = next(known for known in TAGS if known.startswith(tag))
        return Unit(SAMPLES.get(tag, tag.lower().strip("$")), tag)
    word = "thing" if token == "..." else token.strip("{}").split("|")[0]
    return Unit(word, "VB" if token[0] == "{" else "")


def test_every_pattern_rewrites_a_sentence_that_it_matches():
    for path in Path(error_patterns.__file__).with_name("patterns").iterdir():
        lines = [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
        assert [line for line in lines if line.count("=>") != 1] == []
    idle = []
    for each in read_patterns():
        opening = [] if each.right[0] == "^" else [Unit("so")]
        example = Example(
            (*opening, *(unit_for(token) for token in each.right if token != "^"), Unit("now")), "made up"
        )
        if all(each.add_slip(example, random.Random(seed)).text == example.text for seed in range(3)):
            idle.append(" ".join((*each.right, "=>", *each.wrong)))
    assert not idle, "\n".join(idle)


def essay(tmp_path, text, *errors, padding=0):
    marks = [
        {"start": text.index(old), "end": text.index(old) + len(old), "fix": fix, "kind": kind}
        for old, fix, kind in errors
    ]
    rows = [{"essay": 1, "text": text, "errors": marks}] + [{"essay": 1, "text": "It is so.", "errors": []}] * padding
    (tmp_path / "essays").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    return read_essays(tmp_path / "essays")


@pytest.mark.parametrize(
    ("errors", "expected"),
    [
        ([("go", "goes", "Agreement")], "go:s-form"),
        ([("go", "goes", "Discourse")], "go:?"),
        ([("go", None, "Agreement")], "go:?"),
        ([("go", "goez", "Agreement")], "go:?"),
        ([("really", "-", "Redundant")], "really:delete"),
        ([("big", "a", "Articles")], "+a"),
        ([("really go", "goes", "Agreement"), ("go to", "visits", "Word")], "really:? go:? to:?"),
    ],
)
def test_only_plain_corrections_of_essays_are_learned(tmp_path, errors, expected):
    (sentence,) = essay(tmp_path, "She really go to big shop.", *errors)
    assert labelled(sentence.example()) == expected


def test_an_essay_that_was_not_marked_to_its_end_is_left_out(tmp_path):
    assert [len(essay(tmp_path, "She go.", ("go", "goes", "Agreement"), padding=count)) for count in (3, 30)] == [4, 0]


def test_regression_finds_the_weights_that_made_its_data():
    rows = [Row({"a": a, "b": b}, logistic(-1 + 2 * a - 0.5 * b), 1000) for a in range(-2, 3) for b in range(-2, 3)]
    assert logistic_regression(rows) == pytest.approx({"bias": -1, "a": 2, "b": -0.5}, abs=0.01)
    separable = logistic_regression([Row({"a": 1}, 1), Row({}, 0)])
    assert 0 < separable["a"] < 1


def revision(tmp_path, marked, kind, proofreading=True):
    before, old, new, after = re.split(r"[\[>\]]", marked)
    error = {"start": len(before), "end": len(before + old), "fix": new, "kind": kind}
    row = {"text": before + old + after, "errors": [error], "proofreading": proofreading}
    row |= {"source": "a/b", "commit": "c", "path": "d", "before": ""}
    (tmp_path / "revisions").write_bytes(gzip.compress(json.dumps(row).encode()))
    return read_revisions(tmp_path / "revisions")[0]


@pytest.mark.parametrize(
    ("marked", "kind", "proofreading", "expected"),
    [
        ("It [run>runs] well.", "inflection", False, "run:s-form"),
        ("It is [big>large] now.", "wording", True, "big:?"),
        ("If it rains[>,] we stay.", "punctuation", True, "+,"),
        ("We like red, green[>,] and blue.", "punctuation", True, ""),
        ("We know[,>] that it works.", "punctuation", True, ",:delete"),
        ("We [analyse>analyze] it.", "confused", True, "analyse:?"),
        ("It [is>was] good.", "inflection", True, "is:?"),
        ("In 1990 it [is>was] good.", "inflection", True, "is:other"),
        ("Open [a>the] file.", "article", False, "a:?"),
    ],
)
def test_only_what_grammar_requires_is_learned_from_revisions(tmp_path, marked, kind, proofreading, expected):
    assert labelled(revision(tmp_path, marked, kind, proofreading).example()) == expected


def test_all_sentences_are_drawn_before_any_is_drawn_again():
    drawn = [each for start in range(0, 21, 3) for each in in_turn(range(10), start, 3, seed=0)]
    assert sorted(drawn[:10]) == sorted(drawn[10:20]) == list(range(10))
    assert drawn[:10] != drawn[10:20]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (Edit(3, 9, "depends"), False),  # The word beside it is still wrong.
        (Edit(3, 12, "depends on"), True),
        (Edit(3, 12, "depended on"), False),
        (Edit(21, 24, "days"), True),
        (Edit(0, 2, "This"), False),
    ],
)
def test_a_fix_is_right_only_if_it_leaves_its_place_right(edit, expected):
    case = Case("It depend of the two day here.", [(3, 12), (21, 24)], "It depends on the two days here.")
    assert case.is_mended_by(edit) is expected


def test_a_chance_out_of_fold_owes_nothing_to_the_rows_own_outcome():
    rows = [Row({f"only in {at}": 1, "telling": at % 2}, at % 2) for at in range(40)]
    rows[1] = rows[1]._replace(outcome=0)
    assert chance(logistic_regression(rows, 0.01), rows[1]) < 0.5
    assert [each > 0.5 for each in out_of_fold_chances(rows, [], 0.01)] == [False, True] * 20
