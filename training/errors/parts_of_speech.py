"""Finds parts of speech with a probe on the frozen masked LM, so that synthetic slips hit the right words."""

import copy
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn

from teachbs_lsp.models.tagging import TAGS
from training.data.example import Example
from training.device import DEVICE
from training.errors.unpadded import Encoded, batched, ids_of

_LAYERS = 6  # Parts of speech are plain by the middle of the encoder.


class Probe:
    def __init__(self, encoder: Any, tokenizer: Tokenizer, treebank: list[Example], rng: random.Random) -> None:
        self._encoder = copy.deepcopy(encoder)
        self._encoder.encoder.layer = self._encoder.encoder.layer[:_LAYERS]
        self._tokenizer = tokenizer
        batches = batched(tokenizer, treebank, rng)
        states = torch.cat([self._states(batch) for batch in batches])
        tags = torch.tensor([TAGS.index(e.example.units[i].tag) for b in batches for e in b for i in e.words])
        tags = tags.to(DEVICE)
        self._probe = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(states.shape[1], 256), nn.ReLU(), nn.Linear(256, len(TAGS))
        ).to(DEVICE)
        optimiser = torch.optim.AdamW(self._probe.parameters(), 1e-3, weight_decay=0.1)
        for _ in range(12):
            for rows in torch.randperm(len(tags)).to(DEVICE).split(256):
                optimiser.zero_grad()
                nn.functional.cross_entropy(self._probe(states[rows]), tags[rows]).backward()
                optimiser.step()
        self._probe.eval()

    @torch.no_grad()
    def _states(self, batch: list[Encoded]) -> torch.Tensor:
        states = self._encoder(input_ids=ids_of(batch)).last_hidden_state.float()
        rows = [row for row, encoded in enumerate(batch) for _ in encoded.groups]
        first = states[rows, [group.start for encoded in batch for group in encoded.groups]]
        last = states[rows, [group.stop - 1 for encoded in batch for group in encoded.groups]]
        return torch.cat([first, last], dim=1)

    def tag(self, examples: list[Example], rng: random.Random) -> Iterator[Example]:
        for batch in batched(self._tokenizer, examples, rng):
            tags = iter(self._probe(self._states(batch)).argmax(dim=1).tolist())
            for encoded in batch:
                units = [replace(u, tag=TAGS[next(tags)]) if u.is_word else u for u in encoded.example.units]
                yield replace(encoded.example, units=tuple(units))
