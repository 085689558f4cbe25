"""Rebuild the lexicon, the tagger, the judge, sureness and the scores' calibration."""

import argparse
from pathlib import Path

import torch

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.tagging import TAGGER_FILE
from teachbs_lsp.workspace.store import open_checker
from training.judge.calibrate import calibrate
from training.judge.cases import held_out_cases
from training.judge.fit import fit_judges, open_gates
from training.judge.spelling import fit_spelling
from training.judge.sureness import fit_sureness
from training.judge.thresholds import fit_thresholds
from training.lexicon.forms import build_forms
from training.lexicon.frequencies import build_frequencies
from training.lexicon.names import build_names
from training.lexicon.regional import build_regional
from training.lexicon.vocabulary import build_vocabulary
from training.lexicon.word_lists import build_lexicon
from training.tagger.fit import Plan, fit
from training.tagger.mixture import PHASES, Mixture

_STEPS = ("lexicon", "tagger", "spelling", "judge", "sureness", "scores")


def _stages(text: str) -> list[str]:
    phase, _, count = text.partition("=")
    if phase not in PHASES or not count.isdigit():
        raise argparse.ArgumentTypeError(f"{text!r} is not PHASE=STAGES, with a phase of {', '.join(PHASES)}")
    return [phase] * int(count)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=_STEPS)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet's data.* files")
    parser.add_argument("--word-lists", type=Path, default=Path("/usr/share/dict"), help="SCOWL's word lists")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--unread", type=Path, default=Path("unread-fixes.jsonl"), help="gets the fixes to read")
    tagger = parser.add_argument_group("the tagger")
    tagger.add_argument("--plan", nargs="+", type=_stages, default=[["real"] * 5, ["final"] * 5], metavar="PHASE=N")
    tagger.add_argument("--progress", type=Path, default=Path("tagger-progress.pt"), help="where it resumes from")
    tagger.add_argument("--from-scratch", action="store_true", help="do not go on from the shipped weights")
    tagger.add_argument("--frozen-layers", type=int, default=0, help="how many of the lowest layers stay as they are")
    return parser


def _checker() -> Checker:
    checker = open_checker(Settings(), print)
    checker.prepare_tagger(Settings(), print)
    return checker


def main() -> None:
    arguments = _parser().parse_args()
    train, dev = arguments.data / "train", arguments.data / "dev"
    torch.manual_seed(arguments.seed)
    if "lexicon" in arguments.only:
        build_lexicon(arguments.word_lists, arguments.wordnet)
        build_names(arguments.word_lists, arguments.wordnet)
        build_regional(arguments.word_lists)
        build_vocabulary(arguments.data, arguments.word_lists, arguments.wordnet)
        build_forms()
        build_frequencies()
    if "tagger" in arguments.only:
        phases = [phase for stages in arguments.plan for phase in stages]
        plan = Plan(phases, None if arguments.from_scratch else TAGGER_FILE, arguments.frozen_layers, arguments.seed)
        mixture = Mixture(train, arguments.wordnet, arguments.seed)
        fit(fetch(DEFAULT_TAGGER_MODEL, print), mixture, dev, plan, arguments.progress, TAGGER_FILE)
    torch.manual_seed(arguments.seed)  # Again, so that the cases do not depend on which steps ran before.
    needs_cases = not {"judge", "sureness"}.isdisjoint(arguments.only)
    cases = held_out_cases(train, arguments.wordnet, arguments.seed) if needs_cases else {}
    if "spelling" in arguments.only:
        fit_spelling(_checker(), arguments.data, arguments.wordnet, arguments.seed)
    if "judge" in arguments.only:
        open_gates()
        fit_judges(checker := _checker(), cases)
        fit_thresholds(checker, dev, cases)
    if "sureness" in arguments.only:  # A change to the judge changes what is sure, so run this after it.
        fit_sureness(_checker(), train, cases, arguments.unread)
    if "scores" in arguments.only:
        calibrate(_checker(), train)


if __name__ == "__main__":
    main()
