"""Files of entries, and the index that finds the few which a sentence could match."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.patterns.fixes import Fix, fix_for
from teachbs_lsp.rules.patterns.pattern import parse_pattern, required_words, split
from teachbs_lsp.rules.patterns.tokens import Tokens

PATTERNS_FOLDER = Path(__file__).parent.parent.parent / "data" / "patterns"
# The files that always apply, in their order of precedence.
ERRORS = ("phrases/*", "grammar", "punctuation/*", "capitals")
_COMMONEST = FUNCTION_WORDS | {",", "."}
_pattern = cache(parse_pattern)  # Most entries are never read in full.


class Entry(NamedTuple):
    """One line: pattern | example | reason."""

    rule: str
    pattern: str
    example: str = ""
    reason: str = ""
    has_no_correct_reading: bool = False

    @property
    def examples(self) -> tuple[str, str]:
        """The wrong sentence and the right one."""
        before, old, new, after = split(self.example)
        wrong, right = (before + middle + after for middle in (old, new))
        if "@space" not in self.pattern:  # An empty side of the brackets leaves a space too many.
            wrong, right = (re.sub(r" +(?=[ ,.?!])", "", text).strip() for text in (wrong, right))
        return wrong, right if before or new else match_case(right, wrong[:1])


def parse_entry(rule: str, line: str) -> Entry:
    pattern, *rest = (field.strip() for field in line.split("|", 2))
    if len(rest) == 1 and "[" not in rest[0]:
        rest.insert(0, "")
    example, reason, *_ = *rest, "", ""
    return Entry(rule, pattern, example, reason)


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """With their numbers, less blank lines and comments."""
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    return ((number, line) for number, line in numbered if line and line[0] != "#")


def read_entries(path: Path) -> Iterator[Entry]:
    """Of one of our own files, where "rule: ID[, no correct reading] [| reason]" heads a group of entries."""
    rule = mark = reason = ""
    for _, line in lines_of(path.read_text(encoding="utf-8")):
        if line.startswith("rule: "):
            heading, _, reason = line.removeprefix("rule: ").partition(" | ")
            rule, mark, _ = heading.partition(", no correct reading")
        else:
            entry = parse_entry(rule, line)
            yield entry._replace(reason=entry.reason or reason, has_no_correct_reading=bool(mark))


@cache
def _rarity(words: frozenset[str]) -> tuple[bool, int]:
    """A rough measure: long words are rarer than short ones."""
    return words.isdisjoint(_COMMONEST), min(map(len, words))


class Book:
    """With `names_too`, a word in lower case also matches where capitals make it a name."""

    def __init__(self, entries: Iterable[Entry], names_too: bool = False) -> None:
        self.entries, self._names_too = tuple(entries), names_too
        self._index: dict[str, list[tuple[frozenset[str], list[frozenset[str]], int]]] = defaultdict(list)
        for number, entry in enumerate(self.entries):
            needs = sorted(required_words(entry.pattern), key=_rarity, reverse=True)
            listing = (needs[min(1, len(needs) - 1)], needs[2:], number)
            for word in needs[0]:
                self._index[word].append(listing)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.entries).encode(errors="replace")).hexdigest()

    def find(self, tokens: Tokens) -> Iterator[tuple[Entry, Fix]]:
        """In the order of the entries."""
        present = tokens.present
        numbers = {
            number
            for word in self._index.keys() & present
            for second, others, number in self._index[word]
            if not second.isdisjoint(present) and not any(map(present.isdisjoint, others))
        }
        for entry in (self.entries[number] for number in sorted(numbers)):
            pattern = _pattern(entry.pattern)
            for match in pattern.matches(tokens, self._names_too):
                if fix := fix_for(tokens, pattern, match):
                    yield entry, fix


@cache
def shipped(*names: str) -> Book:
    """The entries of some files in data/patterns."""
    paths = (path for name in names for path in sorted(PATTERNS_FOLDER.glob(f"{name}.txt")))
    return Book(entry for path in paths for entry in read_entries(path))
