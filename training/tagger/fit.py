"""Trains a tagger in stages. Each draws its own examples from the seed, so a run can resume after any.

The learning rate stays level, and a checkpoint is a moving average of the weights. So every stage ends with
weights that are fit to ship, and a finished run goes on when its plan is made longer.
"""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from teachbs_lsp.models.checkpoint import read_checkpoint
from training.device import DEVICE
from training.tagger.batches import TOKENS_PER_BATCH, Arrays, Batch
from training.tagger.dev_score import average_precision, dev_batches, ranked_edits
from training.tagger.losses import loss
from training.tagger.mixture import Phase
from training.tagger.network import Network
from training.tagger.stages import Stages

# The heads learn first: large early gradients through a random head make the encoder forget everything.
_HEAD_RATE, _HEAD_WARM_UP_STEPS, _BRANCH_WARM_UP_STEPS = 6e-4, 15, 200
_SHARE_IN_THE_AVERAGE = 0.06  # Of the steps so far.


@dataclass(frozen=True)
class Plan:
    phases: Sequence[Phase]  # One for each stage.
    rate: float  # The branches' learning rate.
    dropout: float = 0
    start: Path | None = None  # Weights to go on from, or None for the base model alone.
    teachers: Sequence[Network] = ()
    seed: int = 0  # Of the first weights and the dropout.


def _metadata(weights: Path) -> dict[str, Any]:
    with safe_open(weights, "pt") as file:
        return {name: json.loads(value) for name, value in file.metadata().items()}


def trained(base: Path, weights: Path) -> Network:
    network = Network(read_checkpoint(base), list(_metadata(weights)["words"].values()))
    network.load(load_file(weights))
    network.freeze()
    return network


class _Run:
    def __init__(self, base: Path, plan: Plan, stages: Stages, dev: Path) -> None:
        self._plan, self._words = plan, stages.words
        self._network = Network(read_checkpoint(base), list(self._words.values()), plan.dropout)
        if plan.start:
            self._network.load(load_file(plan.start))
        self._trained = self._network.weights()
        groups: list[dict[str, Any]] = [
            {"params": [value for name, value in self._trained.items() if name.startswith("branches") == is_branch]}
            for is_branch in (False, True)
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
        self._average, self._steps = self._weights(), 0
        self._dev = dev_batches(dev, stages.tokenizer, stages.listed)
        self.curve: list[dict[str, float]] = []  # The dev scores at the start, and after each stage.

    def _weights(self) -> dict[str, Tensor]:
        return {name: value.detach().clone() for name, value in self._trained.items()}

    def resume(self, file: Path) -> None:
        self.curve, self._steps, weights, self._average, moments = torch.load(file, DEVICE)
        self._network.load(weights)
        self._optimiser.load_state_dict(moments)

    def save(self, file: Path) -> None:
        unfinished = file.with_suffix(".part")
        torch.save((self.curve, self._steps, self._weights(), self._average, self._optimiser.state_dict()), unfinished)
        unfinished.replace(file)

    def ship(self, file: Path, point: Mapping[str, float]) -> bool:
        """Writes the weights, unless those in the file have as good a dev score."""
        if is_best := not file.exists() or point["score"] > _metadata(file)["dev"]["score"]:
            halves = {name: value.half().cpu() for name, value in self._average.items()}
            save_file(halves, file, {"words": json.dumps(self._words), "dev": json.dumps(point)})
        return is_best

    def score(self) -> dict[str, float]:
        weights = self._weights()
        self._network.eval().load(self._average)
        scores = {
            name: average_precision([ranked_edits(self._network, batch) for batch in batches])
            for name, batches in self._dev.items()
        }
        self._network.train().load(weights)
        return scores | {"score": round(fmean(scores.values()), 2)}

    def train(self, stage: Sequence[Arrays]) -> int:
        """Returns how many tokens it read."""
        averages, weights = list(self._average.values()), list(self._trained.values())
        for batch in [Batch.of(arrays) for arrays in stage]:
            self._steps += 1
            heads, branches = self._optimiser.param_groups
            heads["lr"] = _HEAD_RATE * min(self._steps / _HEAD_WARM_UP_STEPS, 1)
            branches["lr"] = self._plan.rate * min(self._steps / _BRANCH_WARM_UP_STEPS, 1) ** 2
            self._optimiser.zero_grad()
            (loss(self._network, batch, self._plan.teachers) / TOKENS_PER_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            self._optimiser.step()
            get_ema_multi_avg_fn(1 - 1 / (1 + self._steps * _SHARE_IN_THE_AVERAGE))(averages, weights, None)
        return sum(int((arrays.ids >= 0).sum()) for arrays in stage)


def fit(base: Path, stages: Stages, dev: Path, plan: Plan, progress_file: Path, weights_file: Path) -> None:
    torch.manual_seed(plan.seed)
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # It would make a plan for each shape of batch.
    progress_file.parent.mkdir(parents=True, exist_ok=True)
    run = _Run(base, plan, stages, dev)
    if progress_file.exists():
        run.resume(progress_file)
    else:
        run.curve.append(run.score() | {"tokens": 0})
    print(*(f"Stage {stage}: {point}" for stage, point in enumerate(run.curve)), sep="\n", flush=True)
    for stage in stages.draw(plan.phases, len(run.curve) - 1):
        started, tokens = time.monotonic(), run.curve[-1]["tokens"] + run.train(stage)
        point = run.score() | {"tokens": tokens}
        is_best = run.ship(weights_file, point)
        run.curve.append(point)
        run.save(progress_file)
        seconds = time.monotonic() - started
        print(f"Stage {len(run.curve) - 1}: {point}, {seconds:.0f} s{', kept' * is_best}", flush=True)
