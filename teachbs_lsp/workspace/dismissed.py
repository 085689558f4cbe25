"""Dismissed findings, remembered by content."""

import json
from collections.abc import Callable
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.workspace.files import parse_versioned, update

DISMISSED_FILE = "dismissed.json"
_FORMAT, _VERSION = "teachbs-dismissed", 1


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
