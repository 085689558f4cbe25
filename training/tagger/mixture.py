"""What each stage of training reads: real corrections, correct prose and made-up errors, in its phase's shares."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from training.data.corrected import Corrected
from training.data.essays import is_held_out_essay, read_essays
from training.data.example import Example, as_correct, parse
from training.data.revisions import training_revisions
from training.errors.made_up import MadeUp

_T = TypeVar("_T")
_TECHNICAL = ("manuals", "manuals", "manuals", "changelogs", "d2l", "open-logic", "plos", "oanc-biomedical")
_UNLIKE_MANUALS = ("fiction", "oanc-nonfiction")
_PLAIN_KINDS = ("spelling", "doubled")


class Phase(NamedTuple):
    """How many sentences of each kind a stage has."""

    revisions: int
    mended: int  # Of those revisions, as corrected. The pair teaches the edit, and not the genre.
    essays: int
    plain: int  # Revisions and essays with no error of grammar. They teach little, so their turn comes more slowly.
    correct: int
    made_up: int
    treebank: int = 50


PHASES = {
    "made-up": Phase(0, 0, 900, 600, 0, 5000),
    "real": Phase(2100, 900, 1700, 500, 300, 1100),
    "final": Phase(1900, 1200, 1500, 500, 700, 800),
}


def in_turn(items: Sequence[_T], start: int, count: int, seed: int) -> list[_T]:
    """Part of an endless series of shuffles, so that all are drawn before any is drawn again."""
    first, last = start // len(items), (start + count) // len(items)
    series = [x for n in range(first, last + 1) for x in random.Random(f"{seed} {n}").sample(items, len(items))]
    return series[start % len(items) :][:count]


def _is_plain(sentence: Corrected) -> bool:
    return all(each.kind.lower() in _PLAIN_KINDS for each in sentence.corrections if each.is_learned)


class Mixture:
    def __init__(self, train: Path, wordnet: Path, seed: int) -> None:
        self._seed = seed
        essays = [each for each in read_essays(train / "essays.jsonl.gz") if not is_held_out_essay(each)]
        revisions = [each for each in training_revisions(train) if any(c.is_learned for c in each.corrections)]
        self._made_up = MadeUp(train, wordnet, [*essays, *revisions])
        self._plain = [each for each in (*essays, *revisions) if _is_plain(each)]
        self._essays, self._revisions = ([each for each in kind if not _is_plain(each)] for kind in (essays, revisions))
        self._revisions += [each for each in self._revisions if each.is_proofread]  # Those count twice.

    def draw(self, phases: Sequence[str]) -> list[Example]:
        """For the last of these stages."""
        *earlier, phase = (PHASES[name] for name in phases)
        seed, rng = self._seed, random.Random(f"{self._seed} {len(earlier)}")
        revisions = in_turn(self._revisions, sum(each.revisions for each in earlier), phase.revisions, seed)
        essays = in_turn(self._essays, sum(each.essays for each in earlier), phase.essays, seed)
        plain = in_turn(self._plain, sum(each.plain for each in earlier), phase.plain, seed)
        sources = rng.choices(_TECHNICAL + _UNLIKE_MANUALS, k=phase.correct)
        return [
            *(each.example(rng) for each in revisions + essays + plain),
            *(each.as_mended() for each in revisions[: phase.mended]),
            *(as_correct(parse(rng.choice(self._made_up.correct[source]), source)) for source in sources),
            *self._made_up.draw(phase.made_up, rng),
            *rng.sample(self._made_up.treebank, phase.treebank),
        ]
