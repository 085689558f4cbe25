"""SARIF 2.1.0."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from teachbs_lsp import __version__
from teachbs_lsp.cli.reports import Checked
from teachbs_lsp.cli.run import Document
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import explained, quoted

_LEVELS = {"error": "error", "warning": "warning", "information": "note", "hint": "note"}
_RULES = {
    "awkward": "A word that reads awkwardly in its place",
    "grammar": "A slip of agreement, verb form, article, number or word order, or a missing or confused word",
    "spelling": "A misspelled word",
    "repeated-word": "The same word twice",
    "fragment": "A sentence with no main verb or no subject",
    "run-on": "Two sentences joined without a proper link",
}


def _message(text: str) -> dict[str, str]:
    """In SARIF, square brackets make a link and braces a placeholder."""
    escaped = text.translate({ord(mark): f"\\{mark}" for mark in "\\[]"})
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _result(document: Document, finding: Finding) -> dict[str, Any]:
    path = Path(document.name)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    corners = (*document.position(finding.start), *document.position(finding.end))
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), corners, strict=True))
    fixes = [
        {
            "description": _message(f"Change to {quoted(text)}" if text else "Remove it"),
            "artifactChanges": [
                {
                    "artifactLocation": artifact,
                    "replacements": [{"deletedRegion": region, "insertedContent": {"text": text}}],
                }
            ],
        }
        for text in finding.suggestions
    ]
    place = {"artifactLocation": artifact, "region": {**region, "snippet": {"text": finding.text}}}
    return {
        "ruleId": finding.code,
        "ruleIndex": list(_RULES).index(finding.code),
        "level": _LEVELS[finding.severity],
        "message": _message(explained(finding)),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"teachbs/v1": finding.fingerprint},
        **({"fixes": fixes} if fixes else {}),
    }


def findings(files: Iterable[Checked]) -> None:
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "TeachBS", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(document, finding) for document, found in files for finding in found],
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    print(json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2))
