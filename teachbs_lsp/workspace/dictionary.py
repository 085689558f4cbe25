"""Dictionaries: plain word lists, one word a line, with # for comments."""

from collections.abc import Callable
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.english.forms import base_forms, fold
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.workspace.files import read_stored, update
from teachbs_lsp.workspace.places import stored_file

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


def remove_word(root: Path | None, word: str) -> None:
    """Take whatever accepts `word` out of the project's dictionary and the user's. Comments stay."""
    forms = set(base_forms(word))

    def without(line: str) -> str:
        words, sign, comment = line.partition("#")
        if forms.isdisjoint(parse_dictionary(words)):
            return line
        kept = " ".join(each for each in WORD.findall(words) if fold(each) not in forms)
        rest = f"{kept} {sign}{comment}".strip()
        return rest and rest + line[len(line.rstrip("\r\n")) :]

    for owner in dict.fromkeys((root, None)):
        path = stored_file(owner, DICTIONARY_FILE)
        try:
            has_it = not forms.isdisjoint(parse_dictionary(read_stored(path) or ""))
        except InputError:  # Then it accepts no word.
            continue
        if has_it:
            update(path, lambda read: "".join(map(without, (read() or "").splitlines(keepends=True))), owner)
