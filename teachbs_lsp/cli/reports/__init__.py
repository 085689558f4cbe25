"""Report formats. Each function prints a stream of per-file results."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from teachbs_lsp.cli.reports.kinds import Kind
from teachbs_lsp.cli.run import Document
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore
from teachbs_lsp.engine.perplexities import DocumentPerplexity
from teachbs_lsp.workspace.repository import repository_path

_WEAKEST = 5


class Checked(NamedTuple):
    document: Document
    findings: list[Finding]


class Scored(NamedTuple):
    document: Document
    score: DocumentScore
    findings: list[Finding]
    kinds: Sequence[Kind] = ()


class Measured(NamedTuple):
    document: Document
    result: DocumentPerplexity


def hosted_path(document: Document) -> Path:
    """GitHub finds a file by its path in the repository, wherever the command ran."""
    return (document.path and repository_path(document.path)) or Path(document.name)


def weakest(score: DocumentScore) -> list[tuple[int, SentenceScore]]:
    """The sentences to mend first, each with its index."""
    return sorted(enumerate(score.sentences), key=lambda pair: pair[1].overall)[:_WEAKEST]
