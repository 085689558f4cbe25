"""Rebuild the lexicon, the tagger, the judge and the scores' calibration."""

import argparse
from pathlib import Path

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.tagging import TAGGER_FILE
from training.tagger.fit import Plan, fit
from training.tagger.mixture import PHASES, Mixture

_STEPS = ("lexicon", "tagger", "judge", "sureness", "scores")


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
    tagger = parser.add_argument_group("the tagger")
    tagger.add_argument("--plan", nargs="+", type=_stages, default=[["real"] * 10, ["final"] * 6], metavar="PHASE=N")
    tagger.add_argument("--progress", type=Path, default=Path("tagger-progress.pt"), help="where it resumes from")
    tagger.add_argument("--from-scratch", action="store_true", help="do not go on from the shipped weights")
    tagger.add_argument("--frozen-layers", type=int, default=0, help="how many of the lowest layers stay as they are")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    train, dev = arguments.data / "train", arguments.data / "dev"
    if "tagger" in arguments.only:
        phases = [phase for stages in arguments.plan for phase in stages]
        plan = Plan(phases, None if arguments.from_scratch else TAGGER_FILE, arguments.frozen_layers, arguments.seed)
        mixture = Mixture(train, arguments.wordnet, arguments.seed)
        fit(fetch(DEFAULT_TAGGER_MODEL, print), mixture, dev, plan, arguments.progress, TAGGER_FILE)


if __name__ == "__main__":
    main()
