"""Measure cross-entropy and perplexity under a causal, n-gram or masked model."""

import argparse
from collections.abc import Iterator

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.reports import Measured, json, text
from teachbs_lsp.cli.run import Run
from teachbs_lsp.cli.terminal import ProgressBar
from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.model_names import DEFAULT_CAUSAL_MODEL
from teachbs_lsp.engine.perplexities import PseudoLikelihoodModel, measure_perplexity
from teachbs_lsp.models.ngram import NgramModel
from teachbs_lsp.scoring.formulas import LanguageModel

_REPORTS = {"text": text.perplexities, "json": json.perplexities}
_OWN_FLAGS = {"context": "causal", "train": "ngram", "order": "ngram", "kappa": "ngram"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, *_REPORTS)
    parser.add_argument(
        "--kind",
        choices=("causal", "ngram", "masked"),
        help=f"default: ngram with --train; otherwise causal, with --model or {DEFAULT_CAUSAL_MODEL}",
    )
    parser.add_argument("--context", type=int, metavar="N", help="causal: carry up to N tokens across sentences")
    parser.add_argument("--train", action="append", metavar="PATH", help="ngram: a file or folder to count; repeatable")
    parser.add_argument("--order", type=int, metavar="N", help="ngram: the order (default: 3)")
    parser.add_argument("--kappa", type=float, metavar="K", help="ngram: the count added to every n-gram (default: 1)")
    add_settings(parser)


def _model(run: Run) -> LanguageModel:
    arguments, settings = run.arguments, run.profile().settings
    kind = arguments.kind or ("ngram" if arguments.train else "causal")
    for flag, owner in _OWN_FLAGS.items():
        if getattr(arguments, flag) is not None and kind != owner:
            raise SettingsError(f"--{flag} goes with --kind {owner}, not {kind}")
    if kind == "masked":
        return PseudoLikelihoodModel(run.checker(settings).models)
    if kind == "ngram":
        if not arguments.train:
            raise SettingsError("--kind ngram needs --train PATH, the prose to count")
        sentences = (s.text for _, prose, _ in run.documents(arguments.train) for _, s in prose.sentences())
        given = {name: value for name in ("order", "kappa") if (value := getattr(arguments, name)) is not None}
        return NgramModel(sentences, **given)
    from teachbs_lsp.models.causal import CausalModel  # Imports torch.

    with ProgressBar("") as bar:
        name = arguments.model or DEFAULT_CAUSAL_MODEL
        return CausalModel(name, context=arguments.context, settings=settings, progress=bar.describe)


def execute(run: Run) -> int:
    model = _model(run)

    def measured() -> Iterator[Measured]:
        for document, prose, _ in run.documents():
            with ProgressBar(document.name) as bar:
                result = measure_perplexity(document.text, prose, model, bar.advance)
            yield Measured(document, result)

    _REPORTS[run.arguments.format](measured())
    return 0
