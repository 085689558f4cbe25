"""SARIF 2.1.0."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from teachbs_lsp import __version__
from teachbs_lsp.cli.reports import Checked, hosted_path
from teachbs_lsp.cli.reports.line_hashes import line_hashes
from teachbs_lsp.cli.run import Document
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import explained, quoted

_LEVELS = {"error": "error", "warning": "warning", "information": "note", "hint": "note"}
_RULES = {  # What it finds, and what to do about it.
    "awkward": (
        "A word that reads awkwardly in its place",
        "Fluent writers seldom use this word here. Try a suggestion, or say it another way.",
    ),
    "grammar": (
        "A slip of agreement, verb form, article, number or word order, or a missing or confused word",
        "Make the word fit the words around it: “She go to school” becomes “She goes to school”.",
    ),
    "spelling": (
        "A misspelled word",
        "Correct it. If it is a name or a term, add it to .teachbs/dictionary.txt, one word to a line.",
    ),
    "repeated-word": ("The same word twice", "Remove one of them: “in the the house” becomes “in the house”."),
    "fragment": (
        "A sentence with no main verb or no subject",
        "Add the missing part, or join it to its neighbour: “We left. Because it rained.” needs no full stop inside.",
    ),
    "run-on": (
        "Two sentences joined without a proper link",
        "Part them with a full stop or a semicolon, or link them with a word such as “and”, “but” or “so”.",
    ),
}


def _message(text: str) -> dict[str, str]:
    """In SARIF, square brackets make a link and braces a placeholder."""
    escaped = text.translate({ord(mark): f"\\{mark}" for mark in "\\[]"})
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _rule(code: str, summary: str, remedy: str) -> dict[str, Any]:
    silence = f'If the text is right, dismiss the finding in your editor, or set checks.{code} = "off" in teachbs.toml.'
    return {
        "id": code,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": f"{summary}. {remedy}"},
        "help": {"text": f"{remedy} {silence}"},
    }


def _results(document: Document, found: list[Finding]) -> Iterator[dict[str, Any]]:
    path = hosted_path(document)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    lines = [document.position(finding.start)[0] for finding in found]
    hashes = line_hashes(document.source.byte_order_mark + document.text, set(lines))
    for finding, line in zip(found, lines, strict=True):
        yield _result(document, finding, artifact, hashes[line])


def _result(document: Document, finding: Finding, artifact: dict[str, str], line_hash: str) -> dict[str, Any]:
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
        "partialFingerprints": {"teachbs/v1": finding.fingerprint, "primaryLocationLineHash": line_hash},
        **({"fixes": fixes} if fixes else {}),
    }


def findings(files: Iterable[Checked]) -> None:
    rules = [_rule(code, *texts) for code, texts in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "TeachBS", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [result for document, found in files for result in _results(document, found)],
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    print(json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2))
