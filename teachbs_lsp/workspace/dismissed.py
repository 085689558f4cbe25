"""Dismissed findings, remembered by content."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.workspace.files import parse_versioned, update

DISMISSED_FILE = "dismissed.json"
_FORMAT, _VERSION = "teachbs-dismissed", 1


def fingerprint(code: str, sentence: str, start: int, end: int) -> str:
    """Stands for a finding's code, its words and two words on each side. Stored files depend on this recipe."""
    before, after = WORD.findall(sentence[:start])[-2:], WORD.findall(sentence[end:])[:2]
    parts = [code, *(" ".join(words).lower() for words in (before, WORD.findall(sentence[start:end]), after))]
    return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


def parse_dismissed(text: str) -> frozenset[str]:
    findings = parse_versioned(text, _FORMAT, _VERSION).get("findings")
    if not isinstance(findings, list) or not all(isinstance(entry, str) for entry in findings):
        raise InputError('has no list of strings under "findings"')
    return frozenset(findings)


def dismiss(path: Path, finding: str, project: Path | None) -> None:
    def change(read: Callable[[], str | None]) -> str:
        text = read() or json.dumps({"format": _FORMAT, "version": _VERSION, "findings": []})
        findings = sorted(parse_dismissed(text) | {finding})
        return json.dumps({**json.loads(text), "findings": findings}, indent=2) + "\n"

    update(path, change, project)
