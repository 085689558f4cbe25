"""What the model says about a sentence, computed a piece at a time and only once."""

import struct
from collections.abc import Callable, Sequence

import numpy as np

from teachbs_lsp.models import adapter
from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.masked import Masked, MaskedModel
from teachbs_lsp.prose.words import Word, find_words
from teachbs_lsp.workspace.store import Store

_PIPELINE = 1  # Raise it when a stored piece would come out differently for the same model.


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares


class Opinion:
    """The adapter's probabilities for each word of a sentence."""

    def __init__(self, logits: Floats) -> None:
        self._logits = logits
        chances: list[list[float]] = (0.5 + 0.5 * np.tanh(logits[:, :4].T / 2)).tolist()
        self.slip, self.choice = chances[adapter.SLIP], chances[adapter.CHOICE]
        self.fused_join, self.comma_join = chances[adapter.FUSED_JOIN], chances[adapter.COMMA_JOIN]
        self.slip_logit: list[float] = logits[:, adapter.SLIP].tolist()
        self.tags: list[str] = [adapter.TAGS[best] for best in logits[:, adapter.TAG].argmax(axis=1)]

    def fragment(self) -> dict[str, float]:
        return dict(zip(adapter.FRAGMENTS, _softmax(self._logits[0, adapter.FRAGMENT]).tolist(), strict=True))

    def kinds(self, index: int) -> dict[str, float]:
        """What kind of slip a word is, if it is one; the likeliest first."""
        chances = zip(adapter.KINDS, _softmax(self._logits[index, adapter.KIND]).tolist(), strict=True)
        return dict(sorted(chances, key=lambda pair: -pair[1]))


def _pack(masked: Masked) -> bytes:
    count = len(masked.filler_ids)
    return struct.pack(f"<fI{count}I{count}e", masked.loss, masked.tokens, *masked.filler_ids, *masked.filler_scores)


def _unpack(data: bytes) -> Masked:
    count = (len(data) - 8) // 6
    loss, tokens, *rest = struct.unpack(f"<fI{count}I{count}e", data)
    return Masked(loss, tokens, tuple(rest[:count]), tuple(rest[count:]))


class Evidence:
    """Fresh results pass through their stored form too, so nothing depends on what was cached.

    `before_run` is called before each run of the model. It may raise to interrupt the caller, who
    loses nothing by starting again.
    """

    def __init__(self, model: MaskedModel, store: Store, before_run: Callable[[], None]) -> None:
        self.model, self.store, self._before_run = model, store, before_run
        self.identity = f"{_PIPELINE} {model.identity}"
        self.runs = 0

    def _count_run(self) -> None:
        self._before_run()
        self.runs += 1

    def opinion(self, text: str) -> Opinion:
        question = f"{self.identity}\nunmasked\n{text}"
        if (data := self.store.get(question)) is None:
            self._count_run()
            data = self.model.adapt(text, find_words(text)).astype("<f2").tobytes()
            self.store.put(question, data)
        return Opinion(np.frombuffer(data, "<f2").astype(np.float32).reshape(-1, adapter.OUTPUTS))

    def masked(self, text: str, words: Sequence[Word]) -> list[Masked]:
        questions = {word: f"{self.identity}\nmask {word.start} {word.end}\n{text}" for word in words}
        found = {word: data for word, question in questions.items() if (data := self.store.get(question))}
        missing = [word for word in questions if word not in found]
        size = self.model.words_per_run(text) if missing else 1
        for at in range(0, len(missing), size):
            self._count_run()
            batch = missing[at : at + size]
            for word, result in zip(batch, self.model.mask(text, batch), strict=True):
                found[word] = _pack(result)
                self.store.put(questions[word], found[word])
        return [_unpack(found[word]) for word in words]
