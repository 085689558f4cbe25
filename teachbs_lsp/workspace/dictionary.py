"""Dictionaries: plain word lists, one word a line, with # for comments."""

from collections.abc import Callable
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.english.forms import fold
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.workspace.files import update

DICTIONARY_FILE = "dictionary.txt"


def parse_dictionary(text: str) -> frozenset[str]:
    return frozenset(word for line in fold(text).splitlines() for word in WORD.findall(line.partition("#")[0]))


def add_word(path: Path, word: str, project: Path | None) -> None:
    word = word.replace("’", "'").removesuffix("'s")
    if not WORD.fullmatch(word):
        raise InputError(f"{word!r:.60} is not one word")

    def change(read: Callable[[], str | None]) -> str:
        text = read() or ""
        if fold(word) in parse_dictionary(text):
            return text
        line_end = "\r\n" if "\r\n" in text else "\n"
        return text + (line_end if text and not text.endswith("\n") else "") + word + line_end

    update(path, change, project)
