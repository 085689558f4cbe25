"""Report errors of grammar, spelling, punctuation and word choice."""

import argparse
from dataclasses import replace

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import Checked, github, html, json, sarif, text
from teachbs_lsp.cli.reports.kinds import Text, study
from teachbs_lsp.cli.reports.teaching import print_summary
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.since import Changes, within
from teachbs_lsp.cli.terminal import ProgressBar, counted, say
from teachbs_lsp.cli.varieties import Varieties
from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.settings import SEVERITIES
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.formats import is_code

_REPORTS = {"text": text.findings, "json": json.findings, "sarif": sarif.findings, "github": github.findings}
_MOST_NAMED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, *_REPORTS, "html")
    parser.add_argument(
        "--fail-on",
        choices=SEVERITIES,
        default=SEVERITIES[-1],
        metavar="SEVERITY",
        help=f"exit with 1 only for findings at this level or above: {', '.join(SEVERITIES)} (default: any finding)",
    )
    parser.add_argument(
        "--summary",
        action="store_true",
        help="print only the most frequent kinds of error, each with its lesson, and your progress over several texts",
    )
    parser.add_argument("--no-baseline", action="store_true", help="also report what `teachbs baseline` recorded")
    parser.add_argument("--since", metavar="REV", help="check only the sentences that have changed since this commit")
    add_settings(parser)


def check_document(
    run: Run, document: InputFile, prose: Prose, profile: Profile, only: frozenset[str] | None = None
) -> list[Finding]:
    analysis = run.analysis(document, prose, profile, only)
    with ProgressBar(document.name) as bar:
        findings = analysis.check_all(bar.advance)
    run.report_failures(document, analysis)
    return findings


def _has_prose(prose: Prose, profile: Profile) -> bool:
    """Of the kind that gets checked, which text in another language is not."""
    wants_english = profile.settings.base_language == "en"
    return any(
        sentence.has_words and not (wants_english and is_other_language(word.text for word in sentence.words))
        for _, sentence in prose.sentences()
    )


def execute(run: Run) -> int:
    if run.arguments.summary and run.arguments.format not in ("text", "html"):  # The page opens with it.
        raise SettingsError(f"--summary is a text report, so it cannot go with --format {run.arguments.format}")
    failing, found, recorded = SEVERITIES[: SEVERITIES.index(run.arguments.fail_on) + 1], False, 0
    without_prose: list[str] = []
    unexpected: list[str] = []  # Not a root whose prose is in its parts, nor code that a walk came upon.
    changes, varieties = None if run.arguments.since is None else Changes(run), Varieties()
    documents = run.documents(only=changes.touch) if changes else run.documents()

    def checked(document: InputFile, prose: Prose, profile: Profile) -> Checked:
        nonlocal found, recorded
        profile = replace(profile, baseline=()) if run.arguments.no_baseline else profile
        if changes is None:
            every = check_document(run, document, prose, profile)
        else:
            changed = changes.sentences(document, prose, profile)
            texts = frozenset(sentence.text for _, sentence in changed)
            every = within(changed, check_document(run, document, prose, profile, texts)) if changed else []
        varieties.add(document, (sentence for _, sentence in prose.sentences()), profile)
        findings = [finding for finding in every if not finding.is_recorded]
        recorded += len(every) - len(findings)
        found = found or any(finding.severity in failing for finding in findings)
        if not (has_prose := bool(every) or _has_prose(prose, profile)):
            without_prose.append(document.name)
            is_bare_code = is_code(prose.syntax.format) and document.name not in run.arguments.paths
            unexpected.extend(() if is_bare_code or document.path in run.including else [document.name])
        return Checked(document, findings, has_prose)

    def studied(document: InputFile, prose: Prose, profile: Profile) -> Text:
        return study(document, prose, checked(document, prose, profile).findings, profile.settings.first_language)

    if run.arguments.format == "html":
        html.page((studied(*each), None) for each in documents)
    elif run.arguments.summary:
        print_summary(texts := [studied(*each) for each in documents])
        text.print_total(sum(kind.total for each in texts for kind in each.kinds), len(texts), len(without_prose))
    else:
        _REPORTS[run.arguments.format](checked(*each) for each in documents)
    for name in unexpected[:_MOST_NAMED]:
        say(f"{name}: no prose found")
    if len(unexpected) > _MOST_NAMED:
        say(f"no prose found in {counted(len(unexpected) - _MOST_NAMED, 'other file')}")
    if conflict := varieties.conflict():
        say(conflict)
    if recorded:
        say(f"left out {counted(recorded, 'finding')} that the baseline records; --no-baseline shows all")
    return int(found)
