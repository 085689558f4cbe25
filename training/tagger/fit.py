"""Trains the tagger in stages. Each draws its own examples from the seed, so a run can resume after any.

The learning rate stays level, and a checkpoint is a moving average of the weights. So every stage ends with
weights that are fit to ship, and a finished run goes on when its plan is made longer.
"""

import json
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
import wordfreq
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.models.checkpoint import read_checkpoint
from teachbs_lsp.models.tokens import configure
from training.tagger.batches import UNKNOWN, Batch, batched
from training.tagger.dev_score import average_precision, dev_batches, ranked_edits
from training.tagger.mixture import Mixture
from training.tagger.network import Network

_TOKENS_PER_BATCH, _BATCHES_PER_STEP = 450, 2
_LISTED_WORDS = 6000
# The heads learn first: large early gradients through a random head make the encoder forget everything.
_HEAD_RATE, _HEAD_WARM_UP_STEPS = 6e-4, 15
_BRANCH_RATE, _BRANCH_WARM_UP_STEPS = 2.5e-4, 60
_SHARE_IN_THE_AVERAGE = 0.25  # About this share of the steps so far: the latest.
_LOSS_WEIGHTS = {"actions": 1, "words": 0.5, "insertions": 1, "tags": 0.05, "fragments": 0.7, "suspicion": 0.25}


def listed_words(tokenizer: Tokenizer) -> dict[str, int]:
    """The commonest words and marks that are one token each, with that token."""
    vocabulary = tokenizer.get_vocab()
    words = (word for word in wordfreq.top_n_list("en", 12_000) if familiarity(word) is Familiarity.COMMON)
    tokens = {word: "ĠI" if word == "i" else "Ġ" + word for word in words}
    listed = {mark: vocabulary[mark] for mark in ",.;:?-"}
    listed |= {word: vocabulary[token] for word, token in tokens.items() if token in vocabulary and word.isalpha()}
    # A contraction is two tokens. Its first stands in, and training tells the two words apart.
    contractions = {word: "Ġ" + word.split("'")[0] for word in list(tokens)[:1500] if "'" in word}
    contractions = {word: token for word, token in contractions.items() if token in vocabulary}
    return dict(list(listed.items())[:_LISTED_WORDS]) | {word: vocabulary[t] for word, t in contractions.items()}


