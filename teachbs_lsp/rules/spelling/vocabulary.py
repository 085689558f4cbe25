"""The words that can be suggested, and what edited prose shows of words. `training/lexicon/vocabulary.py` builds it."""

import math
import zlib
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from teachbs_lsp.scoring.formulas import frequency

VOCABULARY_FILE = Path(__file__).parent.parent.parent / "data" / "spelling" / "vocabulary.safetensors"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
PAUSES = (".", ",")  # These count as the second of a pair: "form" often ends a clause, and "from" seldom.
_SHARE_OF_A_MARK = 0.04  # Each is about one token in 25.
LEAST_PAIRS = 4  # A pair of words that the prose has less often is not kept.
STEPS_PER_NAT = 16  # Logarithms are kept in a byte.


@cache
def _arrays() -> dict[str, NDArray[Any]]:
    return load_file(VOCABULARY_FILE)


@cache
def _words(name: str) -> list[str]:
    return _arrays()[name].tobytes().decode().split() if name in _arrays() else []


def shelf(initial: str) -> list[str]:
    """The words that start with a letter, in lower case and in order."""
    return _words(f"words {initial}")


@cache
def _word_set(name: str) -> frozenset[str]:
    return frozenset(_words(name))


def is_listed(word: str) -> bool:
    return word in _word_set(f"words {word[:1]}")


def is_established_term(word: str) -> bool:
    """Whether edited prose uses this lower-case word on purpose, though everyday word lists lack it."""
    return word in _word_set("terms") or word.removesuffix("s") in _word_set("terms")


def is_usually_a_slip(word: str) -> bool:
    """Whether learners often write this for another word, while edited prose has no use for it: "comming"."""
    return word in _word_set("usual slips")


def pair_hash(first: str, second: str) -> int:
    return zlib.crc32(f"{first} {second}".encode(errors="replace"))


def pair_count(first: str, second: str) -> float:
    """About how often edited prose has one word straight after the other; 0 for seldom."""
    hashes, key = _arrays()["pairs"], np.uint32(pair_hash(first, second))
    at = int(hashes.searchsorted(key))
    return math.exp(_arrays()["pair counts"][at] / STEPS_PER_NAT) if at < len(hashes) and hashes[at] == key else 0


def affinity(first: str, second: str) -> float:
    """The log of how much oftener two words meet than chance would have it; 0 where there is no evidence."""
    expected = (
        frequency(first) * (_SHARE_OF_A_MARK if second in PAUSES else frequency(second)) * int(_arrays()["size"][0])
    )
    return math.log((pair_count(first, second) + 1) / (expected + 1)) if expected else 0


def letter_triples(word: str) -> list[tuple[int, int, int]]:
    codes = [0, 0, *(LETTERS.find(letter) + 1 for letter in word), 0]
    return list(zip(codes, codes[1:], codes[2:], strict=False))


@lru_cache(maxsize=2_000)
def oddness(word: str) -> float:
    """The mean surprise of a word's letters, each after the two before it. Gibberish has a high one."""
    surprises = [int(_arrays()["letter surprises"][triple]) for triple in letter_triples(word)]
    return sum(surprises) / len(surprises) / STEPS_PER_NAT


@cache
def _letter_shares() -> dict[str, float]:
    counts = Counter("".join(_words("terms")))
    return {letter: counts[letter] / counts.total() for letter in LETTERS}


def randomness(word: str) -> float:
    """The log odds that a word's letters were hit at random, and not taken from a term."""
    return -sum(math.log(len(LETTERS) * _letter_shares()[letter]) for letter in word if letter in LETTERS)
