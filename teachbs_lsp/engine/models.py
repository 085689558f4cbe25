"""What the models say about a sentence, computed a piece at a time and only once."""

import json
import struct
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Protocol

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.models.masked import Blank, Filler, Masked, MaskedModel
from teachbs_lsp.models.opinion import Opinion
from teachbs_lsp.models.tagger import Tagger
from teachbs_lsp.prose.words import Word

_PIPELINE = 3  # Raise it when a stored piece would come out differently for the same model.
_RECENT_OPINIONS = 200
_ONE_TOKEN = "the"


class Store(Protocol):
    def get(self, question: str) -> bytes | None: ...

    def put(self, question: str, value: bytes) -> None: ...

    def flush(self) -> None: ...


def _pack(masked: Masked) -> bytes:
    count = len(masked.filler_ids)
    return struct.pack(f"<fI{count}I{count}e", masked.loss, masked.tokens, *masked.filler_ids, *masked.filler_scores)


def _unpack(data: bytes) -> Masked:
    count = (len(data) - 8) // 6
    loss, tokens, *rest = struct.unpack(f"<fI{count}I{count}e", data)
    return Masked(loss, tokens, tuple(rest[:count]), tuple(rest[count:]))


class StoredModels:
    """A fresh result equals its stored form, so nothing depends on what was cached.

    `before_run` is called before each run of a model. It may raise to interrupt the caller, who
    loses nothing by starting again.
    """

    def __init__(self, model: MaskedModel, store: Store, before_run: Callable[[], None]) -> None:
        self.model, self.store, self._before_run = model, store, before_run
        self.tagger: Tagger | None = None
        self.runs = 0
        self._recent: OrderedDict[str, Opinion] = OrderedDict()

    @property
    def has_tagger(self) -> bool:
        return self.tagger is not None

    @property
    def identity(self) -> str:
        return f"{_PIPELINE} {self.model.identity} {self.tagger and self.tagger.identity}"

    def _count_run(self) -> None:
        self._before_run()
        self.runs += 1

    def opinions(self, texts: Sequence[str]) -> list[Opinion]:
        assert self.tagger is not None
        questions = {text: f"{_PIPELINE} {self.tagger.identity}\n{text}" for text in texts}
        found = {text: Opinion(*json.loads(data)) for text, q in questions.items() if (data := self.store.get(q))}
        if missing := [text for text in questions if text not in found]:
            self._count_run()
            for text, opinion in zip(missing, self.tagger.read(missing), strict=True):
                found[text], values = opinion, [getattr(opinion, each.name) for each in fields(opinion)]
                self.store.put(questions[text], json.dumps(values, separators=(",", ":")).encode())
        self._recent.update(found)
        while len(self._recent) > _RECENT_OPINIONS:
            self._recent.popitem(last=False)
        return [found[text] for text in texts]

    def opinion(self, text: str) -> Opinion:
        return self._recent.get(text) or self.opinions([text])[0]

    def masked_together(self, blanks: Sequence[Blank]) -> list[Masked]:
        """Sooner than one sentence at a time, since each run reads all of the model's weights."""
        start = f"{_PIPELINE} {self.model.identity}\nmask"
        questions = {(text, word): f"{start} {word.start} {word.end}\n{text}" for text, word in blanks}
        found = {blank: data for blank, question in questions.items() if (data := self.store.get(question))}
        for run in self.model.runs(blank for blank in questions if blank not in found):
            self._count_run()
            for blank, result in zip(run, self.model.mask(run), strict=True):
                found[blank] = _pack(result)
                self.store.put(questions[blank], found[blank])
        return [_unpack(found[blank]) for blank in blanks]

    def masked(self, text: str, words: Sequence[Word]) -> list[Masked]:
        return self.masked_together([(text, word) for word in words])

    def fillers(self, text: str, word: Word) -> list[Filler]:
        if len(self.model.tokens(text).group(word.start, word.end)) != 1:
            text = Edit(word.start, word.end, _ONE_TOKEN).apply(text)
            word = Word(word.start, word.start + len(_ONE_TOKEN), _ONE_TOKEN)
        return self.model.fillers(self.masked(text, [word])[0], first=text[word.start - 1 : word.start] != " ")

    def similarity(self, first: str, second: str) -> float:
        return self.model.similarity(first, second)
