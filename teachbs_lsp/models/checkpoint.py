"""Reads the weights of a BERT-family masked LM under one set of names."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from teachbs_lsp.models.backend import Floats

BERT_LAYER = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}
_DISTILBERT_LAYER = {
    "query": "attention.q_lin",
    "key": "attention.k_lin",
    "value": "attention.v_lin",
    "mix": "attention.out_lin",
    "attention_norm": "sa_layer_norm",
    "expand": "ffn.lin1",
    "contract": "ffn.lin2",
    "output_norm": "output_layer_norm",
}


@dataclass(frozen=True)
class _Family:
    root: str
    layers: str
    layer_names: dict[str, str]
    transform: str
    transform_norm: str
    vocabulary: str


_ROBERTA = _Family("roberta", "encoder.layer", BERT_LAYER, "lm_head.dense", "lm_head.layer_norm", "lm_head")
_FAMILIES = {
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "camembert": _ROBERTA,
    "bert": _Family(
        "bert",
        "encoder.layer",
        BERT_LAYER,
        "cls.predictions.transform.dense",
        "cls.predictions.transform.LayerNorm",
        "cls.predictions",
    ),
    "distilbert": _Family(
        "distilbert", "transformer.layer", _DISTILBERT_LAYER, "vocab_transform", "vocab_layer_norm", "vocab_projector"
    ),
}


class UnsupportedError(Exception):
    """The fast path has no graph for this model."""


class Modules(Mapping[str, tuple[Floats, Floats]]):
    """The weight and bias of each module. They are read at each look-up, so a model is never in memory whole."""

    def __init__(self, names: Iterable[str], read: Callable[[str], tuple[Floats, Floats]]) -> None:
        self._names, self._read = list(names), read

    def __getitem__(self, name: str) -> tuple[Floats, Floats]:
        return self._read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class _Tensors:
    def __init__(self, folder: Path) -> None:
        self.places = {
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): (file, name)
            for file in sorted(folder.glob("model*.safetensors"))
            for name in safe_open(file, "np").keys()  # noqa: SIM118
        }

    def __getitem__(self, name: str) -> Floats:
        path, stored_name = self.places[name]
        with safe_open(path, "np") as file:  # Opened each time, or every page that was read would stay resident.
            return np.asarray(file.get_tensor(stored_name), np.float32)


@dataclass(frozen=True)
class Checkpoint:
    layers: int
    heads: int
    epsilon: float
    embeddings: Floats
    positions: Floats  # Position plus token-type embedding, from the first position in use.
    modules: Mapping[str, tuple[Floats, Floats]]  # Weight and bias.


def read_checkpoint(folder: Path) -> Checkpoint:
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    family = _FAMILIES.get(config.get("model_type"))
    if family is None:
        raise UnsupportedError(f"its architecture, {config.get('model_type')}, is not one of {', '.join(_FAMILIES)}")
    usual = {
        "hidden_act": "gelu",
        "activation": "gelu",
        "position_embedding_type": "absolute",
        "tie_word_embeddings": True,
        "is_decoder": False,
    }
    for key, value in usual.items():
        if config.get(key, value) != value:
            raise UnsupportedError(f"its {key} is {config[key]}")

    tensors = _Tensors(folder)
    layers = config.get("num_hidden_layers") or config["n_layers"]
    paths = {
        "embedding_norm": f"{family.root}.embeddings.LayerNorm",
        "transform": family.transform,
        "transform_norm": family.transform_norm,
    }
    for layer in range(layers):
        for name, path in family.layer_names.items():
            paths[f"{layer}.{name}"] = f"{family.root}.{family.layers}.{layer}.{path}"
    embeddings = tensors[f"{family.root}.embeddings.word_embeddings.weight"]

    def read(name: str) -> tuple[Floats, Floats]:
        if name == "vocabulary":
            # Centring moves all logits by the same amount, which softmax ignores, and narrows what int8 must hold.
            return embeddings - embeddings.mean(axis=0), tensors[f"{family.vocabulary}.bias"]
        return tensors[f"{paths[name]}.weight"], tensors[f"{paths[name]}.bias"]

    modules = Modules([*paths, "vocabulary"], read)
    positions = tensors[f"{family.root}.embeddings.position_embeddings.weight"]
    if family is _ROBERTA:
        positions = positions[config.get("pad_token_id", 1) + 1 :]
    if (types := f"{family.root}.embeddings.token_type_embeddings.weight") in tensors.places:
        positions = positions + tensors[types][0]
    heads = config.get("num_attention_heads") or config["n_heads"]
    return Checkpoint(layers, heads, config.get("layer_norm_eps", 1e-12), embeddings, positions, modules)