def losses(network: Network, batch: Batch) -> Tensor:
    def entropy(logits: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(logits.flatten(0, -2), labels.flatten(), reduction="sum")

    outputs = network(batch.ids, batch.pooling, batch.features)
    actions, words, own, insertions, tags, fragments = batch.labels.unbind(-1)
    replaced = words != UNKNOWN
    word_logits = network.choose_words(outputs.rows[replaced])
    word_logits = word_logits.masked_fill(torch.arange(word_logits.shape[1]) == own[replaced, None], -1e4)
    suspect = (actions > 0) | (insertions > 0) | (insertions.roll(1, 1) > 0) | (fragments > 0)
    known = suspect | (actions == 0) | (fragments == 0)
    found = {
        "actions": entropy(outputs.actions, actions),
        "words": entropy(word_logits, words[replaced]),
        "insertions": entropy(outputs.insertions, insertions[:, :-1]),
        "tags": entropy(outputs.tags, tags),
        "fragments": entropy(outputs.fragments, fragments[:, 0]),
        "suspicion": functional.binary_cross_entropy_with_logits(
            outputs.suspicion[known], suspect[known].float(), reduction="sum"
        ),
    }
    return torch.stack([weight * found[name] for name, weight in _LOSS_WEIGHTS.items()]) / _TOKENS_PER_BATCH


@dataclass(frozen=True)
class Plan:
    phases: Sequence[str]  # One for each stage.
    start: Path | None  # Weights to go on from, or None for the base model alone.
    frozen_layers: int
    seed: int


class _Run:
    def __init__(self, base: Path, plan: Plan, dev: Path) -> None:
        self._plan, self._tokenizer = plan, configure(Tokenizer.from_file(str(base / "tokenizer.json")))
        self._words = listed_words(self._tokenizer)
        if plan.start:
            with safe_open(plan.start, "pt") as file:
                self._words = json.loads(file.metadata()["words"])
        self._listed = {word: index for index, word in enumerate(self._words)}
        torch.manual_seed(plan.seed)
        self._network = Network(read_checkpoint(base), list(self._words.values()))
        if plan.start:
            self._network.load_state_dict(load_file(plan.start))
        self._network.speed_up(plan.frozen_layers)
        self._trained = {name: value for name, value in self._network.named_parameters() if value.requires_grad}
        groups: list[dict[str, Any]] = [
            {"params": [value for name, value in self._trained.items() if name.startswith("branches") == is_branch]}
            for is_branch in (False, True)
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
        self._average, self._steps = self._weights(), 0
        self._dev = dev_batches(dev, self._tokenizer, self._listed)
        self.curve: list[dict[str, float]] = []  # The dev scores at the start, and after each stage.

    def _weights(self) -> dict[str, Tensor]:
        return {name: value.detach().clone() for name, value in self._trained.items()}

    def resume(self, file: Path) -> None:
        self.curve, self._steps, weights, self._average, moments = torch.load(file)
        self._network.load_state_dict(weights, strict=False)
        self._optimiser.load_state_dict(moments)

    def save(self, file: Path) -> None:
        unfinished = file.with_suffix(".part")
        torch.save((self.curve, self._steps, self._weights(), self._average, self._optimiser.state_dict()), unfinished)
        unfinished.replace(file)

    def ship(self, file: Path) -> None:
        halves = {name: value.half() for name, value in (self._network.state_dict() | self._average).items()}
        save_file(halves, file, {"words": json.dumps(self._words)})

    def score(self, pool: ThreadPoolExecutor) -> dict[str, float]:
        weights, rank = self._weights(), partial(ranked_edits, self._network)
        self._network.load_state_dict(self._average, strict=False)
        scores = {name: average_precision(list(pool.map(rank, batches))) for name, batches in self._dev.items()}
        self._network.load_state_dict(weights, strict=False)
        return scores | {"score": round(fmean(scores.values()), 2)}

    def _gradients(self, batch: Batch) -> tuple[Tensor, ...]:
        return torch.autograd.grad(losses(self._network, batch).sum(), list(self._trained.values()))

    def train(self, mixture: Mixture, stage: int, pool: ThreadPoolExecutor) -> int:
        """Returns how many tokens it read."""
        rng, examples = random.Random(f"{self._plan.seed} {stage}"), mixture.draw(self._plan.phases[:stage])
        batches = batched(self._tokenizer, examples, self._listed, _TOKENS_PER_BATCH, rng)
        for at in range(0, len(batches), _BATCHES_PER_STEP):
            self._steps += 1
            heads, branches = self._optimiser.param_groups
            heads["lr"] = _HEAD_RATE * min(self._steps / _HEAD_WARM_UP_STEPS, 1)
            branches["lr"] = _BRANCH_RATE * min(self._steps / _BRANCH_WARM_UP_STEPS, 1) ** 2
            gradients = pool.map(self._gradients, batches[at : at + _BATCHES_PER_STEP])
            for value, *parts in zip(self._trained.values(), *gradients, strict=True):
                value.grad = sum(parts[1:], parts[0]).contiguous()
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 2.0)
            self._optimiser.step()
            for name, value in self._trained.items():
                self._average[name].lerp_(value.detach(), 1 / (1 + self._steps * _SHARE_IN_THE_AVERAGE))
        return sum(int((batch.ids >= 0).sum()) for batch in batches)


def fit(base: Path, mixture: Mixture, dev: Path, plan: Plan, progress_file: Path, weights_file: Path) -> None:
    """`weights_file` is written only by a stage that beats the start, and every stage before it, on the dev data."""
    torch.set_num_threads(1)  # A batch for each core is faster than the cores sharing each small product.
    run = _Run(base, plan, dev)
    with ThreadPoolExecutor(_BATCHES_PER_STEP, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        if progress_file.exists():
            run.resume(progress_file)
        else:
            run.curve.append(run.score(pool) | {"tokens": 0})
        print(*(f"Stage {stage}: {point}" for stage, point in enumerate(run.curve)), sep="\n", flush=True)
        for stage in range(len(run.curve), len(plan.phases) + 1):
            started, tokens = time.monotonic(), run.curve[-1]["tokens"] + run.train(mixture, stage, pool)
            point = run.score(pool) | {"tokens": tokens}
            if is_best := all(point["score"] > earlier["score"] for earlier in run.curve):
                run.ship(weights_file)
            run.curve.append(point)
            run.save(progress_file)
            print(f"Stage {stage}: {point}, {time.monotonic() - started:.0f} s{', shipped' * is_best}", flush=True)
