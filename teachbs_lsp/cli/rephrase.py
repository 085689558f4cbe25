"""Offer rewrites of a text's weakest sentences, from a language model server on this machine."""

import argparse
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import json
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.terminal import ProgressBar, counted, shown_path, styled, visible
from teachbs_lsp.core.errors import RephraseError, SentenceError, SettingsError
from teachbs_lsp.engine.analysis import Analysis

if TYPE_CHECKING:  # Every command imports this module, for its arguments.
    from teachbs_lsp.rephrase.chat import Chat
    from teachbs_lsp.rephrase.offers import Located, Offer


class _Rephrased(NamedTuple):
    start: int
    end: int
    shown: str
    score: float
    offers: list["Offer"]


_File = tuple[InputFile, Iterator[_Rephrased]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, "text", "json")
    parser.add_argument("--count", type=int, default=10, metavar="N", help="sentences from each file (default: 10)")
    add_settings(parser)


def _rephrased(analysis: Analysis, chat: "Chat", located: "Located") -> _Rephrased:
    from teachbs_lsp.rephrase.offers import first_offers, with_code

    offset, sentence = located
    score, shown = analysis.score(*located), with_code(analysis.current.text, offset, sentence, sentence.text)
    return _Rephrased(score.start, score.end, shown, score.overall, first_offers(chat, analysis, located))


def _sentences(run: Run, document: InputFile, analysis: Analysis, chat: "Chat") -> Iterator[_Rephrased]:
    """If the server fails on the way, what it has done is still reported."""
    from teachbs_lsp.rephrase.offers import weakest

    try:
        with ProgressBar(document.name) as bar:
            analysis.check_all(bar.advance)  # To know the document's own terms.
            chosen = weakest(analysis, run.arguments.count, bar.advance)
        for number, located in enumerate(chosen, 1):
            with ProgressBar("Rephrasing") as bar:
                bar.describe(f"Rephrasing: sentence {number} of {len(chosen)}. Ctrl-C stops")
                done = _rephrased(analysis, chat, located)
            yield done
    except (RephraseError, SentenceError) as error:
        run.fail(document.name, error)
    finally:
        analysis.current.checker.store.flush()


def _files(run: Run) -> Iterator[_File]:
    from teachbs_lsp.rephrase.chat import Chat

    for document, prose, profile in run.documents():
        if profile.settings.base_language != "en":
            run.fail(document.name, "only English can be rephrased")
            continue
        try:
            (chat := Chat(profile.settings)).require_server()  # Before the scoring, which may take minutes.
        except RephraseError as error:
            run.fail(document.name, error)
            return
        yield document, _sentences(run, document, run.analysis(document, prose, profile), chat)


def _print_text(run: Run, files: Iterable[_File]) -> None:
    asked = offered = 0
    for document, sentences in files:
        for sentence in sentences:
            asked, offered = asked + 1, offered + bool(sentence.offers)
            line, column = document.position(sentence.start)
            print(styled(f"{shown_path(document.name)}:{line}:{column}:", "bold"), visible(sentence.shown))
            for offer in sentence.offers:
                text = re.sub("⟦.*?⟧", lambda change: styled(change[0], "green"), visible(offer.marked))
                print(f"  {offer.before:.0f} → {offer.after:.0f}  {text}")
            if not sentence.offers:
                print(styled(f"  {sentence.score:.0f}  No rewrite both kept the meaning and read better.", "dim"))
            print(flush=True)
    if asked or not run.failed:
        print(f"Rewrites for {offered:,} of {counted(asked, 'sentence')}. No file was changed.")


def _as_json(document: InputFile, sentence: _Rephrased) -> dict[str, Any]:
    line, column = document.position(sentence.start)
    rewrites = [{**each.edit._asdict(), "marked": each.marked, "overall": each.after} for each in sentence.offers]
    place = {"start": sentence.start, "end": sentence.end, "line": line, "column": column}
    text = document.text[sentence.start : sentence.end]
    return {**place, "text": text, "overall": sentence.score, "rewrites": rewrites}


def execute(run: Run) -> int:
    if run.arguments.count < 1:
        raise SettingsError(f"--count is {run.arguments.count}, but must be 1 or more")
    if run.arguments.format == "text":
        _print_text(run, _files(run))
    else:
        json.print_files(
            {"path": document.name, "sentences": [_as_json(document, each) for each in sentences]}
            for document, sentences in _files(run)
        )
    return 0
