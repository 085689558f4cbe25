"""The tagger's training, on a tiny encoder with the real tokenizer."""

import copy
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
import transformers
from safetensors.torch import load_file

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.models.checkpoint import read_checkpoint
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.tagging import ACTIONS, LOWER_LAYERS
from teachbs_lsp.models.tokens import read_tokenizer
from training.data.example import parse
from training.tagger import fit, network
from training.tagger.batches import Batch, batched
from training.tagger.losses import loss, taught
from training.tagger.mixture import PHASES
from training.tagger.stages import Source, Stages

LISTED = {"on": 0, "of": 1, "in": 2}
PAIRS = [
    ("She go home.", "She goes home."),
    ("It all depends of the weather.", "It all depends on the weather."),
    ("We saw unimaginably big dog there.", "We saw an unimaginably big dog there."),
]
EXAMPLES = [replace(parse(wrong, "made up"), correct=right) for wrong, right in PAIRS]


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "PRECISION", torch.float32)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2, "vocab_size": 50265}
    config = transformers.RobertaConfig(num_hidden_layers=LOWER_LAYERS + 1, **sizes)
    transformers.RobertaForMaskedLM(config).save_pretrained(tmp_path / "base")
    (tmp_path / "base" / "tokenizer.json").symlink_to(fetch(DEFAULT_TAGGER_MODEL, print) / "tokenizer.json")
    return tmp_path / "base"


def untrained(base):
    return network.Network(read_checkpoint(base), [15, 9, 11])


def batch_of(base, examples):
    (arrays,) = batched(read_tokenizer(base / "tokenizer.json"), examples, LISTED)
    return Batch.of(arrays)


def learn(tagger, batch, teachers=()):
    optimiser = torch.optim.Adam(tagger.parameters(), 4e-3)
    for _ in range(70):
        optimiser.zero_grad()
        loss(tagger, batch, teachers).backward()
        optimiser.step()
    return tagger


def edits(tagger, batch):
    """The likeliest action for each unit that is not kept."""
    chances = taught(batch, [tagger]).actions
    return [ACTIONS[action] for action in chances.argmax(-1).flatten().tolist() if action]


@pytest.mark.parametrize("teachers", [0, 2])
def test_padding_adds_nothing_to_the_loss(base, teachers):
    tagger, others = untrained(base), [untrained(base) for _ in range(teachers)]
    apart = sum(loss(tagger, batch_of(base, [example]), others) for example in EXAMPLES)
    assert loss(tagger, batch_of(base, EXAMPLES), others).item() == pytest.approx(apart.item(), rel=1e-3)


def test_a_student_learns_its_teachers_edits_from_sentences_without_labels(base):
    labelled, bare = batch_of(base, EXAMPLES), batch_of(base, [replace(each, correct=None) for each in EXAMPLES])
    teacher, student = learn(untrained(base), labelled), untrained(base)
    assert edits(teacher, bare) == ["s-form", "replace"]
    assert edits(learn(copy.deepcopy(student), bare), bare) == []
    teacher.freeze()
    assert edits(learn(student, bare, [teacher]), bare) == ["s-form", "replace"]


def test_freezing_a_tagger_does_not_change_its_answers(base):
    tagger = learn(untrained(base), batch := batch_of(base, EXAMPLES))
    before = tagger(batch).actions
    tagger.freeze()
    assert torch.allclose(tagger(batch).actions, before, atol=1e-2)


@pytest.fixture
def run(base, tmp_path, monkeypatch):
    """Trains on the examples, and gives each stage the next of these dev scores."""
    error = {"start": 4, "end": 6, "fix": "goes", "kind": "inflection"}
    row = {"text": PAIRS[0][0], "errors": [error], "essay": 4, "proofreading": True}
    row |= {"source": "a/b", "commit": "c", "path": "d", "before": ""}
    for name in ("essays", "revisions"):
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    monkeypatch.setattr("training.tagger.dev_score.is_for_tuning", bool)
    monkeypatch.setattr("training.tagger.stages._DRAWS_PER_STAGE", 1)
    monkeypatch.setattr("training.tagger.stages.listed_words", lambda _: {"on": 15, "of": 9, "in": 11})
    mixture = SimpleNamespace(draw=lambda draws: EXAMPLES[: len(draws)])
    monkeypatch.setattr("training.tagger.stages._open", lambda source: (mixture, read_tokenizer(source.tokenizer_file)))

    def run(progress, weights, stages, scores):
        of_each_kind = iter([score for score in scores for _ in range(2)])
        monkeypatch.setattr(fit, "average_precision", lambda _: next(of_each_kind))
        source, plan = Source(tmp_path, tmp_path, base / "tokenizer.json", 0), fit.Plan([PHASES["real"]] * stages, 0.1)
        with ThreadPoolExecutor(1) as pool:
            fit.fit(base, Stages(source, pool), tmp_path, plan, tmp_path / progress, tmp_path / weights)
        return {name: value.flatten()[:500].tolist() for name, value in load_file(tmp_path / weights).items()}

    return run


def test_a_finished_run_goes_on_as_if_it_had_never_stopped(run):
    first, longer = run("a.pt", "a", 1, [0, 1]), run("a.pt", "a", 3, [2, 3])
    assert first != longer == run("b.pt", "b", 3, [0, 1, 2, 3])


def test_weights_are_replaced_only_by_those_with_a_better_dev_score(run):
    best = run("a.pt", "weights", 1, [0, 5])
    assert run("a.pt", "weights", 2, [4]) == best
    assert run("new run.pt", "weights", 2, [0, 1, 2]) == best
    assert run("new run.pt", "weights", 3, [6]) != best
