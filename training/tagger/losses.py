"""What the tagger is trained towards: the labels of a batch, and its teachers' chances for it (distillation)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from teachbs_lsp.models.tagging import ACTIONS, INSERTIONS
from training.tagger.batches import UNKNOWN, Batch
from training.tagger.network import Network, Outputs

_WEIGHTS = {"words": 0.5, "suspicion": 0.4, "tags": 0.05, "fragments": 0.7}  # Beside 1 for actions and insertions.
_TEACHERS_SHARE = 0.8
# Words are chosen for this share of the rows, which is more than need them. A fixed share keeps the GPU from waiting.
_ROWS_WITH_WORDS = 0.12


class Targets(NamedTuple):
    """Chances. They add up to 0 where nothing is known."""

    actions: Tensor
    insertions: Tensor
    word_rows: Tensor  # Places among all the rows of the batch.
    words: Tensor


def _one_hot(labels: Tensor, classes: int) -> Tensor:
    return (labels[..., None] == torch.arange(classes, device=labels.device)).float()


def _neediest(need: Tensor) -> tuple[Tensor, Tensor]:
    chances, rows = need.flatten().topk(1 + int(need.numel() * _ROWS_WITH_WORDS))
    return chances, rows


def _word_logits(network: Network, outputs: Outputs, batch: Batch, rows: Tensor) -> Tensor:
    return network.choose_words(outputs.rows.flatten(0, 1)[rows], batch.written.flatten()[rows])


def labelled(batch: Batch, listed_words: int) -> Targets:
    _, rows = _neediest((batch.words != UNKNOWN).float())
    words = _one_hot(batch.words.flatten()[rows], listed_words)
    return Targets(_one_hot(batch.actions, len(ACTIONS)), _one_hot(batch.insertions, len(INSERTIONS)), rows, words)


@torch.no_grad()
def taught(batch: Batch, teachers: Sequence[Network]) -> Targets:
    """The mean of their chances."""

    def mean(logits: Iterable[Tensor]) -> Tensor:
        return torch.stack(list(logits)).softmax(-1).mean(0)

    answers, is_row = {teacher: teacher(batch) for teacher in teachers}, batch.groups[..., 1:] > 0
    is_unit = functional.pad(is_row[:, 2:].float(), (0, 0, 1, 1))
    actions = mean(outputs.actions for outputs in answers.values()) * is_unit
    insertions = mean(outputs.insertions for outputs in answers.values()) * is_row[:, 1:]
    need, rows = _neediest(actions[..., ACTIONS.index("replace")] + actions[..., ACTIONS.index("spell")])
    words = mean(_word_logits(teacher, outputs, batch, rows) for teacher, outputs in answers.items())
    return Targets(actions, insertions, rows, words * need[:, None])


def _entropy(logits: Tensor, wanted: Tensor) -> Tensor:
    """`wanted` holds chances or, with one dimension fewer, labels."""
    return functional.cross_entropy(logits.flatten(0, -2), wanted.flatten(0, logits.ndim - 2), reduction="sum")


def _of_edits(network: Network, outputs: Outputs, batch: Batch, targets: Targets) -> Tensor:
    units, gaps = targets.actions[:, 1:-1], targets.insertions[..., 1:].sum(-1)
    suspect = units[..., 1:].sum(-1).maximum(gaps[:, :-1]).maximum(gaps[:, 1:])
    suspicion = functional.binary_cross_entropy_with_logits(
        outputs.suspicion[:, 1:-1], suspect, units.sum(-1), reduction="sum"
    )
    return (
        _entropy(outputs.actions, targets.actions)
        + _entropy(outputs.insertions, targets.insertions)
        + _WEIGHTS["words"] * _entropy(_word_logits(network, outputs, batch, targets.word_rows), targets.words)
        + _WEIGHTS["suspicion"] * suspicion
    )


def loss(network: Network, batch: Batch, teachers: Sequence[Network]) -> Tensor:
    """Summed over the batch."""
    outputs = network(batch)
    edits = _of_edits(network, outputs, batch, labelled(batch, network.words.out_features))
    if teachers:
        edits = edits.lerp(_of_edits(network, outputs, batch, taught(batch, teachers)), _TEACHERS_SHARE)
    return (
        edits
        + _WEIGHTS["tags"] * _entropy(outputs.tags, batch.tags)
        + _WEIGHTS["fragments"] * _entropy(outputs.fragments, batch.fragments)
    )
