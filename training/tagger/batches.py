"""Labelled examples as padded tensors."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from teachbs_lsp.models.tagging import ACTIONS, FEATURES, FRAGMENTS, INSERTIONS, MOST_TOKENS, TAGS, Input, encode
from training.data.alignment import align
from training.data.example import Example

UNKNOWN = -100


class Batch(NamedTuple):
    ids: Tensor
    pooling: Tensor
    features: Tensor
    labels: Tensor  # For each row: action, listed word, own word, the insertion after it, tag and fragment.


def _labels(example: Example, listed: Mapping[str, int]) -> list[list[int]]:
    def numbered(labels: Sequence[str | None], names: Sequence[str]) -> list[int]:
        return [UNKNOWN if label is None else names.index(label) for label in labels]

    labels = align(example, listed)
    words = [None, *labels.words, None]
    own = [None, *(unit.lower for unit in example.units), None]
    return [
        numbered([None, *labels.actions, None], ACTIONS),
        [listed.get(word or "", UNKNOWN) for word in words],
        [listed.get(word or "", UNKNOWN) for word in own],
        numbered([*labels.insertions, None], INSERTIONS),
        numbered([None, *((u.tag or None) if u.is_word else "OTHER" for u in example.units), None], TAGS),
        numbered([example.fragment or None, *[None] * (len(words) - 1)], FRAGMENTS),
    ]


def _batch(sentences: list[tuple[Input, list[list[int]]]]) -> Batch:
    size, length, rows = len(sentences), len(sentences[-1][0].ids), max(len(one.groups) for one, _ in sentences)
    ids, labels = np.full((size, length), -1), np.full((size, rows, 6), UNKNOWN)
    pooling, features = np.zeros((size, rows, length), np.float32), np.zeros((size, rows, FEATURES), np.float32)
    for at, (one, known) in enumerate(sentences):
        ids[at, : len(one.ids)] = one.ids
        pooling[at, : len(one.groups), : len(one.ids)] = one.pooling()
        features[at, : len(one.groups)] = one.features
        labels[at, : len(one.groups)] = np.transpose(known)
    return Batch(*map(torch.from_numpy, (ids, pooling, features, labels)))


def batched(
    tokenizer: Tokenizer, examples: Iterable[Example], listed: Mapping[str, int], tokens: int, rng: random.Random
) -> list[Batch]:
    """Batches of about `tokens` tokens, each of sentences of about one length."""
    encoded = ((encode(tokenizer, example.text), example) for example in examples)
    sentences = [
        (one, _labels(example, listed))
        for one, example in encoded
        if len(one.ids) <= MOST_TOKENS and len(one.groups) == len(example.units) + 2
    ]
    sentences.sort(key=lambda sentence: (len(sentence[0].ids), rng.random()))
    groups: list[list[tuple[Input, list[list[int]]]]] = [[]]
    for sentence in sentences:
        if (len(groups[-1]) + 1) * len(sentence[0].ids) > tokens:
            groups.append([])
        groups[-1].append(sentence)
    rng.shuffle(groups)
    return [_batch(group) for group in groups]
