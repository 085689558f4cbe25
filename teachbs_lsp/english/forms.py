"""The inflected forms of words."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from teachbs_lsp.english.sorted_table import SortedTable

_IRREGULAR_PAIRS = (
    ("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"), ("isn't", "aren't"),
    ("wasn't", "weren't"), ("hasn't", "haven't"), ("doesn't", "don't"), ("this", "these"), ("that", "those"),
)  # fmt: skip
OTHER_NUMBER = {a: b for pair in _IRREGULAR_PAIRS for a, b in (pair, pair[::-1])} | {"am": "is"}

_PART_OF_SPEECH = {"V": "VERB", "N": "NOUN", "J": "ADJ", "R": "ADV"}
_DATA = Path(__file__).parent.parent / "data"
LEMMAS = SortedTable(_DATA / "lemmas.tsv")  # From "went" to "VERB,go".
INFLECTIONS = SortedTable(_DATA / "inflections.tsv")  # From "go,VERB" to "VBD,went;VBN,gone;…".


def _entries(table: SortedTable, key: str, word: str) -> dict[str, tuple[str, ...]]:
    """With the capitals of `word`."""
    case = str.upper if word.isupper() else str.capitalize if word[:1].isupper() else str.lower
    entries = (entry.split(",") for entry in table.get(key).split(";") if entry)
    return {name: tuple(map(case, words)) for name, *words in entries}


@lru_cache(maxsize=20_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The dictionary forms of a lower-case word, by part of speech."""
    return _entries(LEMMAS, word.lower(), word)


@lru_cache(maxsize=20_000)
def inflections(word: str, part_of_speech: str) -> dict[str, str]:
    """The forms of a lower-case word, by Penn Treebank tag."""
    forms: dict[str, str] = {}
    for lemma in lemmas(word).get(part_of_speech, ())[:1]:
        for tag, spellings in _entries(INFLECTIONS, f"{lemma.lower()},{part_of_speech}", lemma).items():
            forms[tag] = spellings[0]
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms


def inflect(word: str, tag: str) -> str | None:
    """`word` in the form that a Penn Treebank tag names, if it has one."""
    return inflections(word, _PART_OF_SPEECH.get(tag[0], "")).get(tag)


def all_forms(word: str) -> set[str]:
    return {form for part in lemmas(word) for form in inflections(word, part).values()}


def same_lemma(first: str, second: str) -> bool:
    roots = {lemma for group in lemmas(first).values() for lemma in group}
    return any(lemma in roots for group in lemmas(second).values() for lemma in group)


def same_family(first: str, second: str) -> bool:
    """Whether two words look derived from one stem, like "success" and "successfully"."""
    shared = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    shortest = min(len(first), len(second))
    return shortest >= 4 if shared is None else shared >= max(4, shortest - 2) or shared >= 6


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'").lower()


def base_forms(word: str) -> Iterator[str]:
    """`word`, and whatever it could be the possessive or plural of."""
    word = fold(word)
    yield word
    yield (word := word.removesuffix("'s"))
    if word.endswith("s"):
        yield word[:-1]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield word[:-2]
    if word.endswith("ies"):
        yield word[:-3] + "y"
