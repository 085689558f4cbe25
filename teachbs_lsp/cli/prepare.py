"""Download and convert the models now, or verify and repair them, and report what is in use."""

import argparse
import json

from teachbs_lsp import __version__
from teachbs_lsp.cli.options import add_settings
from teachbs_lsp.cli.output import add_output
from teachbs_lsp.cli.run import Run
from teachbs_lsp.cli.terminal import say, visible
from teachbs_lsp.core.folders import cache_folder, config_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="the report's format")
    add_output(parser)
    add_settings(parser)


def execute(run: Run) -> int:
    settings = run.profile().settings
    checker = run.checker(settings, with_tagger=True)
    model, tagger = checker.model, checker.models.tagger
    model.prepared.repair(say)
    model.load()
    if tagger:
        tagger.prepared.repair(say)
        tagger.load()
    facts = {
        "version": __version__,
        "model": model.name,
        "tagger_model": tagger and settings.tagger_model,
        "backend": model.installation.backend,
        "precision": model.installation.precision,
        "device": settings.device if model.installation.backend == "torch" else "cpu",
        "threads": settings.thread_count,
        "detector": settings.detector if checker.reads_english(settings) else "threshold",
        "cache_folder": str(cache_folder()),
        "config_folder": str(config_folder()),
    }
    if run.arguments.format == "json":
        print(json.dumps(facts, indent=2))
    else:
        for name, value in facts.items():
            print(f"{name.replace('_', ' '):14} {visible(str(value))}")
    return 2 if checker.tagger_problem else 0
