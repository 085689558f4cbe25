"""Record today's findings, so that `check` reports only new ones."""

import argparse
import os
from collections import defaultdict
from pathlib import Path

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.run import Run, absolute
from teachbs_lsp.cli.terminal import ProgressBar, counted, shown_path
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.results import Mark
from teachbs_lsp.workspace.baseline import BASELINE, save_baseline
from teachbs_lsp.workspace.places import owner_and_name, stored_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_settings(parser)


def execute(run: Run) -> int:
    if "-" in run.arguments.paths:
        raise InputError("a baseline records files by name, so it cannot record standard input")
    projects = defaultdict[Path, dict[str, list[Mark]]](dict)
    for document, prose, profile in run.documents():
        assert document.path
        analysis = run.analysis(document, prose, profile)
        with ProgressBar(document.name) as bar:
            findings = analysis.check_all(bar.advance)
        run.report_failures(document, analysis)
        if not analysis.failures:  # Otherwise its record stays as it is.
            root = profile.root or document.path.parent
            projects[root][owner_and_name(root, document.path)[1]] = [finding.mark for finding in findings]
    folders = [absolute(name) for name in run.arguments.paths if os.path.isdir(name)]  # noqa: PTH112 - never raises.
    for folder in folders:  # All of its files may be gone.
        if (owner := run.profile(folder / BASELINE.name, folder).root) and stored_file(owner, BASELINE.name).exists():
            projects.setdefault(owner, {})
    for root, documents in projects.items():
        save_baseline(root, documents, folders)
        found, files = counted(sum(map(len, documents.values())), "finding"), counted(len(documents), "file")
        print(f"Recorded {found} in {files}. Commit {shown_path(str(stored_file(root, '')))} to share the record.")
    return 0
