"""What a word is."""

import re
from typing import NamedTuple

import regex

# Takes the place of code, maths and addresses in prose. It is one character, like the "X" that the
# model reads instead, so that offsets hold for both.
STAND_IN = "\ufffc"

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
WORD = regex.compile(rf"{_RUN}(?:'{_RUN})*+")

_ASCII_WORD = re.compile(r"[a-zA-Z0-9]++(?:'[a-zA-Z0-9]++)*+")  # The same for plain text, and quicker.


class Word(NamedTuple):
    """A word, with offsets into the text of its sentence."""

    start: int
    end: int
    text: str


def find_words(text: str) -> tuple[Word, ...]:
    """Runs of letters and digits, with apostrophes inside them."""
    matches = _ASCII_WORD.finditer(text) if for_model(text).isascii() else WORD.finditer(text)
    return tuple([Word(*match.span(), match[0]) for match in matches])


def for_model(text: str) -> str:
    """Prose as a language model reads it."""
    return text.replace(STAND_IN, "X")


def match_case(word: str, pattern: str) -> str:
    """`word` with the capitals of `pattern`."""
    if len(pattern) > 1 and pattern.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if pattern[:1].isupper() else word
