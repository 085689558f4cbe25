"""Puts the errors of `patterns/*.txt` into correct sentences.

A line there is `right => wrong`, in lower case. Beside plain words and marks, a side can hold:

    {make}     any form of a word; the wrong side's first {...} takes the form of the right side's first
    <VB>       a word whose tag starts so, or with <VB.> has exactly that tag; the wrong side copies it
    <VBG:VB>   on the wrong side, the word that <VBG> matched, inflected to VB
    a|b        one of these words; the wrong side copies it, or else picks one
    ...        one to ten units, which the wrong side copies
    ^          the sentence's start
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from teachbs_lsp.english.forms import all_forms, inflect
from teachbs_lsp.english.word_classes import BE, CONFUSED_WITH
from training.data.example import Example, Unit, is_free, put

_FOLDER = Path(__file__).parent / "patterns"
_FORM_TAGS = ("VB", "NN", "VBZ", "NNS", "VBD", "VBN", "VBG", "JJ", "JJR", "JJS")
_FINITE_BE = {"is": "VBZ", "am": "VBP", "are": "VBP", "was": "VBD", "were": "VBD"}
_Match = list[Sequence[Unit]]


@cache
def words_of(token: str) -> frozenset[str]:
    """The words that a token stands for; none if it is not about particular words."""
    if token[0] == "<" or token in ("...", "^"):
        return frozenset()
    if token[0] != "{":
        return frozenset(token.split("|"))
    return BE if token == "{be}" else frozenset(f for word in token[1:-1].split("|") for f in {word, *all_forms(word)})


def _fits(token: str, unit: Unit, is_tagged: bool) -> bool:
    if token[0] != "<":
        return unit.lower in words_of(token)
    return unit.is_word and (not is_tagged or (unit.tag + ".").startswith(token[1:-1]))


def _match(tokens: Sequence[str], units: Sequence[Unit], at: int, is_tagged: bool) -> _Match | None:
    if not tokens:
        return []
    lengths: Sequence[int]
    if tokens[0] == "^":
        lengths = () if at else (0,)
    elif tokens[0] == "...":
        lengths = range(1, min(11, len(units) - at + 1))
    else:
        lengths = (1,) if at < len(units) and _fits(tokens[0], units[at], is_tagged) else ()
    for length in lengths:
        if (rest := _match(tokens[1:], units, at + length, is_tagged)) is not None:
            return [units[at : at + length], *rest]
    return None


def _in_form_of(lemma: str, unit: Unit) -> str | None:
    tag = _FINITE_BE.get(unit.lower, unit.tag)
    if lemma == "be" and tag == "VBP":
        return "are"
    if inflect(unit.lower, tag.replace("VBP", "VB") or "VB") != unit.lower and unit.lower not in BE:
        tag = next((tag for tag in _FORM_TAGS if inflect(unit.lower, tag) == unit.lower), "VB")
    return lemma if tag in ("VB", "VBP", "NN", "JJ") else inflect(lemma, tag)


@dataclass(frozen=True)
class ErrorPattern:
    right: tuple[str, ...]
    wrong: tuple[str, ...]

    def matches(self, units: Sequence[Unit], is_tagged: bool = True) -> Iterator[tuple[int, _Match]]:
        for at in range(len(units)):
            if (match := _match(self.right, units, at, is_tagged)) is not None:
                yield at, match

    def _rewrite(self, match: _Match, rng: random.Random) -> list[str] | None:
        unused, words = list(zip(self.right, match, strict=True)), list[str | None]()
        for token in self.wrong:
            name, _, form = token.strip("<>").partition(":") if token[0] == "<" else (token, "", "")
            same = (p for p in unused if p[0][0] == token[0] == "{" or p[0].strip("<>.") == name.strip("."))
            if pair := next(same, None):
                unused.remove(pair)
            if token[0] == "{":
                lemma = rng.choice(token[1:-1].split("|"))
                words.append(
                    lemma if not pair else pair[1][0].text if pair[0] == token else _in_form_of(lemma, pair[1][0])
                )
            elif pair and (pair[0] == token or token[0] == "<"):
                words += [inflect(unit.lower, form.rstrip(".")) if form else unit.text for unit in pair[1]]
            elif token != "^":
                word = rng.choice(sorted(words_of(token))) if words_of(token) else None
                words.append("I" if word == "i" else word)
        return None if None in words else [word for word in words if word]

    def add_slip(self, example: Example, rng: random.Random) -> Example:
        for at, match in self.matches(example.units):
            length, words = sum(map(len, match)), self._rewrite(match, rng)
            if words is None or not is_free(example, at, length):
                continue
            old = [unit.lower for unit in example.units[at : at + length]]
            while len(old) > 1 and words and old[-1] == words[-1].lower():
                del old[-1], words[-1]
            while len(old) > 1 and words and old[0] == words[0].lower():
                del old[0], words[0]
                at += 1
            if not at and example.units[0].tag != "NNP":
                words = [word.lower() if word == example.units[0].text != "I" else word for word in words]
            return put(example, at, len(old), words, "pattern")
        return example


def read_patterns() -> list[ErrorPattern]:
    lines = {line for path in _FOLDER.glob("*.txt") for line in path.read_text(encoding="utf-8").splitlines()}
    sides = (line.partition("=>") for line in sorted(lines) if line.strip() and not line.startswith("#"))
    return [ErrorPattern(tuple(right.split()), tuple(wrong.split())) for right, _, wrong in sides]


def confusions() -> list[ErrorPattern]:
    """A pattern for each word that writers mistake another for."""
    return [ErrorPattern((word,), ("|".join(others),)) for word, others in CONFUSED_WITH.items()]
