"""The converted tagger, whatever its weights."""

import re
import threading
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from test_model_faults import PROGRESS, QUESTIONS, tiny_model

from benchmarks.corpus import CASES, rows
from teachbs_lsp import Settings, check
from teachbs_lsp.models.tagger import Tagger
from teachbs_lsp.models.tagging import ACTIONS, FRAGMENTS, INSERTIONS, MOST_TOKENS, TAGGER_FILE, TAGS, UNIT
from teachbs_lsp.models.tokens import read_tokenizer
from teachbs_lsp.models.turns import Threads
from training.data.example import parse
from training.tagger import network
from training.tagger.batches import Batch, batched
from training.tagger.fit import trained

TEXTS = [case["text"] for case in rows(CASES / "slips.jsonl")]


def open_tagger(least_suspicion=0):
    return Tagger(Settings().tagger_model, least_suspicion, Threads(1), print)


def test_the_adapter_is_small():
    assert TAGGER_FILE.stat().st_size <= 15_000_000


def test_an_opinion_does_not_depend_on_its_batch():
    suspicions = sorted(max(opinion.suspicion) for opinion in open_tagger(1).read(TEXTS[:24]))
    tagger = open_tagger(suspicions[8])  # So that only some of a batch go on to the upper layers.
    together = tagger.read(TEXTS[:24])
    assert len(set(map(tagger.length, TEXTS[:24]))) < 16
    assert {opinion.is_full for opinion in together} == {True, False}
    assert together == [tagger.read([text])[0] for text in TEXTS[:24]]


def test_a_long_sentence_is_read_to_its_end():
    tagger, ending = open_tagger(), "she walked down to the river."
    (opinion,) = tagger.read([text := "we saw 12 boats, and " * 45 + ending])
    units = UNIT.findall(text)
    assert tagger.length(text) > 256
    assert {len(part) for part in (opinion.tags, opinion.actions, opinion.words, opinion.insertions[1:])} == {
        len(units)
    }


def test_the_parts_of_a_long_sentence_are_joined_in_step():
    class Echo(Tagger):
        """Tags each unit of a short text with itself."""

        def read(self, texts):
            opinions = zip(texts, super().read(texts), strict=True)
            return [replace(o, tags=UNIT.findall(t)) if self.length(t) <= MOST_TOKENS else o for t, o in opinions]

    text = " ".join(f"we saw {count} boats, and" for count in range(45))
    (opinion,) = Echo(Settings().tagger_model, 1, Threads(1), print).read([text])
    assert opinion.tags == UNIT.findall(text)


@pytest.mark.parametrize("text", ["a", "\ufffc", "We saw " + "龘" * 400 + " there.", "龘" * 400], ids=len)
def test_any_text_gets_an_opinion_of_each_unit(text):
    (opinion,) = open_tagger(1).read([text])
    assert len(opinion.tags) == len(opinion.insertions) - 1 == len(UNIT.findall(text))


def test_the_graphs_compute_what_was_trained(monkeypatch):
    monkeypatch.setattr(network, "PRECISION", torch.float32)
    tagger, texts = open_tagger(), TEXTS[::8]
    source, words = Path(tagger.prepared.installation.source), tagger.load().word_numbers
    exact_tagger, tokenizer = trained(source, TAGGER_FILE), read_tokenizer(source / "tokenizer.json")
    errors, tags = {name: [] for name in ("suspicion", "actions", "insertions", "fragment", "words")}, []

    def compare(name, chances, logits, names):
        exact = dict(zip(names, logits.softmax(-1).tolist(), strict=True))
        if max(exact[each] for each in names[1:]) > 0.05 or max(chances.values(), default=0) > 0.05:
            errors[name].append(max(abs(chances.get(each, 0) - exact[each]) for each in names[1:]))

    for text, opinion in zip(texts, tagger.read(texts), strict=True):
        (batch,) = map(Batch.of, batched(tokenizer, [parse(text, "case")], words))
        exact = network.Outputs(*(each[0] for each in exact_tagger(batch)))
        choices = exact_tagger.choose_words(exact.rows, batch.written[0])
        compare("fragment", opinion.fragment, exact.fragments, FRAGMENTS)
        for at in range(len(UNIT.findall(text))):
            chances = exact.tags[at + 1].softmax(-1)
            tags.append((chances.max() - chances[TAGS.index(opinion.tags[at])]).item())
            errors["suspicion"].append(abs(opinion.suspicion[at] - exact.suspicion[at + 1].sigmoid().item()))
            compare("actions", opinion.actions[at], exact.actions[at + 1], ACTIONS)
            compare("insertions", opinion.insertions[at], exact.insertions[at], INSERTIONS)
            if opinion.words[at]:
                compare("words", opinion.words[at], choices[at + 1], list(words))
    assert max(tags) < 0.25  # A tag may differ only where two are close.
    assert errors["actions"]
    assert errors["words"]
    assert {name: mean for name, each in errors.items() if each and (mean := sum(each) / len(each)) > 0.08} == {}


