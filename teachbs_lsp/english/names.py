"""Words that are written with capitals wherever they stand."""

from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent.parent / "data"
NAMES_FILE = _DATA / "names.tsv"  # Built by script: a name, a tab, and its kind.
_OWN_FILE = _DATA / "names.txt"  # Written by hand.


def _listed() -> list[tuple[str, str]]:
    cells = NAMES_FILE.read_text(encoding="utf-8").split()
    found = list(zip(cells[::2], cells[1::2], strict=True))
    for section in _OWN_FILE.read_text(encoding="utf-8").split("\n[")[1:]:
        kind, _, body = section.partition("]\n")
        found += [(name, kind) for name in body.strip().replace("\n", " ").split(", ")]
    return found


@cache
def names() -> dict[str, list[tuple[str, str]]]:
    """Each name with its kind, by the lower-case letters that it starts with. The longest come first."""
    found: dict[str, list[tuple[str, str]]] = {}
    for name, kind in sorted(dict(_listed()).items(), key=lambda each: -len(each[0])):
        found.setdefault(name.lower().replace("-", " ").replace("'", " ").partition(" ")[0], []).append((name, kind))
    return found


@cache
def name_words() -> frozenset[str]:
    """The words of all the names, in lower case. They may lack a capital, but are not misspelled."""
    return frozenset(word for group in names().values() for name, _ in group for word in name.lower().split())


def is_a_place(text: str) -> bool:
    return (text, "place") in names().get(text.lower().partition(" ")[0], ())
