"""A team's own phrase entries."""

import re
from collections.abc import Callable

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.rules.patterns.book import Book, Entry, lines_of, parse_entry
from teachbs_lsp.rules.patterns.pattern import parse_pattern
from teachbs_lsp.rules.patterns.tokens import Tokens
from teachbs_lsp.workspace.files import VersionError

PHRASES_FILE = "phrases.txt"
_VERSION = "1"  # Also that of a file which names none.
_VERSION_LINE = re.compile(r"version\s*[:=]\s*(.*)", re.IGNORECASE)


def _try_example(entry: Entry) -> None:
    try:
        wrong, right = entry.examples
    except InputError as error:
        raise InputError(f"has an example that {error}") from error
    book = Book([entry], names_too=True)
    mended = [Edit(m.start, m.end, fix).apply(wrong) for _, m in book.find(Tokens(wrong)) for fix in m.fixes]
    if right not in mended:
        outcome = f"turns it into {mended[0]!r:.80}" if mended else "does not match it"
        raise InputError(f"fails its own example: the pattern {outcome}")


def _entry(line: str) -> Entry:
    # Word processors curl apostrophes, and prose is matched with straight ones.
    entry = parse_entry("team-phrase", line.replace("’", "'"))
    parse_pattern(entry.pattern)
    if entry.example:
        _try_example(entry)
    return entry


def parse_phrases(text: str, report: Callable[[str], None]) -> Book:
    """Each bad entry is reported and left out."""
    lines = dict(lines_of(text))
    for number, line in list(lines.items()):
        if found := _VERSION_LINE.fullmatch(line):
            if found[1] != _VERSION:
                raise VersionError(f"has format version {found[1]!r:.20}, and this TeachBS reads version {_VERSION}")
            del lines[number]
    entries = []
    for number, line in lines.items():
        try:
            entries.append(_entry(line))
        except InputError as error:
            report(f"line {number} {error}; that entry is ignored")
    return Book(entries, names_too=True)
