"""Make the sure corrections: show them as a diff, write them, or go through every finding."""

import argparse
import os
from collections import Counter

from teachbs_lsp.cli.diff import print_bytes, print_diff
from teachbs_lsp.cli.explain import rule_or_code
from teachbs_lsp.cli.interactive import fix_interactively
from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.output import add_output, report_file
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.terminal import ProgressBar, counted, say
from teachbs_lsp.cli.varieties import Varieties, without_regional_rules
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.fixing import fix
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.workspace.rewriting import rewrite


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--write", action="store_true", help="change the files; for - print the corrected text")
    parser.add_argument("--interactive", action="store_true", help="ask about each finding, and write the files")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        help="make this rule's or code's first suggestions, sure or not, and no other fixes; may be repeated",
    )
    add_output(parser, "the diff, or the corrected standard input,")
    add_settings(parser)


def _fix_document(run: Run, document: InputFile, prose: Prose, profile: Profile, chosen: list[str]) -> Counter[str]:
    snapshot = run.analysis(document, prose, profile).current
    with ProgressBar(document.name) as bar:
        fixed = fix(snapshot, prose, bar.advance, chosen)
    run.report_failures(document.with_text(fixed.text), fixed.analysis)
    try:
        if run.arguments.write and document.path:
            rewrite(document.path, document.source, fixed.text)
            if fixed.edits and run.arguments.paths != [document.name]:
                say(f"{document.name}: {counted(len(fixed.edits), 'change')}")
        elif run.arguments.write:
            print_bytes(document.source.encode(fixed.text))
        elif fixed.edits:
            print_diff(document, fixed.text)
    except UnicodeEncodeError as error:
        raise InputError(
            f"is saved as {document.source.encoding}, which has no “{error.object[error.start]}”"
        ) from error
    return Counter(changes=len(fixed.edits), files=bool(fixed.edits), left=len(fixed.left))


def execute(run: Run) -> int:
    changes_files = run.arguments.interactive or (run.arguments.write and "-" not in run.arguments.paths)
    if changes_files and report_file(run.arguments):
        raise InputError("--write and --interactive change the files themselves, so there is no diff for --output")
    chosen = [rule_or_code(name) for name in run.arguments.rule]
    if run.arguments.interactive:
        fix_interactively(run, chosen)
        return 0
    totals, seen, off = Counter[str](), set[str](), set[str]()
    documents, varieties = list(run.documents()), Varieties()
    for document, prose, profile in documents if len(documents) > 1 else ():
        varieties.add(document, prose.sentences_once(), profile)
    if conflict := varieties.conflict():
        say(f"no regional spelling is changed, since {conflict}")
    while documents:
        document, prose, profile = documents.pop(0)  # So that what checking adds to its prose is freed.
        if (target := os.path.realpath(document.path or "")) not in seen:  # A patch names a file once.
            seen.add(target)
            off.update(name for name in chosen if name in rules() and not profile.settings.severity_of(name))
            profile = without_regional_rules(profile) if conflict else profile
            try:
                totals += _fix_document(run, document, prose, profile, chosen)
            except InputError as error:
                run.fail(document.name, error)
    for name in sorted(off):
        say(f"{name} is switched off; --checks {name}=on switches it on")
    kind = "change" if chosen else "sure change"
    changes = f"{counted(totals['changes'], kind)} in {counted(totals['files'], 'file')}"
    if totals["changes"]:
        say(f"made {changes}" if run.arguments.write else f"{changes}; --write applies the diff")
    elif not run.failed:
        say(f"no {kind}s")
    if totals["left"]:
        say(f"{counted(totals['left'], 'finding')} left for you to judge; --interactive asks about each")
    return int(bool(totals["changes"]) and not run.arguments.write)
