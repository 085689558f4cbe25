"""Trains two large taggers, which are too slow for checking, and then the shipped one to answer as they do."""

from collections.abc import Sequence
from pathlib import Path

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.tagging import TAGGER_FILE
from training.tagger.fit import Plan, fit, trained
from training.tagger.mixture import Phase
from training.tagger.stages import Stages

_TEACHER_MODEL = "FacebookAI/roberta-large"  # It has the tagger's tokenizer, so both read the same batches.
_TEACHER_RATES, _TEACHER_DROPOUT = (3e-4, 2e-4), 0.1
_STUDENT_RATE = 5e-4


def fit_teachers(stages: Stages, dev: Path, phases: Sequence[Phase], progress: Path, seed: int) -> None:
    for number, rate in enumerate(_TEACHER_RATES, 1):
        plan, file = Plan(phases, rate, _TEACHER_DROPOUT, seed=seed + number), progress / f"teacher-{number}.pt"
        fit(fetch(_TEACHER_MODEL, print), stages, dev, plan, file, file.with_suffix(".safetensors"))


def fit_student(
    stages: Stages, dev: Path, phases: Sequence[Phase], progress: Path, start: Path | None, seed: int
) -> None:
    """Where no teacher has been trained, it learns from the labels alone."""
    files = sorted(progress.glob("teacher-*.safetensors"))
    print(f"{len(files)} teachers are in {progress}")
    teachers = [trained(fetch(_TEACHER_MODEL, print), file) for file in files]
    plan = Plan(phases, _STUDENT_RATE, start=start, teachers=teachers, seed=seed)
    fit(fetch(DEFAULT_TAGGER_MODEL, print), stages, dev, plan, progress / "tagger.pt", TAGGER_FILE)
