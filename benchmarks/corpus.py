"""Reads the measuring data, and puts slips into clean prose."""

import json
import random
import re
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.forms import OTHER_NUMBER, inflect
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.words import STAND_IN, find_words

CASES = Path(__file__).parent.parent / "tests" / "cases"
_OTHER_SLIPS = {
    "a": "an",
    "an": "a",
    "than": "then",
    "its": "it's",
    "their": "there",
    "of": "for",
    "in": "at",
    "on": "to",
}


class InjectedError(NamedTuple):
    text: str
    start: int
    end: int


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def paragraphs(path: Path) -> list[str]:
    return [part.strip() for part in path.read_text(encoding="utf-8").split("\n\n") if part.strip()]


def sentences(*paths: Path) -> list[str]:
    """The distinct sentences of ordinary length that have no code in them."""
    found = (s for path in paths for s in read_prose(path.read_text(encoding="utf-8"), Syntax()).sentences_once())
    return list(
        dict.fromkeys(s.text for s in found if 6 <= len(s.words) <= 40 and STAND_IN not in s.text and s.text[-1] == ".")
    )


def _inject(texts: list[str], wrong_forms: dict[str, list[str]], count: int, rng: random.Random) -> list[InjectedError]:
    slips = []
    for text in rng.sample(texts, len(texts)):
        if words := [word for word in find_words(text) if word.text in wrong_forms]:
            word = rng.choice(words)
            wrong = rng.choice(wrong_forms[word.text])
            slips.append(
                InjectedError(text[: word.start] + wrong + text[word.end :], word.start, word.start + len(wrong))
            )
    return slips[:count]


def with_misspellings(texts: list[str], count: int, rng: random.Random) -> list[InjectedError]:
    """codespell's list is for measuring only: nothing is trained on it, and it is not shipped."""
    wrong_forms = defaultdict(list)
    for line in (files("codespell_lib") / "data" / "dictionary.txt").read_text(encoding="utf-8").splitlines():
        wrong, _, right = line.partition("->")
        if wrong.isalpha() and wrong.islower() and right.isalpha():
            wrong_forms[right].append(wrong)
    return _inject(texts, wrong_forms, count, rng)


def with_grammar_slips(texts: list[str], count: int, rng: random.Random) -> list[InjectedError]:
    return _inject(texts, {word: [wrong] for word, wrong in (OTHER_NUMBER | _OTHER_SLIPS).items()}, count, rng)


def with_wrong_forms(texts: list[str], count: int, rng: random.Random) -> list[InjectedError]:
    """A noun or verb loses its ending."""
    words = {word.text for text in texts for word in find_words(text) if word.text.islower()} - FUNCTION_WORDS
    bases = {word: inflect(word, "VB") or inflect(word, "NN") for word in words}
    return _inject(texts, {word: [base] for word, base in bases.items() if base and base != word}, count, rng)


def without_articles(texts: list[str], count: int, rng: random.Random) -> list[InjectedError]:
    slips = []
    for text in rng.sample(texts, len(texts)):
        if articles := list(re.finditer(r"(?<= )(?:an?|the) (\w+)", text)):
            found = rng.choice(articles)
            start = found.start()
            slips.append(InjectedError(text[:start] + text[found.start(1) :], start, start + len(found[1])))
    return slips[:count]
