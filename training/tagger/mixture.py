"""What training reads: real corrections, correct prose and made-up errors, in its phase's shares."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from training.data.corpora import fit_to_learn_from, read_correct
from training.data.essays import is_held_out_essay, read_essays
from training.data.example import Example, as_correct, parse
from training.data.revisions import training_revisions
from training.errors.made_up import MadeUp

_T = TypeVar("_T")
_TECHNICAL = (*["revised"] * 3, *["manuals"] * 2, "changelogs", "d2l", "open-logic", "peps", "plos", "oanc-biomedical")
_UNLIKE_MANUALS = ("fiction", "oanc-nonfiction")


class Phase(NamedTuple):
    """How many sentences of each kind one draw has."""

    revisions: int
    mended: int  # Of those revisions, as corrected. The pair teaches the edit, and not the genre.
    essays: int
    correct: int
    made_up: int
    treebank: int = 120


PHASES = {
    "made-up": Phase(0, 0, 0, 0, 16000),
    "mixed": Phase(800, 300, 1100, 2400, 11400),
    "real": Phase(5000, 2300, 5000, 1000, 2700),
    "final": Phase(4500, 3100, 4300, 2300, 1800),
}


def in_turn(items: Sequence[_T], start: int, count: int, seed: int) -> list[_T]:
    """Part of an endless series of shuffles, so that all are drawn before any is drawn again."""
    first, last = start // len(items), (start + count) // len(items)
    series = [x for n in range(first, last + 1) for x in random.Random(f"{seed} {n}").sample(items, len(items))]
    return series[start % len(items) :][:count]


class Mixture:
    def __init__(self, train: Path, wordnet: Path, seed: int) -> None:
        self._seed = seed
        self._essays = [each for each in read_essays(train / "essays.jsonl.gz") if not is_held_out_essay(each)]
        revised = training_revisions(train)
        revisions = [each for each in revised if any(c.is_learned for c in each.corrections)]
        self._revisions = revisions + [each for each in revisions if each.is_proofread]  # Those count twice.
        mended = {
            "revised": [text for each in revised for text in (each.mended, each.before)],
            "mended essays": [each.mended for each in self._essays if all(c.fix is not None for c in each.corrections)],
        }
        correct = read_correct(train, wordnet) | {name: fit_to_learn_from(texts) for name, texts in mended.items()}
        self._made_up = MadeUp(train, correct, [*self._essays, *revisions])

    def draw(self, phases: Sequence[Phase]) -> list[Example]:
        """The last of a series of draws."""
        *earlier, phase = phases
        seed, rng = self._seed, random.Random(f"{self._seed} {len(earlier)}")
        revisions = in_turn(self._revisions, sum(each.revisions for each in earlier), phase.revisions, seed)
        essays = in_turn(self._essays, sum(each.essays for each in earlier), phase.essays, seed)
        sources = rng.choices(_TECHNICAL + _UNLIKE_MANUALS, k=phase.correct)
        return [
            *(each.example(rng) for each in revisions + essays),
            *(each.as_mended() for each in revisions[: phase.mended]),
            *(as_correct(parse(rng.choice(self._made_up.correct[source]), source)) for source in sources),
            *self._made_up.draw(phase.made_up, rng),
            *rng.sample(self._made_up.treebank, phase.treebank),
        ]
