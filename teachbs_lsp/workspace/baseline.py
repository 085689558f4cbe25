"""The baseline: the findings that a project had when it took up TeachBS."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from teachbs_lsp.core.results import Locator
from teachbs_lsp.workspace.places import stored_file
from teachbs_lsp.workspace.records import Record, RecordFile, record

BASELINE = RecordFile("baseline.jsonl", "teachbs-baseline")


def _records(name: str, locators: Sequence[Locator]) -> Iterator[Record]:
    """Findings that read alike are numbered, since a merge may repeat a line."""
    for locator, count in Counter(locators).items():
        yield record(name, locator)
        yield from (record(name, locator, copy=number) for number in range(2, count + 1))


def save_baseline(root: Path, documents: Mapping[str, Sequence[Locator]], folders: Sequence[Path] = ()) -> None:
    """Replace the records of these documents, and drop those of files that are gone from these folders."""

    def is_gone(path: Path) -> bool:
        return any(map(path.is_relative_to, folders)) and not os.path.lexists(path)

    def change(stored: dict[str, list[Record]]) -> Iterator[Record]:
        for name, entries in stored.items():
            if name not in documents and not is_gone(root / name):
                yield from entries
        for name, locators in documents.items():
            yield from _records(name, locators)

    BASELINE.change(stored_file(root, BASELINE.name), change, root)
