"""Draws the stages of training in other processes. It takes a dozen cores to keep a GPU busy."""

import os
import random
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import torch
from tokenizers import Tokenizer

from teachbs_lsp.models.tokens import read_tokenizer
from training.tagger.batches import Arrays, batched
from training.tagger.mixture import Mixture, Phase
from training.tagger.words import listed_words

_DRAWS_PER_STAGE = 6


@dataclass(frozen=True)
class Source:
    train: Path
    wordnet: Path
    tokenizer_file: Path
    seed: int


@cache
def _open(source: Source) -> tuple[Mixture, Tokenizer]:
    torch.manual_seed(source.seed)  # So that every process finds the same parts of speech.
    return Mixture(source.train, source.wordnet, source.seed), read_tokenizer(source.tokenizer_file)


def _draw(source: Source, listed: Mapping[str, int], draws: Sequence[Phase]) -> list[Arrays]:
    mixture, tokenizer = _open(source)
    return batched(tokenizer, mixture.draw(draws), listed)


class Stages:
    """A stage depends on the seed and the plan up to it alone, so runs whose plans start alike share theirs."""

    def __init__(self, source: Source, pool: Executor) -> None:
        self.tokenizer = read_tokenizer(source.tokenizer_file)
        self.words = listed_words(self.tokenizer)
        self.listed = {word: index for index, word in enumerate(self.words)}
        self._seed = source.seed
        self._order = cache(lambda draws: pool.submit(_draw, source, self.listed, draws))

    def draw(self, phases: Sequence[Phase], done: int) -> Iterator[list[Arrays]]:
        """The batches of each stage after the first `done`."""
        draws = tuple(phase for phase in phases for _ in range(_DRAWS_PER_STAGE))
        ordered = iter([self._order(draws[: at + 1]) for at in range(done * _DRAWS_PER_STAGE, len(draws))])
        for stage in range(done, len(phases)):
            batches = [batch for draw in islice(ordered, _DRAWS_PER_STAGE) for batch in draw.result()]
            yield random.Random(f"{self._seed} {stage}").sample(batches, len(batches))


@contextmanager
def open_stages(source: Source) -> Iterator[Stages]:
    pool = ProcessPoolExecutor(max((os.cpu_count() or 1) - 3, 1), get_context("spawn"))
    try:
        yield Stages(source, pool)
    finally:
        pool.shutdown(cancel_futures=True)
