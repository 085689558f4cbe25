"""Show the scores, the weakest sentences, and the numbers for every word."""

import argparse
from collections.abc import Iterator

from teachbs_lsp.cli.check import check_document
from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import Scored, html, json, text
from teachbs_lsp.cli.reports.kinds import Text, study
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.terminal import ProgressBar, say
from teachbs_lsp.core.errors import SentenceError, SettingsError
from teachbs_lsp.core.results import DocumentScore
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import Prose

_REPORTS = {"text": text.scores, "json": json.scores}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, *_REPORTS, "html")
    parser.add_argument(
        "--fail-under", type=float, metavar="N", help="exit with 1 if a file's overall score is below N"
    )
    add_settings(parser)


def execute(run: Run) -> int:
    least, too_low = run.arguments.fail_under, []
    if least is not None and not least >= 0:
        raise SettingsError(f"--fail-under is {least}, but must be a score from 0 to 100")

    def scored() -> Iterator[tuple[DocumentScore, InputFile, Prose, Profile]]:
        for document, prose, profile in run.documents():
            analysis = run.analysis(document, prose, profile)
            try:
                with ProgressBar(document.name) as bar:
                    score = analysis.score_all(bar.advance)
            except SentenceError as error:
                run.fail(document.name, error)
                continue
            if least is not None and score.overall is not None and score.overall < least:
                too_low.append(f"{document.name}: overall score {score.overall:.1f} is below {least:g}")
            yield score, document, prose, profile

    def studied(document: InputFile, prose: Prose, profile: Profile) -> Text:
        return study(document, prose, check_document(run, document, prose, profile), profile.settings.first_language)

    if run.arguments.format == "html":
        html.page((studied(document, prose, profile), score) for score, document, prose, profile in scored())
    else:
        _REPORTS[run.arguments.format](Scored(document, score) for score, document, _, _ in scored())
    for line in too_low:
        say(line)
    return int(bool(too_low))
