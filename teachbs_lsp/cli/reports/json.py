"""JSON reports. docs/cli.md has the shapes."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from teachbs_lsp.cli.reports import Checked, Measured, Scored
from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.core.results import Finding
from teachbs_lsp.scoring.formulas import Likelihood

_FINDING_FIELDS = (
    *("text", "code", "rule", "severity", "message"),
    *("loss", "rarity", "adjusted_loss", "suggestions", "sure"),
)


def print_files(files: Iterable[dict[str, Any]], **more: str) -> None:
    print(json.dumps({"files": list(files), **more}, indent=2, allow_nan=False))


def _finding(document: InputFile, finding: Finding) -> dict[str, Any]:
    line, column = document.position(finding.start)
    place = {"start": finding.start, "end": finding.end, "line": line, "column": column}
    if finding.cell and finding.cell_line:
        place |= {"cell": finding.cell, "cell_line": finding.cell_line}
    return place | {name: getattr(finding, name) for name in _FINDING_FIELDS}


def findings(files: Iterable[Checked]) -> None:
    print_files(
        {"path": document.name, "findings": [_finding(document, f) for f in found], "has_prose": has_prose}
        for document, found, has_prose in files
    )


def scores(files: Iterable[Scored]) -> None:
    print_files({"path": document.name, **asdict(score)} for document, score in files)


def _number(value: float | None) -> float | str | None:
    """JSON has no infinity; Python's float() and JavaScript's Number() both read these strings."""
    return value if value is None or math.isfinite(value) else "Infinity" if value > 0 else "-Infinity"


def _figures(result: Likelihood) -> dict[str, Any]:
    names = ("tokens", "log_probability", "cross_entropy", "perplexity")
    return {name: _number(getattr(result, name)) for name in names}


def perplexities(files: Iterable[Measured]) -> None:
    reports = (
        {
            "path": document.name,
            "model": result.model,
            "kind": result.kind,
            "measure": "pseudo-perplexity" if result.kind == "masked" else "perplexity",
            "vocabulary": result.vocabulary,
            **_figures(result),
            "baselines": {"uniform": result.vocabulary, "unigram": _number(result.unigram_perplexity)},
            "sentences": [{"start": s.start, "end": s.end, "text": s.text, **_figures(s)} for s in result.sentences],
        }
        for document, result in files
    )
    print_files(reports, note="Perplexities over different vocabularies do not compare.")
