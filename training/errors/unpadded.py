"""Batches for the masked LM, which helps to make the examples. Each holds sentences of one token length."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer

from teachbs_lsp.models.tagging import MOST_TOKENS
from teachbs_lsp.models.tokens import tokenize
from training.data.example import Example
from training.device import DEVICE

_TOKENS_PER_BATCH = 8000


@dataclass(frozen=True, slots=True)
class Encoded:
    example: Example
    ids: list[int]
    words: list[int]  # Which units are words.
    groups: list[range]  # Their positions in `ids`.


def encode(tokenizer: Tokenizer, example: Example) -> Encoded:
    tokens = tokenize(tokenizer, example.text)
    spans, shift = example.spans(), len(tokens.prefix)
    words = [index for index, unit in enumerate(example.units) if unit.is_word]
    groups = [tokens.group(*spans[index]) for index in words]
    ids = tokens.framed(range(len(tokens.ids)))
    return Encoded(example, ids, words, [range(g.start + shift, g.stop + shift) for g in groups])


def batched(tokenizer: Tokenizer, examples: Iterable[Example], rng: random.Random) -> list[list[Encoded]]:
    by_length = defaultdict(list)
    for example in examples:
        encoded = encode(tokenizer, example)
        if encoded.words and len(encoded.ids) <= MOST_TOKENS:
            by_length[len(encoded.ids)].append(encoded)
    batches = []
    for length, same in by_length.items():
        rng.shuffle(same)
        size = _TOKENS_PER_BATCH // length
        batches += [same[at : at + size] for at in range(0, len(same), size)]
    rng.shuffle(batches)
    return batches


def ids_of(batch: list[Encoded]) -> torch.Tensor:
    return torch.tensor([encoded.ids for encoded in batch], device=DEVICE)
