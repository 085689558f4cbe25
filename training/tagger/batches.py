"""Labelled examples as padded tensors."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor

from teachbs_lsp.models.tagging import ACTIONS, FEATURES, FRAGMENTS, INSERTIONS, MOST_TOKENS, TAGS, Input, encode
from training.data.alignment import align
from training.data.example import Example
from training.device import DEVICE

UNKNOWN = -100
TOKENS_PER_BATCH = 6144


class Arrays(NamedTuple):
    """A batch as it is kept, and passed between processes."""

    ids: NDArray[np.int32]
    groups: NDArray[np.int16]
    features: NDArray[np.float32]
    labels: NDArray[np.int16]


class Batch(NamedTuple):
    ids: Tensor  # Padded with -1.
    groups: Tensor  # Where each row's tokens start and stop. Padded with 0.
    features: Tensor
    actions: Tensor
    words: Tensor  # The listed word that takes a row's place.
    written: Tensor  # A row's own word.
    insertions: Tensor
    tags: Tensor
    fragments: Tensor

    @classmethod
    def of(cls, arrays: Arrays) -> "Batch":
        ids, groups, features, labels = (torch.from_numpy(array).to(DEVICE) for array in arrays)
        actions, words, written, insertions, tags, fragments = labels.long().unbind(-1)
        return cls(ids.long(), groups, features, actions, words, written, insertions[:, :-1], tags, fragments[:, 0])

    def pooling(self) -> Tensor:
        """For each sentence, a rows × tokens matrix that averages each row's tokens."""
        positions = torch.arange(self.ids.shape[1], device=DEVICE)
        start, stop = self.groups[..., :1], self.groups[..., 1:]
        return ((start <= positions) & (positions < stop)) / (stop - start).clamp_min(1)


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


def _padded(sentences: list[tuple[Input, list[list[int]]]]) -> Arrays:
    size, length, rows = len(sentences), len(sentences[-1][0].ids), max(len(one.groups) for one, _ in sentences)
    ids, labels = np.full((size, length), -1, np.int32), np.full((size, rows, 6), UNKNOWN, np.int16)
    groups, features = np.zeros((size, rows, 2), np.int16), np.zeros((size, rows, FEATURES), np.float32)
    for at, (one, known) in enumerate(sentences):
        ids[at, : len(one.ids)] = one.ids
        groups[at, : len(one.groups)] = [(group.start, group.stop) for group in one.groups]
        features[at, : len(one.groups)] = one.features
        labels[at, : len(one.groups)] = np.transpose(known)
    return Arrays(ids, groups, features, labels)


def batched(tokenizer: Tokenizer, examples: Iterable[Example], listed: Mapping[str, int]) -> list[Arrays]:
    """Each batch has sentences of about one length, and the shortest come first."""
    encoded = ((encode(tokenizer, example.text), example) for example in examples)
    sentences = [
        (one, _labels(example, listed))
        for one, example in encoded
        if len(one.ids) <= MOST_TOKENS and len(one.groups) == len(example.units) + 2
    ]
    sentences.sort(key=lambda sentence: len(sentence[0].ids))
    groups: list[list[tuple[Input, list[list[int]]]]] = [[]]
    for sentence in sentences:
        if (len(groups[-1]) + 1) * len(sentence[0].ids) > TOKENS_PER_BATCH:
            groups.append([])
        groups[-1].append(sentence)
    return [_padded(group) for group in groups]
