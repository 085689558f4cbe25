"""Report awkward words, grammar slips and misspellings."""

import argparse

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import Checked, github, json, sarif, text
from teachbs_lsp.cli.run import Document, Run
from teachbs_lsp.cli.terminal import ProgressBar
from teachbs_lsp.core.results import Finding
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.workspace.project import Profile

_REPORTS = {"text": text.findings, "json": json.findings, "sarif": sarif.findings, "github": github.findings}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, *_REPORTS)
    add_settings(parser)


def check_document(run: Run, document: Document, prose: Prose, profile: Profile) -> list[Finding]:
    def on_error(offset: int, error: Exception) -> None:
        run.fail(f"{document.name}:{document.position(offset)[0]}", error)

    checker = run.checker(profile.settings)
    with ProgressBar(document.name) as bar:
        return checker.check(document.text, prose, profile, bar.advance, on_error)


def execute(run: Run) -> int:
    found = False

    def checked(document: Document, prose: Prose, profile: Profile) -> Checked:
        nonlocal found
        findings = check_document(run, document, prose, profile)
        found = found or bool(findings)
        return Checked(document, findings)

    _REPORTS[run.arguments.format](checked(*each) for each in run.documents())
    return int(found)
