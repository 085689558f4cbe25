"""Report awkward words, grammar slips and misspellings."""

import argparse

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import Checked, github, json, sarif, text
from teachbs_lsp.cli.run import Document, Run
from teachbs_lsp.cli.terminal import ProgressBar
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.settings import SEVERITIES
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import Prose

_REPORTS = {"text": text.findings, "json": json.findings, "sarif": sarif.findings, "github": github.findings}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, *_REPORTS)
    parser.add_argument(
        "--fail-on",
        choices=SEVERITIES,
        default=SEVERITIES[-1],
        metavar="SEVERITY",
        help=f"exit with 1 only for findings at this level or above: {', '.join(SEVERITIES)} (default: any finding)",
    )
    add_settings(parser)


def check_document(run: Run, document: Document, prose: Prose, profile: Profile) -> list[Finding]:
    analysis = run.analysis(document, prose, profile)
    with ProgressBar(document.name) as bar:
        findings = analysis.check_all(bar.advance)
    for offset, sentence in prose.sentences() if analysis.failures else ():
        if error := analysis.failures.get(sentence):
            run.fail(f"{document.name}:{document.position(offset + sentence.source_span()[0])[0]}", error)
    return findings


def execute(run: Run) -> int:
    failing, found = SEVERITIES[: SEVERITIES.index(run.arguments.fail_on) + 1], False

    def checked(document: Document, prose: Prose, profile: Profile) -> Checked:
        nonlocal found
        findings = check_document(run, document, prose, profile)
        found = found or any(finding.severity in failing for finding in findings)
        return Checked(document, findings)

    _REPORTS[run.arguments.format](checked(*each) for each in run.documents())
    return int(found)
