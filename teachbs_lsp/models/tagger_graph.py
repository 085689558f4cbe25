"""Converts the tagger: its adapter is merged into the base model, which becomes three int8 graphs.

The lower graph gives parts of speech and a first suspicion, the upper one the edits, and the third one
words for the few units that need another. `training/tagger/network.py` is the same computation in torch.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from onnx import TensorProto, ValueInfoProto, helper
from safetensors import safe_open
from tokenizers import Tokenizer

from teachbs_lsp.core.errors import ModelError
from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL, REVISIONS, WEIGHTS_SHA256
from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.checkpoint import Checkpoint, Modules, read_checkpoint
from teachbs_lsp.models.conversion import SENTENCES, measure_channels, save_embeddings
from teachbs_lsp.models.encoder_graph import ENCODER_INPUTS, EncoderGraph
from teachbs_lsp.models.graph_writer import MICROSOFT
from teachbs_lsp.models.installation import file_digest
from teachbs_lsp.models.quantisation import Channels
from teachbs_lsp.models.tagger_runtime import GRAPH_FILES, WORDS_FILE, TaggerGraphs
from teachbs_lsp.models.tagging import FEATURES, LOWER_LAYERS, TAGGER_FILE, encode

_FLOAT = int(TensorProto.FLOAT)
_ROW_INPUTS = (
    helper.make_tensor_value_info("pooling", _FLOAT, ["batch", "rows", "tokens"]),
    helper.make_tensor_value_info("features", _FLOAT, ["batch", "rows", FEATURES]),
)
_ATTENTION = ("query", "key", "value")  # These share one branch.
Weights = dict[str, Floats]


def _merged(base: Checkpoint, adapter: Weights, word_ids: list[int]) -> Checkpoint:
    def read(name: str) -> tuple[Floats, Floats]:
        weight, bias = base.modules[name]
        if name == "vocabulary":
            return weight[word_ids], bias[word_ids]
        if "norm" in name:
            return weight, bias
        layer, _, part = name.rpartition(".")
        branch = f"branches.{layer}_{'attend' if part in _ATTENTION else part}" if layer else f"branches.{part}"
        up = adapter[f"{branch}.up"]
        up = np.split(up, 3)[_ATTENTION.index(part)] if part in _ATTENTION else up
        return weight + up @ adapter[f"{branch}.down"], bias

    return replace(base, modules=Modules(base.modules, read))


class _Graph(EncoderGraph):
    def __init__(
        self, path: Path, checkpoint: Checkpoint, channels: dict[str, Channels] | None, heads: Weights
    ) -> None:
        super().__init__(path, checkpoint, channels)
        self._heads = heads

    def dense(self, x: str, name: str) -> str:
        product = self.op("MatMul", x, self.constant(self._heads[f"{name}.weight"].T))
        return self.op("Add", product, self.constant(self._heads[f"{name}.bias"]))

    def head(self, x: str, hidden: str, output: str) -> str:
        return self.dense(self.op("Gelu", self.dense(x, hidden), domain=MICROSOFT), output)

    def part(self, x: str, start: int, stop: int, axis: int = 1) -> str:
        return self.op("Slice", x, *(self.constant([value], np.int64) for value in (start, stop, axis)))

    def rows(self, states: str) -> str:
        shape = self.op("Concat", self.op("Shape", "layout"), self.constant([-1], np.int64), axis=0)
        return self.op("Concat", self.op("MatMul", "pooling", self.op("Reshape", states, shape)), "features", axis=-1)

    def finish(self, inputs: tuple[ValueInfoProto, ...], **outputs: str) -> None:
        self.save(inputs, {name: (value, _FLOAT) for name, value in outputs.items()} | self.layer_inputs)


def _write_graphs(target: Path, model: Checkpoint, heads: Weights, channels: dict[str, Channels] | None) -> None:
    lower = _Graph(target / GRAPH_FILES[0], replace(model, layers=LOWER_LAYERS), channels, heads)
    states = lower.encoder()
    lower.finish(
        (*ENCODER_INPUTS, *_ROW_INPUTS), states=states, lower=lower.head(lower.rows(states), "lower_hidden", "lower")
    )

    upper = _Graph(target / GRAPH_FILES[1], model, channels, heads)
    rows = upper.rows(upper.encoder(LOWER_LAYERS))
    gaps = upper.op("Concat", upper.part(rows, 0, -1), upper.part(rows, 1, 2**31), axis=-1)
    upper.finish(
        (*(each for each in ENCODER_INPUTS if each.name != "positions"), *_ROW_INPUTS),
        rows=rows,
        actions=upper.op("Softmax", upper.head(rows, "unit_hidden", "actions")),
        insertions=upper.op("Softmax", upper.head(gaps, "gap_hidden", "insertions")),
        fragments=upper.op("Softmax", upper.dense(upper.part(rows, 0, 1), "fragments")),
    )

    words = _Graph(target / GRAPH_FILES[2], model, channels, heads)
    logits = words.op(
        "Add", words.vocabulary(words.part("rows", 0, -FEATURES)), words.head("rows", "word_hidden", "words")
    )
    words.finish((helper.make_tensor_value_info("rows", _FLOAT, ["rows", "width"]),), logits=logits)


def _layer_inputs(target: Path, tokenizer: Tokenizer) -> Iterator[dict[str, Floats]]:
    graphs = TaggerGraphs(target)
    for sentence in SENTENCES:
        inputs = [encode(tokenizer, sentence)]
        lower = graphs.lower(inputs)
        upper = graphs.upper(inputs, lower["states"])
        outputs = lower | upper | graphs.words(upper["rows"][0])
        yield {name: values for name, values in outputs.items() if "." in name or name in ("transform", "vocabulary")}


def convert(source: Path, target: Path, tokenizer: Tokenizer, _mask_id: int, _threads: int) -> str:
    weights = source / "model.safetensors"
    if not weights.is_file() or file_digest(weights) != WEIGHTS_SHA256[DEFAULT_TAGGER_MODEL]:
        wanted = f"{DEFAULT_TAGGER_MODEL} at revision {REVISIONS[DEFAULT_TAGGER_MODEL][:7]}"
        raise ModelError(f"{source} does not hold {wanted}, the only model that the tagger fits.")
    with safe_open(TAGGER_FILE, "np") as file:
        words = json.loads(file.metadata()["words"])
        adapter = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
    model = _merged(read_checkpoint(source), adapter, list(words.values()))
    (target / WORDS_FILE).write_text(json.dumps(list(words)), encoding="utf-8")
    save_embeddings(model, target)
    _write_graphs(target, model, adapter, None)
    _write_graphs(target, model, adapter, measure_channels(_layer_inputs(target, tokenizer), target))
    return "int8"
