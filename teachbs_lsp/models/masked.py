"""A masked LM, asked about words rather than tokens."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from teachbs_lsp.core.errors import ModelError
from teachbs_lsp.core.model_names import DEFAULT_MODEL, WEIGHTS_SHA256
from teachbs_lsp.models.backend import Backend, Floats, require_torch
from teachbs_lsp.models.installation import TOKENIZER_FILE, Installation
from teachbs_lsp.models.prepared import Prepared, Recipe
from teachbs_lsp.models.tokens import Tokenized, read_tokenizer, tokenize
from teachbs_lsp.models.turns import Threads
from teachbs_lsp.prose.words import WORD, Word

_RECIPE = Recipe("teachbs_lsp.models.convert", version=4)
_TOKENS_PER_RUN = 384  # Enough to keep the cores busy; little enough for a keystroke to wait behind.

Blank = tuple[str, Word]  # A sentence, and the word to mask in it.


@dataclass(frozen=True, slots=True)
class Filler:
    """A whole word that the model would put in a masked slot."""

    text: str
    log_probability: float


@dataclass(frozen=True, slots=True)
class Masked:
    """The result of masking a word. Only a word of one token has fillers."""

    loss: float
    tokens: int
    filler_ids: tuple[int, ...]
    filler_scores: tuple[float, ...]


class MaskedModel:
    """Creating one downloads and converts the model if need be. Its weights load when first used."""

    def __init__(self, name: str, backend: str, device: str, threads: Threads, progress: Callable[[str], None]) -> None:
        self.name, self._device, self._threads = name, device, threads
        if backend == "torch":
            require_torch('backend = "torch"')
        self.prepared = Prepared(name, backend, _RECIPE, threads.count, progress)
        if self.installation.mask_id is None:
            raise ModelError(f"{name} is not a masked language model. Choose one such as BERT or RoBERTa.")
        self.is_default = WEIGHTS_SHA256[DEFAULT_MODEL] in self.installation.hashes.values()
        self.identity = f"{self.prepared.identity} {device}"
        me = weakref.proxy(self)  # In a cycle, the weights would stay until a full collection, which is rare.
        self.tokens = lru_cache(maxsize=64)(partial(MaskedModel._tokenize, me))
        self._token_word = lru_cache(maxsize=20_000)(partial(MaskedModel._decode, me))
        self._vector = lru_cache(maxsize=2_000)(partial(MaskedModel._unit_vector, me))
        self._loaded: tuple[Tokenizer, Backend] | None = None
        self.is_interactive = False  # Whether one sentence must be quick, even if many come first.

    @property
    def installation(self) -> Installation:
        return self.prepared.installation

    def load(self) -> tuple[Tokenizer, Backend]:
        """A second session would hold the weights again, so the first use decides how many threads a run takes."""
        self._loaded = self._loaded or self.prepared.load(self._open)
        return self._loaded

    def _open(self, folder: Path) -> tuple[Tokenizer, Backend]:
        threads = 1 if self._threads.are_apart and not self.is_interactive else self._threads.count
        return read_tokenizer(folder / TOKENIZER_FILE), self._open_backend(threads, folder)

    def _open_backend(self, threads: int, folder: Path) -> Backend:
        if self.installation.backend == "onnx":
            from teachbs_lsp.models.onnx_backend import OnnxBackend

            return OnnxBackend(folder, threads)
        require_torch(self.name)
        from teachbs_lsp.models.torch_backend import TorchBackend, load_pretrained

        return TorchBackend(load_pretrained(self.name, Path(self.installation.source), False, self._device, threads))

    @property
    def _tokenizer(self) -> Tokenizer:
        return self.load()[0]

    @property
    def _backend(self) -> Backend:
        return self.load()[1]

    @property
    def vocabulary_size(self) -> int:
        return int(self._tokenizer.get_vocab_size())

    def _tokenize(self, text: str) -> Tokenized:
        return tokenize(self._tokenizer, text)

    def _row(self, text: str, word: Word) -> tuple[list[int], range]:
        """The tokens that the model is shown for a word, and where the word's own lie among them."""
        tokens = self.tokens(text)
        group = tokens.group(word.start, word.end)
        window = tokens.window(group, self.installation.window)
        shift = len(tokens.prefix) - window.start
        return tokens.framed(window), range(group.start + shift, min(group.stop, window.stop) + shift)

    def runs(self, blanks: Iterable[Blank]) -> Iterator[list[Blank]]:
        """The blanks in batches for `mask`. A batch has sentences of one length, so that none is padded."""
        by_length = defaultdict(list)
        for blank in blanks:
            by_length[len(self._row(*blank)[0])].append(blank)
        for length, same in by_length.items():
            size = max(1, _TOKENS_PER_RUN // length)
            yield from (same[at : at + size] for at in range(0, len(same), size))

    def mask(self, blanks: Sequence[Blank]) -> Iterator[Masked]:
        """Mask each word of one of the `runs` in turn, all of its tokens at once."""
        rows, groups = zip(*(self._row(*blank) for blank in blanks), strict=True)
        ids = np.array(rows, np.int64)
        picks = np.array([row * ids.shape[1] + at for row, group in enumerate(groups) for at in group], np.int64)
        if len(picks):
            targets = ids.flat[picks]
            ids.flat[picks] = self.installation.mask_id
            backend = self._backend
            with self._threads.aside():
                scores, filler_scores, fillers = backend.predict(ids, picks, targets)
        at = 0
        for group in groups:
            if len(group) == 1:
                yield Masked(-float(scores[at]), 1, tuple(fillers[at].tolist()), tuple(filler_scores[at].tolist()))
            else:  # A tokenizer may drop a word whole; then nothing is left to predict.
                yield Masked(-float(scores[at : at + len(group)].mean()) if group else 0.0, len(group), (), ())
            at += len(group)

    def _decode(self, token: int) -> str | None:
        """The token as a word that can follow a space; None for a word piece or punctuation."""
        anchor = self._tokenizer.encode("a", add_special_tokens=False).ids
        text = str(self._tokenizer.decode([*anchor, token])).strip()
        return text[2:] if text.startswith("a ") and WORD.fullmatch(text[2:]) else None

    def fillers(self, masked: Masked, first: bool) -> list[Filler]:
        """The whole words among a slot's likeliest tokens; `first` says that the slot opens its sentence."""
        found = []
        for token, score in zip(masked.filler_ids, masked.filler_scores, strict=True):
            word = self._token_word(token)
            if word is None and first and (bare := str(self._tokenizer.decode([token]))).istitle():
                word = bare if WORD.fullmatch(bare) else None
            if word is not None:
                found.append(Filler(word, score))
        return found

    def _unit_vector(self, word: str) -> Floats:
        ids = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids or [0]
        vector: Floats = self._backend.embeddings(np.array(ids)).mean(axis=0)
        vector /= np.linalg.norm(vector) + 1e-9
        return vector

    def similarity(self, first: str, second: str) -> float:
        """The cosine between two words' centred input embeddings."""
        return float((self._vector(first.lower()) * self._vector(second.lower())).sum())
