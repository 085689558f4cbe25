"""Learns a house style, and keeps it in a file."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.engine.house_style import HouseStyle
from teachbs_lsp.models.ngram import START, count_ngrams
from teachbs_lsp.workspace.files import VersionError, parse_versioned, update

STYLE_FILE = "style.json"
LEAST_COUNT = 3  # What appears once or twice may be a slip.
_FORMAT, _VERSION = "teachbs-style", 1
_ORDER = 3


def learn_style(sentences: Iterable[Sequence[str]]) -> HouseStyle:
    lowered = [[sys.intern(word.lower()) for word in sentence] for sentence in sentences]
    counts = {
        " ".join(gram): count
        for order in range(1, _ORDER + 1)  # One order at a time, which bounds the memory.
        for gram, count in count_ngrams(lowered, order).items()
        if count >= LEAST_COUNT and gram[1:2] != (START,)
    }
    return HouseStyle(sum(map(len, lowered)), dict(sorted(counts.items())))


def parse_style(text: str) -> HouseStyle:
    data = parse_versioned(text, _FORMAT, _VERSION)
    words, counts = data.get("words"), data.get("counts")
    if not (isinstance(words, int) and isinstance(counts, dict) and all(type(n) is int for n in counts.values())):
        raise InputError("is damaged; run `teachbs learn` again")
    return HouseStyle(words, counts)


def save_style(path: Path, style: HouseStyle, project: Path | None) -> None:
    data = {"format": _FORMAT, "version": _VERSION, "order": _ORDER, "words": style.words, "counts": style.counts}

    def change(read: Callable[[], str | None]) -> str:
        try:
            parse_style(read() or "")
        except VersionError:
            raise
        except InputError:
            pass  # Learning again is how a damaged file is mended.
        return json.dumps(data, indent=0, ensure_ascii=False) + "\n"

    update(path, change, project)
