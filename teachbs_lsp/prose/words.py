"""What a word is."""

from typing import NamedTuple

import regex

# Takes the place of code, maths and addresses in prose. It is one character, like the "X" that the
# model reads instead, so that offsets hold for both.
STAND_IN = "\ufffc"

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
WORD = regex.compile(rf"{_RUN}(?:'{_RUN})*+")


class Word(NamedTuple):
    """A word, with offsets into the text of its sentence."""

    start: int
    end: int
    text: str


def find_words(text: str) -> tuple[Word, ...]:
    """Runs of letters and digits, with apostrophes inside them."""
    return tuple(Word(match.start(), match.end(), match.group()) for match in WORD.finditer(text))


def for_model(text: str) -> str:
    """Prose as a language model reads it."""
    return text.replace(STAND_IN, "X")


def match_case(word: str, pattern: str) -> str:
    """`word` with the capitals of `pattern`."""
    if len(pattern) > 1 and pattern.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if pattern[:1].isupper() else word
