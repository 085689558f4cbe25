"""SARIF 2.1.0."""

import json
import os
import re
import struct
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Any
from urllib.parse import quote

from teachbs_lsp import __version__
from teachbs_lsp.cli.reports import Checked, hosted_path
from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.core.registry import CODES
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import explained, quoted

_WINDOW = 100  # UTF-16 code units from the start of the line, without spaces and tabs.
_LEVELS = {"error": "error", "warning": "warning", "information": "note", "hint": "note"}


def line_hashes(text: str, wanted: Container[int]) -> dict[int, str]:
    """The hash by which GitHub's code scanning follows an alert across commits, for the `wanted` lines, from 1.

    Its upload action computes the same, and warns about a result whose hash differs. The number after the colon tells
    lines with the same hash apart.
    """
    lines = re.split(r"\r\n?|\n", text)
    units = [f"{line}\n".replace(" ", "").replace("\t", "").encode("utf-16-le", "surrogatepass") for line in lines]
    data = b"".join(units)[:-2] + b"\xff\xff" + bytes(2 * _WINDOW)
    seen: Counter[bytes] = Counter()
    hashes, start = {}, 0
    for number, line in enumerate(units, 1):
        seen[window := data[start : start + 2 * _WINDOW]] += 1
        start += len(line)
        if number in wanted:
            value = 0
            for unit in struct.unpack(f"<{_WINDOW}H", window):
                value = (value * 37 + unit) % 2**64
            hashes[number] = f"{value:x}:{seen[window]}"
    return hashes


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


def _results(document: InputFile, found: list[Finding]) -> Iterator[dict[str, Any]]:
    path = hosted_path(document)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    lines = [document.position(finding.start)[0] for finding in found]
    hashes = line_hashes(document.source.byte_order_mark + document.text, set(lines))
    for finding, line in zip(found, lines, strict=True):
        yield _result(document, finding, artifact, hashes[line])


def _result(document: InputFile, finding: Finding, artifact: dict[str, str], line_hash: str) -> dict[str, Any]:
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
        if not document.word  # A region of its text is not a region of the file.
    ]
    place = {"artifactLocation": artifact, "region": {**region, "snippet": {"text": finding.text}}}
    return {
        "ruleId": finding.code,
        "ruleIndex": list(CODES).index(finding.code),
        "level": _LEVELS[finding.severity],
        "message": _message(explained(finding)),
        "locations": [{"physicalLocation": place}],
        "properties": {"rule": finding.rule},
        "partialFingerprints": {"teachbs/v1": finding.fingerprint, "primaryLocationLineHash": line_hash},
        **({"fixes": fixes} if fixes else {}),
    }


def findings(files: Iterable[Checked]) -> None:
    rules = [_rule(name, code.summary, code.remedy) for name, code in CODES.items()]
    run = {
        "tool": {"driver": {"name": "TeachBS", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [result for document, found, _ in files for result in _results(document, found)],
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    print(json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2))
