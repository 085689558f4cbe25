"""Trains the tagger in stages. Each draws its own examples from the seed, so a run can resume after any."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import torch
import wordfreq
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.models.checkpoint import read_checkpoint
from teachbs_lsp.models.tokens import configure
from training.batches import UNKNOWN, Batch, batched
from training.mixture import Mixture
from training.network import Network

_SENTENCES_PER_STAGE = 5000
_TOKENS_PER_BATCH, _BATCHES_PER_STEP = 450, 2
_LISTED_WORDS = 6000
# The heads learn first: large early gradients through a random head make the encoder forget everything.
_HEAD_RATE, _HEAD_WARM_UP_STAGES = 1e-3, 0.1
_BRANCH_RATE, _BRANCH_WARM_UP_STAGES = 4e-4, 1.2
_SHARE_OF_DECAY = 0.55
_LOSS_WEIGHTS = {"actions": 1, "words": 0.5, "insertions": 1, "tags": 0.05, "fragments": 0.7, "suspicion": 0.25}


def listed_words(tokenizer: Tokenizer) -> dict[str, int]:
    """The commonest words and marks that are one token each, with that token."""
    vocabulary = tokenizer.get_vocab()
    words = (word for word in wordfreq.top_n_list("en", 12_000) if standing(word) is Standing.COMMON)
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


def _gradients(network: Network, batch: Batch) -> tuple[Tensor, tuple[Tensor, ...]]:
    found = losses(network, batch)
    return found.detach(), torch.autograd.grad(found.sum(), list(network.parameters()))


def fit(base: Path, mixture: Mixture, stages: int, seed: int, progress_file: Path, weights_file: Path) -> None:
    tokenizer = configure(Tokenizer.from_file(str(base / "tokenizer.json")))
    words = listed_words(tokenizer)
    listed = {word: index for index, word in enumerate(words)}
    torch.manual_seed(seed)
    network = Network(read_checkpoint(base), list(words.values()))
    heads = [value for name, value in network.named_parameters() if not name.startswith("branches")]
    groups: list[dict[str, Any]] = [{"params": heads}, {"params": network.branches.parameters()}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    first = 0
    if progress_file.exists():
        first, weights, moments = torch.load(progress_file)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    # A batch for each core is faster than the cores sharing each small product.
    torch.set_num_threads(1)
    with ThreadPoolExecutor(_BATCHES_PER_STEP, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        for stage in range(first, stages):
            started, rng, seen = time.monotonic(), random.Random(f"{seed} {stage}"), []
            batches = batched(tokenizer, mixture.draw(_SENTENCES_PER_STAGE, rng), listed, _TOKENS_PER_BATCH, rng)
            for at in range(0, len(batches), _BATCHES_PER_STEP):
                done = stage + (at + 1) / len(batches)
                decay = min(1, (1 - done / stages) / _SHARE_OF_DECAY)
                optimiser.param_groups[0]["lr"] = _HEAD_RATE * min(done / _HEAD_WARM_UP_STAGES, decay)
                optimiser.param_groups[1]["lr"] = _BRANCH_RATE * min((done / _BRANCH_WARM_UP_STAGES) ** 2, decay)
                results = list(pool.map(partial(_gradients, network), batches[at : at + _BATCHES_PER_STEP]))
                for value, *parts in zip(network.parameters(), *(found for _, found in results), strict=True):
                    value.grad = sum(parts[1:], parts[0]).contiguous()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
                optimiser.step()
                seen += [found for found, _ in results]
            unfinished = progress_file.with_suffix(".part")
            torch.save((stage + 1, network.state_dict(), optimiser.state_dict()), unfinished)
            unfinished.replace(progress_file)
            halves = {name: value.half() for name, value in network.state_dict().items()}
            save_file(halves, weights_file, {"words": json.dumps(words)})
            means = zip(_LOSS_WEIGHTS, torch.stack(seen).mean(0), strict=True)
            tokens = sum(batch.ids.numel() for batch in batches)
            report = ", ".join(f"{name} {mean:.4f}" for name, mean in means)
            print(
                f"Stage {stage + 1}/{stages}, {tokens} tokens, {time.monotonic() - started:.0f} s: {report}", flush=True
            )
