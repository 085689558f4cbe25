"""Rebuild the lexicon, the tagger, the judge and the scores' calibration."""

import argparse
import random
from pathlib import Path

import torch
from tokenizers import Tokenizer

from teachbs_lsp.core.model_names import DEFAULT_MODEL, DEFAULT_TAGGER_MODEL
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.pretrained import load_pretrained
from teachbs_lsp.models.tagging import TAGGER_FILE
from teachbs_lsp.models.tokens import configure
from teachbs_lsp.workspace.checkers import open_checker
from training.calibrate import calibrate
from training.fit import fit
from training.forms import build_forms
from training.frequencies import build_frequencies
from training.judge import fit_judges, fit_suspicion, held_out_cases
from training.lexicon import build_lexicon
from training.mixture import Mixture
from training.names import build_names
from training.network import PRECISION
from training.regional import build_regional
from training.spelling import fit_spelling
from training.thresholds import fit_thresholds
from training.vocabulary import build_vocabulary

_STEPS = ("lexicon", "tagger", "judge", "scores")


def _mixture(arguments: argparse.Namespace, held_out: bool) -> Mixture:
    torch.manual_seed(arguments.seed)
    folder = fetch(DEFAULT_MODEL, print)
    model = load_pretrained(DEFAULT_MODEL, folder, False, "cpu", 1).to(PRECISION)
    tokenizer = configure(Tokenizer.from_file(str(folder / "tokenizer.json")))
    return Mixture(model, tokenizer, arguments.data / "train", arguments.wordnet, held_out)


def _checker() -> Checker:
    checker = open_checker(Settings(), print)
    checker.prepare_tagger(Settings(), print)
    return checker


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=_STEPS)
    parser.add_argument("--progress", type=Path, default=Path("tagger-progress.pt"), help="where training resumes from")
    parser.add_argument("--stages", type=int, default=40, help="each is 5,000 sentences")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet's data.* files")
    parser.add_argument("--word-lists", type=Path, default=Path("/usr/share/dict"), help="SCOWL's word lists")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    if "lexicon" in arguments.only:
        build_lexicon(arguments.word_lists, arguments.wordnet)
        build_names(arguments.word_lists, arguments.wordnet)
        build_regional(arguments.word_lists)
        build_vocabulary(arguments.data, arguments.word_lists, arguments.wordnet)
        build_forms()
        build_frequencies()
    if "tagger" in arguments.only:
        base, mixture = fetch(DEFAULT_TAGGER_MODEL, print), _mixture(arguments, held_out=False)
        fit(base, mixture, arguments.stages, arguments.seed, arguments.progress, TAGGER_FILE)
    if "judge" in arguments.only:
        mixture, rng = _mixture(arguments, held_out=True), random.Random(arguments.seed)
        cases = held_out_cases(mixture, arguments.data / "train", rng)
        fit_suspicion([*cases["essays"], *cases["made up"]], rng)
        checker = _checker()
        fit_spelling(checker, arguments.data, arguments.wordnet, arguments.seed)
        fit_judges(checker, cases)
        fit_thresholds(checker, arguments.data / "dev", [*cases["made up"], *cases["clean"]])
    if "scores" in arguments.only:
        calibrate(_checker(), arguments.data / "train")


if __name__ == "__main__":
    main()
