"""Builds the list of words that always take a capital: SCOWL says so, and WordNet says what they name."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import wordfreq

from teachbs_lsp.english.names import NAMES_FILE
from teachbs_lsp.english.word_classes import word_set

# By the numbers of WordNet's lexicographer files.
_PLACES, _PEOPLE, _COMMUNICATION = ("15", "17"), "18", "10"
_LEAST_ZIPF = {"people": 2.9, "place": 3.2, "person": 3.9}
# Right in lower case too, as a term, a command or a food; or likelier to be a slip for another word.
_ALSO_WORDS = word_set(
    "apache boolean gaussian bayesian byzantine gothic ionic chinook mohawk neanderthal maya mari cree jain dorian "
    "cretaceous olympian java rand vega burgundy chihuahua manila lima tripoli ulster geneva chang cali mona lena "
    "norma reno tara kent dixie levant orion pluto gemini labrador riviera bordeaux medina galloway sabine florentine "
    "venetian trojan yankee argentine waterloo sunday zealand europa santos logan mali constance asiatic colorado"
)
_SHORTEST = {"people": 4, "place": 4, "person": 5}


def _senses(wordnet: Path) -> Iterator[tuple[str, str]]:
    """Each name in WordNet with its kind: of a people, with its language or faith; of a place; or of a person."""
    for part in ("noun", "adj"):
        for line in (wordnet / f"data.{part}").read_text(encoding="latin-1").splitlines():
            row = line.split(" | ")[0].split()
            for word in row[4 : 4 + 2 * int(row[3], 16) : 2] if line[0] != " " else ():
                if "@i" in row and row[1] in (*_PLACES, _PEOPLE):
                    yield word, "person" if row[1] == _PEOPLE else "place"
                elif part == "adj" or (row[1] == _COMMUNICATION and "language" in line and "program" not in line):
                    yield word, "people"


def build_names(word_lists: Path, wordnet: Path) -> None:
    files = [word_lists / f"{name}-english" for name in ("american", "british")]
    words = {word for file in files for word in file.read_text(encoding="utf-8").split()}
    rare = set((word_lists / "american-english-huge").read_text(encoding="utf-8").split())
    lower_case = words | _ALSO_WORDS
    kinds: defaultdict[str, set[str]] = defaultdict(set)
    for word, kind in _senses(wordnet):
        if word.isalpha() and word.istitle() and word in words and word.lower() not in lower_case:
            kinds[word].add(kind)
    lists: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(kinds):
        kind = next(kind for kind in _LEAST_ZIPF if kind in kinds[word])
        is_common = wordfreq.zipf_frequency(word, "en") >= _LEAST_ZIPF[kind]
        if is_common and len(word) >= _SHORTEST[kind] and (kind != "person" or word.lower() not in rare):
            lists[kind] += [word, f"{word}s"] if kind == "people" and f"{word}s" in words else [word]
    text = "".join(f"{name}\t{kind}\n" for kind in _LEAST_ZIPF for name in lists[kind])
    NAMES_FILE.write_text(text, encoding="utf-8")