DRAFT = "The cat sat the quickly up apples banana. We recieved the the letter."


@pytest.fixture
def no_network(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:0")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("test/absent", "network"),
        ("./nowhere", "Correct the `tagger_model` setting"),
        ("./tiny", "roberta-base"),
        ("./causal", "no masked language model"),
    ],
)
def test_without_the_tagger_the_other_rules_go_on_and_one_message_says_why(
    cli, write, project, no_network, capsys, name, cause
):
    tokenizer = tiny_model(project / "causal") / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text().replace("[MASK]", "[END]"))
    tiny_model(project / "tiny")
    capsys.readouterr()
    result = cli("check", "--format=json", "--tagger-model", name, write("a.md", DRAFT), write("b.md", "It rained."))
    (message,) = [line for line in result.err.splitlines() if not re.search("(Download|Prepar|Convert)ing ", line)]
    assert (result.status, result.flagged) == (1, ["recieved", "the the"])
    assert "Grammar is not being checked" in message
    assert cause in message
    assert "distilroberta" not in message


def test_prepare_fails_without_the_tagger_and_the_api_warns(cli):
    result = cli("prepare", "--tagger-model=./nowhere")
    assert (result.status, "nowhere" in result.err) == (2, True)
    with pytest.warns(UserWarning, match="Grammar is not being checked"):
        assert [f.text for f in check(DRAFT, settings=Settings(tagger_model="./nowhere"))] == ["recieved", "the the"]


def test_retry_in_an_editor_loads_the_tagger_again_and_checks_open_documents(start, uri, tmp_path):
    client = start({"taggerModel": str(tmp_path / "later")}, params=QUESTIONS)
    answer, questions, asked_again = client.answer, [], threading.Event()

    def retry_once(request):
        if request["method"] != "window/showMessageRequest":
            return answer(request)
        questions.append(request["params"]["message"])
        if len(questions) == 1:
            (tmp_path / "later").mkdir()
            return answer(request)
        asked_again.set()

    client.answer = retry_once
    client.open(uri, DRAFT)
    assert asked_again.wait(120)
    assert "does not exist" in questions[0] and "has no model.safetensors" in questions[1]
    last = client.wait(lambda message: message.get("params", {}).get("message") == questions[1])
    assert len(client.diagnostics(uri, since=client.messages.index(last))) == 2


def test_the_server_says_it_once_and_what_it_stored_is_not_taken_for_a_full_check(start, uri, cli, write):
    client = start({"taggerModel": "./nowhere"}, params=PROGRESS)
    client.open(uri, DRAFT)
    assert len(client.diagnostics(uri)) == 2
    client.edit(uri, (0, 0), (0, 0), "It rained. ")
    assert len(client.diagnostics(uri)) == 2
    assert ["Grammar is not being" in message["message"] for message in client.sent("window/showMessage")] == [True]
    arguments = ("check", "--format=json", "--sensitivity=high", write("a.md", DRAFT))
    cli(*arguments, "--tagger-model=./nowhere")
    assert cli(*arguments).files == cli(*arguments, "--no-cache").files
