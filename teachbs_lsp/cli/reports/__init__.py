"""Report formats. Each function prints a stream of per-file results."""

from pathlib import Path
from typing import NamedTuple

from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore
from teachbs_lsp.engine.perplexities import DocumentPerplexity
from teachbs_lsp.workspace.repository import repository_path

WEAKEST = 5


class Checked(NamedTuple):
    document: InputFile
    findings: list[Finding]
    has_prose: bool  # Without any, to have no findings is not to be clean.


class Scored(NamedTuple):
    document: InputFile
    score: DocumentScore


class Measured(NamedTuple):
    document: InputFile
    result: DocumentPerplexity


def hosted_path(document: InputFile) -> Path:
    """GitHub finds a file by its path in the repository, wherever the command ran."""
    return (document.path and repository_path(document.path)) or Path(document.name)


def weakest(score: DocumentScore) -> list[SentenceScore]:
    """The sentences to mend first."""
    return sorted(score.sentences, key=lambda sentence: sentence.overall)[:WEAKEST]
