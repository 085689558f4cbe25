"""Record today's findings, so that `check` reports only new ones."""

import argparse
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.run import Run, absolute
from teachbs_lsp.cli.terminal import ProgressBar, counted, shown_path
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Finding, Locator
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.workspace.baseline import BASELINE, save_baseline
from teachbs_lsp.workspace.places import owner_and_name, stored_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_settings(parser)
    parser.set_defaults(write=True)


def _hidden_records(run: Run, analysis: Analysis, findings: Sequence[Finding]) -> list[Finding]:
    """Recorded findings that are not mended, but that a flag or a switched-off rule keeps this run from seeing."""
    snapshot, own = analysis.current, run.without_flags(analysis.current.profile)
    given = snapshot.profile.settings
    recorded = {entry.locator.rule for entries in own.baseline for entry in entries} & rules().keys()
    if not recorded or (given.flag_key == own.settings.flag_key and all(map(given.severity_of, recorded))):
        return []
    settings = replace(own.settings, checks=tuple((rule, "on") for rule in recorded))
    every = Analysis(replace(snapshot, profile=replace(own, settings=settings)), analysis.prose).check_all()
    seen = {(finding.start, finding.end) for finding in findings}
    return [finding for finding in every if finding.is_recorded and (finding.start, finding.end) not in seen]


def execute(run: Run) -> int:
    if "-" in run.arguments.paths:
        raise InputError("a baseline records files by name, so it cannot record standard input")
    projects = defaultdict[Path, dict[str, list[Locator]]](dict)
    for document, prose, profile in run.documents():
        assert document.path
        analysis = run.analysis(document, prose, profile)
        with ProgressBar(document.name) as bar:
            findings = analysis.check_all(bar.advance)
        run.report_failures(document, analysis)
        if profile.baseline and analysis.current.checker.tagger_problem:
            run.fail(document.name, "its records were left as they are, since grammar could not be checked")
        elif not analysis.failures:  # Otherwise its record stays as it is.
            findings += _hidden_records(run, analysis, findings)
            root = profile.root or document.path.parent
            projects[root][owner_and_name(root, document.path)[1]] = [finding.locator for finding in findings]
    folders = [absolute(name) for name in run.arguments.paths if os.path.isdir(name)]  # noqa: PTH112 - never raises.
    for folder in folders:  # All of its files may be gone.
        run.require_sound(profile := run.profile(folder / BASELINE.name, folder))
        if (owner := profile.root) and stored_file(owner, BASELINE.name).exists():
            projects.setdefault(owner, {})
    for root, documents in projects.items():
        save_baseline(root, documents, folders)
        found, files = counted(sum(map(len, documents.values())), "finding"), counted(len(documents), "file")
        print(f"Recorded {found} in {files}. Commit {shown_path(str(stored_file(root, '')))} to share the record.")
    return 0
