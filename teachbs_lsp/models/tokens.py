"""A sentence as model tokens: word groups from offsets, and windows for long sentences."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from teachbs_lsp.prose.words import for_model

# A sentence that does not fit the model is read in windows this long, so a word costs the same
# however long its sentence is.
_LONG_SENTENCE_WINDOW = 128


@dataclass(frozen=True, slots=True)
class Tokenized:
    ids: list[int]
    starts: list[int]
    ends: list[int]
    prefix: list[int]
    suffix: list[int]

    def group(self, start: int, end: int) -> range:
        """The tokens whose offsets overlap the characters from `start` to `end`."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def window(self, group: range, model_window: int) -> range:
        """The tokens to show with `group`. Windows lie on a grid, so that neighbours share one."""
        room = model_window - len(self.prefix) - len(self.suffix)
        if len(self.ids) <= room:
            return range(len(self.ids))
        size = min(room, _LONG_SENTENCE_WINDOW)
        step = max(size // 2, 1)
        start = max(0, min(group.start // step * step - size // 4, len(self.ids) - size))
        if group.stop > start + size:
            start = min(group.start, len(self.ids) - size)
        return range(start, start + size)

    def framed(self, window: range) -> list[int]:
        """A window's ids between the model's own start and end tokens."""
        return self.prefix + self.ids[window.start : window.stop] + self.suffix


def configure(tokenizer: Tokenizer) -> Tokenizer:
    """Make a tokenizer read all of its input, and read a written "<mask>" as text."""
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer


@lru_cache(maxsize=2)
def _parsed(content: bytes) -> Tokenizer:
    return configure(Tokenizer.from_buffer(content))


def read_tokenizer(path: Path) -> Tokenizer:
    """Models with the same tokenizer share it."""
    return _parsed(path.read_bytes())


def tokenize(tokenizer: Tokenizer, text: str) -> Tokenized:
    encoding = tokenizer.encode(for_model(text))
    ids, offsets = encoding.ids, encoding.offsets
    own = [index for index, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
    first, stop = (own[0], own[-1] + 1) if own else (0, 0)
    spans = offsets[first:stop]
    return Tokenized(ids[first:stop], [a for a, _ in spans], [b for _, b in spans], ids[:first], ids[stop:])
