"""Trains the adapter."""

import random
import time
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from teachbs_lsp.models import adapter as columns
from teachbs_lsp.models.torch_adapter import TorchAdapter
from training.batches import Encoded, batched, ids_of
from training.example import Unit
from training.mixture import Material, draw_epoch

_RANK = 32
_TOKENS_PER_BATCH = 700
# The head learns first: large early gradients through a random head make the encoder forget everything.
_HEAD_RATE, _HEAD_WARM_UP_STEPS = 1e-3, 10
_BRANCH_RATE, _BRANCH_WARM_UP_STEPS = 4e-4, 200
_UNKNOWN = -100


def _labels(unit: Unit, source: str, fragment: str) -> list[int]:
    """The targets for slip, choice, fused join, comma join, fragment, kind and tag."""
    slip, unproofed = unit.slip, source in ("essays", "treebank")
    is_slip = int(slip == "any" or slip in columns.KINDS)
    is_choice = int(slip in ("choice", "preposition"))
    return [
        _UNKNOWN if slip in ("choice", "unsure", "fused", "comma") else is_slip,
        is_choice if is_choice or not (slip or source == "essays") else _UNKNOWN,
        int(slip == "fused") if slip == "fused" or source != "treebank" else _UNKNOWN,
        int(slip == "comma") if slip == "comma" or not unproofed else _UNKNOWN,
        columns.FRAGMENTS.index(fragment) if fragment else _UNKNOWN,
        columns.KINDS.index(slip) if slip in columns.KINDS else _UNKNOWN,
        columns.TAGS.index(unit.tag) if unit.tag else _UNKNOWN,
    ]


def _tensors(batch: list[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    width, length = max(len(encoded.words) for encoded in batch), len(batch[0].ids)
    pooling = np.zeros((len(batch), width, length), np.float32)
    features = np.zeros((len(batch), width, columns.FEATURES), np.float32)
    labels = np.full((len(batch), width, 7), _UNKNOWN)
    for row, encoded in enumerate(batch):
        example, count = encoded.example, len(encoded.words)
        units = [example.units[index] for index in encoded.words]
        pooling[row, :count] = columns.pooling(encoded.groups, 0, length)
        features[row, :count] = [
            columns.word_features(u.text, len(g)) for u, g in zip(units, encoded.groups, strict=True)
        ]
        labels[row, :count] = [_labels(u, example.source, "" if at else example.fragment) for at, u in enumerate(units)]
    return torch.from_numpy(pooling), torch.from_numpy(features), torch.from_numpy(labels)


def _losses(logits: Tensor, labels: Tensor) -> Tensor:
    logits, labels = logits.flatten(0, 1).float(), labels.flatten(0, 1)
    flags = labels[:, :4]
    binary = functional.binary_cross_entropy_with_logits(logits[:, :4], flags.clamp(min=0).float(), reduction="none")
    classes = [
        weight * functional.cross_entropy(logits[:, part], labels[:, 4 + index], reduction="sum")
        for index, (part, weight) in enumerate(((columns.FRAGMENT, 0.7), (columns.KIND, 0.4), (columns.TAG, 0.05)))
    ]
    return torch.cat([(binary * (flags >= 0)).sum(0), torch.stack(classes)]) / _TOKENS_PER_BATCH


def fit(encoder: Any, tokenizer: Tokenizer, material: Material, epochs: int, rng: random.Random) -> TorchAdapter:
    adapter = TorchAdapter(encoder, _RANK)
    adapter.output.bias.data[:4] = torch.tensor([-3.0, -4.5, -7.0, -7.0])  # About how rare each is.
    head = [value for name, value in adapter.named_parameters() if not name.startswith("branches")]
    groups: list[dict[str, Any]] = [{"params": head}, {"params": adapter.branches.parameters()}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    started, steps, recent = time.monotonic(), 0, []
    for epoch in range(epochs):
        batches = batched(tokenizer, draw_epoch(material, rng), _TOKENS_PER_BATCH, rng)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 1) / len(batches)) / epochs
            steps, decay = steps + 1, min(1, (1 - done) / 0.7)
            optimiser.param_groups[0]["lr"] = _HEAD_RATE * min(steps / _HEAD_WARM_UP_STEPS, decay)
            optimiser.param_groups[1]["lr"] = _BRANCH_RATE * min((steps / _BRANCH_WARM_UP_STEPS) ** 2, decay)
            pooling, features, labels = _tensors(batch)
            with torch.autocast("cpu", enabled=encoder.dtype == torch.bfloat16):
                losses = _losses(adapter(ids_of(batch), pooling, features), labels)
            optimiser.zero_grad()
            losses.sum().backward()
            torch.nn.utils.clip_grad_norm_(adapter.parameters(), 1.0)
            optimiser.step()
            recent.append(losses.detach())
            if len(recent) == 100:
                means = " ".join(f"{loss:.4f}" for loss in torch.stack(recent).mean(0))
                print(f"{done:4.0%} {time.monotonic() - started:5.0f} s  losses {means}", flush=True)
                recent.clear()
    return adapter
