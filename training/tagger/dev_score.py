"""Scores a checkpoint on the half of the dev corrections that is for tuning."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import average_precision_score
from tokenizers import Tokenizer

from teachbs_lsp.models.tagging import ACTIONS
from training.data.corpora import is_for_tuning
from training.data.essays import read_essays
from training.data.revisions import read_revisions
from training.tagger.batches import UNKNOWN, Batch, batched
from training.tagger.network import Network


def dev_batches(dev: Path, tokenizer: Tokenizer, listed: Mapping[str, int]) -> dict[str, list[Batch]]:
    kinds = {"revisions": read_revisions(dev / "revisions.jsonl.gz"), "essays": read_essays(dev / "essays.jsonl.gz")}
    examples = {name: [s.example() for s in each if is_for_tuning(s.document)] for name, each in kinds.items()}
    return {name: [*map(Batch.of, batched(tokenizer, each, listed))] for name, each in examples.items()}


@torch.no_grad()
def ranked_edits(network: Network, batch: Batch) -> tuple[torch.Tensor, torch.Tensor, int]:
    """The chance of the likeliest edit at each unit and gap, whether it is the right one, and how many are needed."""
    outputs, replaced = network(batch), batch.actions == ACTIONS.index("replace")
    chosen = network.choose_words(outputs.rows[replaced], batch.written[replaced]).argmax(1)
    has_the_word = torch.ones_like(replaced).masked_scatter(replaced, chosen == batch.words[replaced])
    chances, are_right, needed = [], [], 0
    for scores, labels, fits in (
        (outputs.actions, batch.actions, has_the_word),
        (outputs.insertions, batch.insertions, True),
    ):
        chance, edit = scores.softmax(-1)[..., 1:].max(-1)
        chances.append(chance[labels != UNKNOWN])
        are_right.append(((edit + 1 == labels) & fits)[labels != UNKNOWN])
        needed += int((labels > 0).sum())
    return torch.cat(chances).cpu(), torch.cat(are_right).cpu(), needed


def average_precision(results: list[tuple[torch.Tensor, torch.Tensor, int]]) -> float:
    """The area under the curve of precision and recall, in percent. It depends on no threshold."""
    chances, are_right = (np.concatenate([result[at] for result in results]) for at in (0, 1))
    share_within_reach = are_right.sum() / sum(needed for _, _, needed in results)
    return round(100 * float(average_precision_score(are_right, chances) * share_within_reach), 2)
