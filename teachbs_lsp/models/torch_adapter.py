"""The adapter in torch, for training and for the reference backend."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from teachbs_lsp.models.adapter import FEATURES, LINEARS, OUTPUTS
from teachbs_lsp.models.checkpoint import BERT_LAYER

_HEAD_WIDTH = 384


class TorchAdapter(nn.Module):
    """Low-rank branches on a RoBERTa encoder and a head per word. The branches run only in `forward`."""

    def __init__(self, encoder: Any, rank: int) -> None:
        super().__init__()
        self._run_encoder = encoder.forward  # Not a submodule: its weights are neither trained nor saved.
        self._active = False
        self.branches = nn.ModuleList()
        for layer in encoder.encoder.layer:
            branches = nn.ModuleDict()
            for name in LINEARS:
                linear = layer.get_submodule(BERT_LAYER[name])
                down = nn.Linear(linear.in_features, rank, bias=False)
                up = nn.Linear(rank, linear.out_features, bias=False)
                nn.init.zeros_(up.weight)
                branches[name] = nn.ModuleDict({"down": down, "up": up})
                linear.register_forward_hook(partial(self._add_branch, down, up))
            self.branches.append(branches)
        self.hidden = nn.Linear(encoder.config.hidden_size, _HEAD_WIDTH)
        self.features = nn.Linear(FEATURES, _HEAD_WIDTH, bias=False)
        self.output = nn.Linear(_HEAD_WIDTH, OUTPUTS)

    def _add_branch(
        self, down: nn.Linear, up: nn.Linear, _linear: nn.Module, inputs: tuple[Tensor], output: Tensor
    ) -> Tensor:
        return output + up(down(inputs[0])) if self._active else output

    def forward(self, ids: Tensor, pooling: Tensor, features: Tensor) -> Tensor:
        self._active = True
        try:
            states = self._run_encoder(input_ids=ids).last_hidden_state
        finally:
            self._active = False
        logits: Tensor = self.output(torch.relu(self.hidden(pooling @ states) + self.features(features)))
        return logits
