"""The tagger as torch trains it: a frozen encoder, low-rank branches, and the heads.

`teachbs_lsp/models/tagger_graph.py` builds the same computation for ONNX Runtime.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from peft import LoraConfig, cast_mixed_precision_params, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn import functional

from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.tagging import ACTIONS, FEATURES, FRAGMENTS, INSERTIONS, LOWER_LAYERS, TAGS
from training.device import DEVICE, PRECISION
from training.tagger.batches import Batch

_RANK = 32
_HIDDEN = 256
_WORD_RANK = 64


class Outputs(NamedTuple):
    tags: Tensor
    suspicion: Tensor  # From the lower layers: whether a row, or a gap beside it, needs an edit.
    actions: Tensor
    insertions: Tensor
    fragments: Tensor
    rows: Tensor


def _frozen(values: Floats) -> Tensor:
    return torch.tensor(values).to(DEVICE, PRECISION)


def _linear(base: Checkpoint, *names: str) -> nn.Linear:
    """The base model's layers side by side."""
    weight, bias = (_frozen(np.concatenate(part)) for part in zip(*(base.modules[name] for name in names), strict=True))
    layer = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
    layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(bias)
    return layer


class Network(nn.Module):
    def __init__(self, base: Checkpoint, word_ids: list[int], dropout: float = 0) -> None:
        super().__init__()
        self._layers, self._heads, self._epsilon, self._dropout = base.layers, base.heads, base.epsilon, dropout
        self._embeddings, self._positions = _frozen(base.embeddings), _frozen(base.positions)
        self._norms = {name: tuple(map(_frozen, base.modules[name])) for name in base.modules if "norm" in name}
        self._vocabulary = [_frozen(part[word_ids]).float() for part in base.modules["vocabulary"]]
        self.branches = nn.ModuleDict({"transform": _linear(base, "transform")})
        for layer in range(base.layers):
            self.branches[f"{layer}_attend"] = _linear(base, *(f"{layer}.{n}" for n in ("query", "key", "value")))
            for name in ("mix", "expand", "contract"):
                self.branches[f"{layer}_{name}"] = _linear(base, f"{layer}.{name}")
        inject_adapter_in_model(LoraConfig(r=_RANK, lora_alpha=_RANK, target_modules=[*self.branches]), self.branches)
        cast_mixed_precision_params(self.branches, PRECISION)
        width = self._embeddings.shape[1] + FEATURES
        self.lower_hidden, self.lower = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, len(TAGS) + 1)
        self.unit_hidden, self.actions = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, len(ACTIONS))
        self.gap_hidden, self.insertions = nn.Linear(2 * width, _HIDDEN), nn.Linear(_HIDDEN, len(INSERTIONS))
        self.fragments = nn.Linear(width, len(FRAGMENTS))
        self.word_hidden, self.words = nn.Linear(width, _WORD_RANK), nn.Linear(_WORD_RANK, len(word_ids))
        nn.init.zeros_(self.words.weight)
        with torch.no_grad():  # Most units need nothing.
            self.actions.bias[0], self.insertions.bias[0], self.fragments.bias[0], self.lower.bias[-1] = 6, 8, 4, -2
        self.to(DEVICE)

    def weights(self) -> dict[str, Tensor]:
        """Those that are trained, by their names in a file of weights."""
        return {
            name.replace("lora_A.default.weight", "down").replace("lora_B.default.weight", "up"): value
            for name, value in self.named_parameters()
            if value.requires_grad
        }

    @torch.no_grad()
    def load(self, weights: Mapping[str, Tensor]) -> None:
        for name, value in self.weights().items():
            value.copy_(weights[name])

    def freeze(self) -> None:
        """Makes it quicker to ask, and ends its training."""
        self.eval().requires_grad_(False)
        for branch in self.branches.values():
            assert isinstance(branch, LoraLayer)
            branch.merge()

    def _norm(self, name: str, values: Tensor) -> Tensor:
        weight, bias = self._norms[name]
        return functional.layer_norm(values, weight.shape, weight, bias, self._epsilon)

    def _branch(self, name: str, values: Tensor) -> Tensor:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=values.dtype == torch.bfloat16):
            result: Tensor = self.branches[name](values)
        return result

    def _added(self, branch: str, values: Tensor) -> Tensor:
        return functional.dropout(self._branch(branch, values), self._dropout, self.training)

    def _layer(self, layer: int, states: Tensor, mask: Tensor) -> Tensor:
        projected = self._branch(f"{layer}_attend", states).view(len(mask), mask.shape[-1], 3, self._heads, -1)
        query, key, value = (part.transpose(1, 2) for part in projected.unbind(2))
        attended = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2)
        mixed = self._added(f"{layer}_mix", attended.reshape(states.shape))
        states = self._norm(f"{layer}.attention_norm", states + mixed)
        expanded = functional.gelu(self._branch(f"{layer}_expand", states))
        return self._norm(f"{layer}.output_norm", states + self._added(f"{layer}_contract", expanded))

    def forward(self, batch: Batch) -> Outputs:
        ids, pooling = batch.ids, batch.pooling()

        def rows_of(states: Tensor) -> Tensor:
            return torch.cat([pooling @ states.view(*ids.shape, -1).float(), batch.features], dim=-1)

        mask = ((ids < 0)[:, None, None, :] * -1e9).to(PRECISION)
        states = self._embeddings[ids.clamp_min(0)] + self._positions[: ids.shape[1]]
        states = self._norm("embedding_norm", states).flatten(0, 1)
        for layer in range(LOWER_LAYERS):
            states = self._layer(layer, states, mask)
        lower = self.lower(functional.gelu(self.lower_hidden(rows_of(states))))
        for layer in range(LOWER_LAYERS, self._layers):
            states = self._layer(layer, states, mask)
        rows = rows_of(states)
        actions = self.actions(functional.gelu(self.unit_hidden(rows)))
        insertions = self.insertions(functional.gelu(self.gap_hidden(torch.cat([rows[:, :-1], rows[:, 1:]], dim=-1))))
        return Outputs(lower[..., :-1], lower[..., -1], actions, insertions, self.fragments(rows[:, 0]), rows)

    def choose_words(self, rows: Tensor, written: Tensor) -> Tensor:
        """Logits of the listed words, but for the `written` one: the base model's own, and what training adds."""
        transformed = functional.gelu(self._branch("transform", rows[:, :-FEATURES].to(PRECISION)))
        own = functional.linear(self._norm("transform_norm", transformed).float(), *self._vocabulary)
        logits: Tensor = own + self.words(functional.gelu(self.word_hidden(rows)))
        return logits.masked_fill(torch.arange(logits.shape[1], device=DEVICE) == written[:, None], -1e4)
