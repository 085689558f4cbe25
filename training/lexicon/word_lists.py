"""Builds the lexicon: spellings from SCOWL, antonyms from WordNet, and other languages' words from wordfreq."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import wordfreq
from safetensors.numpy import save_file

from teachbs_lsp.english.lexicon import LEXICON_FILE, word_hash
from teachbs_lsp.english.word_classes import word_set

_LATIN_SCRIPT = word_set("ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi")


def _spellings(word_lists: Path, suffix: str) -> set[str]:
    files = [word_lists / f"{variety}-english{suffix}" for variety in ("american", "british")]
    return {word for file in files for word in file.read_text(encoding="utf-8").split() if not word.endswith("'s")}


def _antonyms(wordnet: Path) -> Iterator[str]:
    """The pairs of words that WordNet opposes."""
    for part in ("noun", "verb", "adj", "adv"):
        lines = [
            line for line in (wordnet / f"data.{part}").read_text(encoding="latin-1").splitlines() if line[0] != " "
        ]
        rows = [line.split(" | ")[0].split() for line in lines]
        words = {row[0]: [w.split("(")[0].lower() for w in row[4 : 4 + 2 * int(row[3], 16) : 2]] for row in rows}
        for row in rows:
            for other, first, second in re.findall(r"! (\d{8}) \w (\w\w)(\w\w)", " ".join(row)):
                yield " ".join(sorted((words[row[0]][int(first, 16) - 1], words[other][int(second, 16) - 1])))


def _foreign() -> Iterator[str]:
    for language in _LATIN_SCRIPT:
        for word in wordfreq.top_n_list(language, 4000):
            if wordfreq.zipf_frequency(word, language) > wordfreq.zipf_frequency(word, "en") + 1:
                yield word


def build_lexicon(word_lists: Path, wordnet: Path) -> None:
    common = _spellings(word_lists, "")
    lists = {
        "common": common,
        "rare": _spellings(word_lists, "-huge") - common,
        "antonyms": set(_antonyms(wordnet)),
        "foreign": set(_foreign()) - common,
    }
    save_file(
        {name: np.array(sorted(set(map(word_hash, words))), np.uint32) for name, words in lists.items()}, LEXICON_FILE
    )
