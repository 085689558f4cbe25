"""The tagger as torch trains it: a frozen encoder, low-rank branches, and the heads.

`teachbs_lsp/models/tagger_graph.py` builds the same computation for ONNX Runtime.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.tagging import ACTIONS, FEATURES, FRAGMENTS, INSERTIONS, LOWER_LAYERS, TAGS
from training.tagger.int8 import Int8Linear

_RANK = 32
_HIDDEN = 256
_WORD_RANK = 64
# Without its own instructions, bfloat16 is slower than float32.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Outputs(NamedTuple):
    tags: Tensor
    suspicion: Tensor  # From the lower layers: whether a row, or a gap beside it, needs an edit.
    actions: Tensor
    insertions: Tensor
    fragments: Tensor
    rows: Tensor


class _Linear(nn.Module):
    """Frozen layers side by side, with a low-rank branch (LoRA)."""

    def __init__(self, base: Checkpoint, *names: str) -> None:
        super().__init__()
        weights, biases = zip(*(base.modules[name] for name in names), strict=True)
        self.weight, self.bias = (torch.from_numpy(np.concatenate(p)).to(PRECISION) for p in (weights, biases))
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(_RANK, inputs) * 1.2 / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        self._int8: Int8Linear | None = None

    def quantise(self) -> None:
        """A branch that is not trained is merged first."""
        merged = self.weight if self.up.requires_grad else self.weight + self.up @ self.down
        self._int8 = Int8Linear(merged, self.bias, self.up.requires_grad)

    def forward(self, values: Tensor) -> Tensor:
        if self._int8 and not self.up.requires_grad:
            return self._int8(values)
        values = values.to(PRECISION)
        low = functional.linear(values, self.down.to(PRECISION))
        frozen = self._int8(values) if self._int8 else functional.linear(values, self.weight, self.bias)
        return frozen.addmm_(low, self.up.to(PRECISION).T)


class Network(nn.Module):
    def __init__(self, base: Checkpoint, word_ids: list[int]) -> None:
        super().__init__()
        self._layers, self._heads, self._epsilon = base.layers, base.heads, base.epsilon
        self._embeddings, self._positions = torch.tensor(base.embeddings), torch.tensor(base.positions)
        self._norms = {name: tuple(map(torch.tensor, base.modules[name])) for name in base.modules if "norm" in name}
        self._vocabulary = [torch.tensor(part[word_ids]) for part in base.modules["vocabulary"]]
        self.branches = nn.ModuleDict({"transform": _Linear(base, "transform")})
        for layer in range(base.layers):
            self.branches[f"{layer}_attend"] = _Linear(base, *(f"{layer}.{n}" for n in ("query", "key", "value")))
            for name in ("mix", "expand", "contract"):
                self.branches[f"{layer}_{name}"] = _Linear(base, f"{layer}.{name}")
        width = self._embeddings.shape[1] + FEATURES
        self.lower_hidden, self.lower = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, len(TAGS) + 1)
        self.unit_hidden, self.actions = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, len(ACTIONS))
        self.gap_hidden, self.insertions = nn.Linear(2 * width, _HIDDEN), nn.Linear(_HIDDEN, len(INSERTIONS))
        self.fragments = nn.Linear(width, len(FRAGMENTS))
        self.word_hidden, self.words = nn.Linear(width, _WORD_RANK), nn.Linear(_WORD_RANK, len(word_ids))
        nn.init.zeros_(self.words.weight)
        with torch.no_grad():  # Most units need nothing.
            self.actions.bias[0], self.insertions.bias[0], self.fragments.bias[0], self.lower.bias[-1] = 6, 8, 4, -2

    def speed_up(self, frozen_layers: int) -> None:
        """Train no branch of the lowest layers, and where bfloat16 is missing, run the frozen weights in int8."""
        for name, branch in self.branches.items():
            if name != "transform":
                assert isinstance(branch, _Linear)
                branch.requires_grad_(int(name.partition("_")[0]) >= frozen_layers)
                if PRECISION is torch.float32:
                    branch.quantise()

    def _norm(self, name: str, values: Tensor) -> Tensor:
        weight, bias = self._norms[name]
        return functional.layer_norm(values, weight.shape, weight, bias, self._epsilon)

    def _layer(self, layer: int, states: Tensor, mask: Tensor) -> Tensor:
        projected = self.branches[f"{layer}_attend"](states).view(len(mask), mask.shape[-1], 3, self._heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).float()
        weights = (query @ key.mT * query.shape[-1] ** -0.5 + mask).softmax(-1)
        attended = (weights @ value).transpose(1, 2).reshape(states.shape)
        states = self._norm(f"{layer}.attention_norm", states + self.branches[f"{layer}_mix"](attended))
        expanded = functional.gelu(self.branches[f"{layer}_expand"](states))
        return self._norm(f"{layer}.output_norm", states + self.branches[f"{layer}_contract"](expanded))

    def forward(self, ids: Tensor, pooling: Tensor, features: Tensor) -> Outputs:
        """`ids` is padded with -1."""

        def rows_of(states: Tensor) -> Tensor:
            return torch.cat([pooling @ states.view(*ids.shape, -1), features], dim=-1)

        mask = (ids < 0)[:, None, None, :] * -1e9
        states = self._norm("embedding_norm", self._embeddings[ids] + self._positions[: ids.shape[1]]).flatten(0, 1)
        for layer in range(LOWER_LAYERS):
            states = self._layer(layer, states, mask)
        lower = self.lower(functional.gelu(self.lower_hidden(rows_of(states))))
        for layer in range(LOWER_LAYERS, self._layers):
            states = self._layer(layer, states, mask)
        rows = rows_of(states)
        actions = self.actions(functional.gelu(self.unit_hidden(rows)))
        insertions = self.insertions(functional.gelu(self.gap_hidden(torch.cat([rows[:, :-1], rows[:, 1:]], dim=-1))))
        return Outputs(lower[..., :-1], lower[..., -1], actions, insertions, self.fragments(rows[:, 0]), rows)

    def choose_words(self, rows: Tensor) -> Tensor:
        """Logits of the listed words: the base model's own, and what training adds."""
        transformed = functional.gelu(self.branches["transform"](rows[:, :-FEATURES]).float())
        own = functional.linear(self._norm("transform_norm", transformed), *self._vocabulary)
        added: Tensor = self.words(functional.gelu(self.word_hidden(rows)))
        return own + added
