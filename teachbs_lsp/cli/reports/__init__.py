"""Report formats. Each function prints a stream of per-file results."""

from typing import NamedTuple

from teachbs_lsp.cli.run import Document
from teachbs_lsp.core.results import DocumentScore, Finding
from teachbs_lsp.engine.perplexities import DocumentPerplexity


class Checked(NamedTuple):
    document: Document
    findings: list[Finding]


class Scored(NamedTuple):
    document: Document
    score: DocumentScore
    findings: list[Finding]


class Measured(NamedTuple):
    document: Document
    result: DocumentPerplexity
