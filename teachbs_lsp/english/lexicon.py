"""Which strings are real words, in US or British spelling.

Frequency alone cannot tell: "recieved" is commoner on the web than "annuities". The lexicon is a few
sorted arrays of word hashes, which load at once and take no memory to speak of.
"""

import hashlib
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from teachbs_lsp.english.local_words import is_local_word

LEXICON_FILE = Path(__file__).parent.parent / "data" / "lexicon.safetensors"


class Standing(IntEnum):
    UNKNOWN = 0
    RARE = 1
    COMMON = 2


def word_hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=4).digest(), "little")


@cache
def _hashes() -> dict[str, NDArray[np.uint32]]:
    return load_file(LEXICON_FILE)


def _listed(name: str, entry: str) -> bool:
    hashes, key = _hashes()[name], np.uint32(word_hash(entry))
    at = int(hashes.searchsorted(key))
    return at < len(hashes) and bool(hashes[at] == key)


@lru_cache(maxsize=50_000)
def standing(word: str) -> Standing:
    """How well established `word` is. Names count only with their capital, and 's is ignored."""
    word = word.removesuffix("'s")
    if is_local_word(word.lower()):
        return Standing.COMMON
    for level in (Standing.COMMON, Standing.RARE):
        if any(_listed(level.name.lower(), form) for form in {word, word.lower()}):
            return level
    return Standing.UNKNOWN


def is_foreign(word: str) -> bool:
    """Whether `word` is in another script, or is an everyday word of another language and not of English."""
    if standing(word) is Standing.COMMON:
        return False
    return min(word) > "\u024f" or _listed("foreign", word.lower())


def are_antonyms(first_lemma: str, second_lemma: str) -> bool:
    return _listed("antonyms", " ".join(sorted((first_lemma, second_lemma))))
