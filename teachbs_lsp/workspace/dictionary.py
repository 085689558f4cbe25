"""Dictionaries: plain word lists, one word a line, with # for comments."""

import re
from collections.abc import Callable
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.english.forms import base_forms, fold
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.workspace.files import read_stored, update, with_line
from teachbs_lsp.workspace.places import stored_file

DICTIONARY_FILE = "dictionary.txt"
_ENTRY = re.compile(r"[^\s,;]+[\s,;]*")


def parse_dictionary(text: str) -> frozenset[str]:
    return frozenset(word for line in fold(text).splitlines() for word in WORD.findall(line.partition("#")[0]))


def add_word(path: Path, word: str, project: Path | None) -> None:
    word = word.replace("’", "'").removesuffix("'s")
    if not WORD.fullmatch(word):
        raise InputError(f"{word!r:.60} is not one word")

    def change(read: Callable[[], str | None]) -> str:
        text = read() or ""
        return text if fold(word) in parse_dictionary(text) else with_line(text, word)

    update(path, change, project)


def remove_word(root: Path | None, word: str) -> None:
    """Take whatever accepts `word` out of the project's dictionary and the user's. All else stays."""
    forms = set(base_forms(word))

    def other_words(entry: re.Match[str]) -> str:
        if forms.isdisjoint(words := parse_dictionary(entry[0])):
            return entry[0]
        return "".join(f"{each} " for each in sorted(words - forms))  # Such as the "tool" of "frobnik-tool".

    def without(line: str) -> str:
        words, sign, comment = line.partition("#")
        if forms.isdisjoint(parse_dictionary(words)):
            return line
        rest = (_ENTRY.sub(other_words, words) + sign + comment).rstrip()
        return rest and rest + line[len(line.rstrip("\r\n")) :]

    for owner in dict.fromkeys((root, None)):
        path = stored_file(owner, DICTIONARY_FILE)
        try:
            has_it = not forms.isdisjoint(parse_dictionary(read_stored(path) or ""))
        except InputError:  # Then it accepts no word.
            continue
        if has_it:
            update(path, lambda read: "".join(map(without, (read() or "").splitlines(keepends=True))), owner)
