"""A causal language model, in torch."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tokenizers import Tokenizer

from teachbs_lsp.core.errors import ModelError, SettingsError
from teachbs_lsp.core.model_names import DEFAULT_CAUSAL_MODEL
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.models.backend import require_torch
from teachbs_lsp.models.installation import TOKENIZER_FILE
from teachbs_lsp.models.prepared import Prepared, Recipe
from teachbs_lsp.models.tokens import configure
from teachbs_lsp.prose.words import for_model

if TYPE_CHECKING:  # Without torch, the class can still be imported.
    import torch

_UNCONVERTED = Recipe("", version=1)


class CausalModel:
    """With `context`, a token sees up to that many before it, across sentences. Otherwise a sentence is alone."""

    kind = "causal"

    def __init__(
        self,
        name: str = DEFAULT_CAUSAL_MODEL,
        *,
        context: int | None = None,
        settings: Settings | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        require_torch("A causal model")
        from teachbs_lsp.models.torch_backend import load_pretrained

        settings = settings or Settings()
        prepared = Prepared(name, "torch", _UNCONVERTED, settings.thread_count, progress)
        folder, installation = prepared.folder, prepared.installation
        if installation.mask_id is not None:
            raise ModelError(f"{name} is a masked model, which has no chain rule; use it with --kind masked")
        self._window = installation.window
        if context is not None and not 1 <= context <= self._window:
            raise SettingsError(f"context is {context}, but must be from 1 to {self._window} for {name}")
        self.name, self._context = name, context
        self._tokenizer = configure(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
        self._model = load_pretrained(name, Path(installation.source), True, settings.device, settings.thread_count)
        config = self._model.config
        self._start = config.eos_token_id if config.bos_token_id is None else config.bos_token_id
        if not isinstance(self._start, int):
            raise ModelError(f"{name} has no beginning-of-text token")
        self.vocabulary_size = int(config.vocab_size)

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(for_model(text), add_special_tokens=False).ids)

    def _next_tokens(self, ids: list[int], count: int) -> "torch.Tensor":
        """The log-probabilities of what follows each of the last `count` of `ids`."""
        import torch

        with torch.inference_mode():
            inputs = torch.tensor([ids], device=self._model.device)
            logits = self._model(inputs, logits_to_keep=count, use_cache=False).logits
        scores: torch.Tensor = logits[0, -count:].log_softmax(dim=1).cpu()
        return scores

    def _score(self, tokens: list[int], context: int) -> Iterator[float]:
        """After the first window, each one predicts its second half, which keeps the cost linear."""
        ids, done = [self._start, *tokens], 1
        while done < len(ids):
            stop = min(len(ids), done + (context if done == 1 else max(context // 2, 1)))
            scores = self._next_tokens(ids[max(stop - 1 - context, 0) : stop - 1], stop - done)
            yield from scores[range(stop - done), ids[done:stop]].tolist()
            done = stop

    def log_probabilities(self, sentences: Sequence[str]) -> Iterator[list[float]]:
        if self._context is None:
            return (list(self._score(self._encode(sentence), self._window)) for sentence in sentences)
        encoded = [self._encode(f" {sentence}" if at else sentence) for at, sentence in enumerate(sentences)]
        scores = self._score([token for tokens in encoded for token in tokens], self._context)
        return (list(islice(scores, len(tokens))) for tokens in encoded)

    def distribution(self, prompt: str = "") -> list[float]:
        """The probability of each token of the vocabulary after `prompt`, by token id."""
        return list(self._next_tokens([self._start, *self._encode(prompt)][-self._window :], 1)[0].exp().tolist())

    def sample(self, prompt: str = "", *, seed: int, max_tokens: int = 50) -> Iterator[str]:
        """Draw the text that follows `prompt`, a token at a time. Part of a character comes out as ""."""
        import torch

        generator = torch.Generator().manual_seed(seed)
        ids = [self._start, *self._encode(prompt)]
        shown = len(self._tokenizer.decode(ids[1:]))
        for _ in range(max_tokens):
            chances = self._next_tokens(ids[-self._window :], 1)[0].exp()
            ids.append(int(torch.multinomial(chances, 1, generator=generator)))
            if ids[-1] == self._model.config.eos_token_id:
                return
            text = self._tokenizer.decode(ids[1:]).rstrip("\ufffd")
            yield text[shown:]
            shown = len(text)
