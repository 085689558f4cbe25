"""Files of findings that people review and git merges: a line of JSON for each finding, in sorted order."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.results import Locator, StoredFinding
from teachbs_lsp.workspace.files import parse_versioned, update

Record = dict[str, Any]
_ATTRIBUTES_FILE, _MERGE_BY_LINE = ".gitattributes", "*.jsonl merge=union"


def record(path: str, locator: Locator, **more: object) -> Record:
    return {"path": path, **locator._asdict(), **more}


def locator_of(entry: Record) -> Locator:
    return Locator(*(entry.get(key, "") for key in Locator._fields))


def entry_of(entry: Record) -> StoredFinding:
    number: int = entry.get("occurrence") or entry.get("copy", 1)
    return StoredFinding(locator_of(entry), entry["path"], number, entry.get("between", ""))


def entries(records: Iterable[Record]) -> frozenset[StoredFinding]:
    """Those that silence a finding by its words."""
    return frozenset(entry_of(each) for each in records if "fingerprint" not in each and not each.get("restored"))


@dataclass(frozen=True)
class RecordFile:
    name: str
    format: str
    version: int = 1

    def parse(self, text: str) -> dict[str, list[Record]]:
        """By path. A merge may repeat any line, and a repeated line counts once."""
        every = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))
        lines = [(number, line) for number, line in enumerate(every, 1) if line.strip()]
        if lines:
            parse_versioned(lines[0][1], self.format, self.version)
        found: dict[str, dict[str, Record]] = {}
        for number, line in lines[1:]:
            try:
                entry = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(f"is not valid JSON on line {number}") from error
            if isinstance(entry, dict) and "format" in entry:
                parse_versioned(line, self.format, self.version)
            elif _is_record(entry):
                found.setdefault(entry["path"], {})[json.dumps(entry, sort_keys=True)] = entry
            else:
                raise InputError(f"has no path, rule and words on line {number}")
        return {path: list(entries.values()) for path, entries in found.items()}

    def change(
        self, path: Path, change: Callable[[dict[str, list[Record]]], Iterable[Record]], project: Path | None
    ) -> None:
        def changed(read: Callable[[], str | None]) -> str:
            lines = {json.dumps(entry, ensure_ascii=False) for entry in change(self.parse(read() or ""))}
            text = "\n".join([json.dumps({"format": self.format, "version": self.version}), *sorted(lines), ""])
            return text.encode(errors="backslashreplace").decode()  # A file's name need not be valid Unicode.

        update(path, changed, project)
        if project and not (attributes := path.with_name(_ATTRIBUTES_FILE)).exists():
            update(attributes, lambda _: _MERGE_BY_LINE + "\n", project)


def _is_record(entry: object) -> bool:
    if not isinstance(entry, dict):
        return False
    needed = ("path", "fingerprint") if "fingerprint" in entry else ("path", "rule", "words")
    are_texts = all(isinstance(entry.get(key, ""), str) for key in (*needed, *Locator._fields, "between"))
    are_numbers = all(isinstance(entry.get(key, 1), int) for key in ("occurrence", "copy"))
    return are_texts and are_numbers and all(key in entry for key in needed)
