"""Rebuild the lexicon, the tagger and its teachers, the judge, sureness and the scores' calibration."""

import argparse
from pathlib import Path

import torch

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.models.hub import fetch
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
from training.tagger.distillation import fit_student, fit_teachers
from training.tagger.mixture import PHASES, Phase
from training.tagger.stages import Source, open_stages

_STEPS = ("lexicon", "teachers", "tagger", "spelling", "judge", "sureness", "scores")


def _plan(text: str) -> list[Phase]:
    phases = []
    for part in text.split(","):
        name, _, count = part.partition("=")
        if name not in PHASES or not count.isdigit():
            raise argparse.ArgumentTypeError(f"{part!r} is not PHASE=STAGES, with a phase of {', '.join(PHASES)}")
        phases += [PHASES[name]] * int(count)
    return phases


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=_STEPS)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet's data.* files")
    parser.add_argument("--word-lists", type=Path, default=Path("/usr/share/dict"), help="SCOWL's word lists")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--unread", type=Path, default=Path("unread-fixes.jsonl"), help="gets the fixes to read")
    tagger = parser.add_argument_group("the tagger")
    tagger.add_argument("--teachers-plan", type=_plan, default="made-up=6,mixed=3,real=1,final=2", metavar="PHASE=N,…")
    tagger.add_argument("--plan", type=_plan, default="made-up=6,mixed=23,final=3", metavar="PHASE=N,…")
    tagger.add_argument(
        "--progress", type=Path, default=Path("tagger-progress"), help="the folder that it resumes from"
    )
    tagger.add_argument("--start", type=Path, help="weights to go on from, in place of the base model alone")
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
    if not {"teachers", "tagger"}.isdisjoint(arguments.only):
        tokenizer_file = fetch(DEFAULT_TAGGER_MODEL, print) / "tokenizer.json"
        with open_stages(Source(train, arguments.wordnet, tokenizer_file, arguments.seed)) as stages:
            if "teachers" in arguments.only:
                fit_teachers(stages, dev, arguments.teachers_plan, arguments.progress, arguments.seed)
            if "tagger" in arguments.only:
                fit_student(stages, dev, arguments.plan, arguments.progress, arguments.start, arguments.seed)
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
