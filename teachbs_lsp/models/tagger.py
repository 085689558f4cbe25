"""The edit tagger, asked about sentences."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from teachbs_lsp.core.errors import ModelError
from teachbs_lsp.core.model_names import TAGGER_SETTING
from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.installation import TOKENIZER_FILE
from teachbs_lsp.models.opinion import Chances, Opinion
from teachbs_lsp.models.prepared import Prepared, Recipe
from teachbs_lsp.models.tagger_runtime import WORDS_FILE, TaggerGraphs
from teachbs_lsp.models.tagging import (
    ACTIONS,
    FRAGMENTS,
    INSERTIONS,
    MOST_TOKENS,
    TAGGER_FILE,
    TAGS,
    UNIT,
    Input,
    encode,
    may_be_broken,
)
from teachbs_lsp.models.tokens import read_tokenizer
from teachbs_lsp.models.turns import Threads

_RECIPE = Recipe("teachbs_lsp.models.tagger_graph", version=1, files=(TAGGER_FILE,))
_LEAST_CHANCE = 0.002
_LEAST_FOR_WORDS = 0.02  # A unit that is less likely to be replaced is not worth choosing words for.
_MOST_WORDS = 8
_OVERLAP = 10  # In units.
_DIGITS = 4


class _Loaded(NamedTuple):
    encode: Callable[[str], Input]
    graphs: TaggerGraphs
    words: list[str]
    word_numbers: dict[str, int]


def _open(folder: Path) -> _Loaded:
    words = json.loads((folder / WORDS_FILE).read_bytes())
    tokenizer = read_tokenizer(folder / TOKENIZER_FILE)
    return _Loaded(
        lru_cache(maxsize=600)(partial(encode, tokenizer)),
        TaggerGraphs(folder),
        words,
        {word: at for at, word in enumerate(words)},
    )


def _chances(rows: Floats, names: Sequence[str]) -> list[Chances]:
    """Each row's likely columns, the likeliest first."""
    found: list[dict[str, float]] = [{} for _ in rows]
    places = np.nonzero(rows > _LEAST_CHANCE)
    entries = zip(rows[places].tolist(), places[0].tolist(), places[1].tolist(), strict=True)
    for chance, row, column in sorted(entries, reverse=True):
        found[row][names[column]] = round(chance, _DIGITS)
    return list(found)


class Tagger:
    """Creating one downloads and converts its base model if need be. Its weights load when first used.

    The upper layers run only for a sentence in which the lower ones suspect something by more than `least_suspicion`.
    """

    def __init__(self, name: str, least_suspicion: float, threads: Threads, progress: Callable[[str], None]) -> None:
        self.prepared = Prepared(name, "onnx", _RECIPE, threads.count, progress, TAGGER_SETTING)
        if (made := self.prepared.installation).precision != "int8":  # Unlike a masked LM, it cannot run in torch.
            reason = made.fallback or "it is no masked language model"
            raise ModelError(f"{name} cannot be made into the tagger ({reason}). Correct the `tagger_model` setting.")
        self.identity = f"{self.prepared.identity} {least_suspicion}"
        self._least_suspicion, self._threads = least_suspicion, threads
        self._loaded: _Loaded | None = None

    def load(self) -> _Loaded:
        self._loaded = self._loaded or self.prepared.load(_open)
        return self._loaded

    def _encode(self, text: str) -> Input:
        return self.load().encode(text)

    def length(self, text: str) -> int:
        """Sentences of one length are read soonest together."""
        return len(self._encode(text).ids)

    def read(self, texts: Sequence[str]) -> list[Opinion]:
        """An opinion does not depend on the other sentences that it was read with."""
        by_length = defaultdict(list)
        opinions = {}
        for text in dict.fromkeys(texts):
            if self.length(text) <= MOST_TOKENS:
                by_length[self.length(text)].append(text)
            elif len(UNIT.findall(text)) > 1:
                opinions[text] = self._read_halves(text)
            else:  # One endless word, of which the start will do.
                (opinions[text],) = self.read([text[: len(text) // 2].rstrip("'")])
        for same in by_length.values():
            opinions.update(zip(same, self._read_batch(same), strict=True))
        return [opinions[text] for text in texts]

    def _read_halves(self, text: str) -> Opinion:
        units = list(UNIT.finditer(text))
        middle, overlap = len(units) // 2, min(_OVERLAP, len(units) // 5)
        left, right = self.read([text[: units[middle + overlap - 1].end()], text[units[middle - overlap].start() :]])
        return left.part(0, middle).followed_by(right.part(overlap, len(right.tags)))

    def _read_batch(self, texts: list[str]) -> list[Opinion]:
        graphs, inputs = self.load().graphs, [self._encode(text) for text in texts]
        with self._threads.aside():
            lower = graphs.lower(inputs)
        tags, suspicion = lower["lower"][..., :-1].argmax(-1), 0.5 + 0.5 * np.tanh(lower["lower"][..., -1] / 2)
        opinions, suspects = [], []
        for at, one in enumerate(inputs):
            count = len(one.groups) - 2
            nothing: list[Chances] = [{}] * (count + 1)
            names = [TAGS[tag] for tag in tags[at, 1 : count + 1].tolist()]
            doubts = [round(doubt, _DIGITS) for doubt in suspicion[at, 1 : count + 1].tolist()]
            opinions.append(Opinion(names, doubts, nothing[1:], nothing[1:], nothing, {}, is_full=False))
            if count and (max(doubts) > self._least_suspicion or may_be_broken(UNIT.findall(texts[at]), names)):
                suspects.append(at)
        if suspects:
            states = lower["states"].reshape(len(inputs), len(inputs[0].ids), -1)[suspects]
            with self._threads.aside():
                upper = graphs.upper([inputs[at] for at in suspects], states)
            for row, at in enumerate(suspects):
                opinions[at] = self._with_edits(
                    opinions[at], texts[at], inputs[at], {n: v[row] for n, v in upper.items()}
                )
        return opinions

    def _with_edits(self, opinion: Opinion, text: str, one: Input, upper: dict[str, Floats]) -> Opinion:
        units = slice(1, len(one.groups) - 1)
        actions = _chances(upper["actions"][units, 1:], ACTIONS[1:])
        words, loaded = list(opinion.words), self.load()
        replaced = [sum(each.get(name, 0) for name in ("replace", "other", "spell")) for each in actions]
        if wanted := [at for at, chance in enumerate(replaced) if chance > _LEAST_FOR_WORDS]:
            logits, written = loaded.graphs.words(upper["rows"][units][wanted])["logits"], UNIT.findall(text)
            for row, at in enumerate(wanted):
                if (own := loaded.word_numbers.get(written[at].lower())) is not None:
                    logits[row, own] = -np.inf
            weights = np.exp(logits - logits.max(axis=1, keepdims=True))
            for at, chances in zip(
                wanted, _chances(weights / weights.sum(axis=1, keepdims=True), loaded.words), strict=True
            ):
                words[at] = dict(list(chances.items())[:_MOST_WORDS])
        insertions = _chances(upper["insertions"][: units.stop, 1:], INSERTIONS[1:])
        fragment = _chances(upper["fragments"][:, 1:], FRAGMENTS[1:])[0]
        return replace(opinion, actions=actions, words=words, insertions=insertions, fragment=fragment, is_full=True)
