"""How likely a writer is to put one string for another. `training/lexicon/error_model.py` fits the weights."""

import json
import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Levenshtein

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.rules.spelling.neighbours import neighbours, sound
from teachbs_lsp.rules.spelling.vocabulary import VOCABULARY_FILE, pair_count
from teachbs_lsp.scoring.formulas import zipf

WEIGHTS_FILE = VOCABULARY_FILE.with_name("weights.json")
_KEPT = 6
_KEYS = {
    key: (row, at + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for at, key in enumerate(keys)
}
_CLASSES = str.maketrans("aeiouybcdfghjklmnpqrstvwxz", "V" * 6 + "C" * 20)


class Guess(NamedTuple):
    text: str  # In lower case.
    score: float  # A log of its probability, give or take a constant.


class Difference(NamedTuple):
    """A stretch in which two spellings differ, with the letter on each side of it; "^" and "$" at the ends."""

    before: str
    meant: str
    written: str
    after: str

    @property
    def is_doubling(self) -> bool:
        letters = self.meant + self.written
        return len(letters) == 1 and letters in (self.before, self.after)

    @property
    def is_swap(self) -> bool:
        return len(self.meant) == 2 and self.meant == self.written[::-1]


def weights(name: str) -> dict[str, float]:
    return _all_weights()[name]


def forget_weights() -> None:
    """After they were fitted again."""
    _all_weights.cache_clear()
    guesses.cache_clear()


@cache
def _all_weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def differences(meant: str, written: str) -> list[Difference]:
    spans: list[tuple[int, int, int, int]] = []
    for kind, a, b, c, d in Levenshtein.opcodes(meant, written).as_list():
        if kind == "equal":
            continue
        if spans and (
            spans[-1][1] == a
            or (sorted(meant[spans[-1][0] : b]) == sorted(written[spans[-1][2] : d]) and b - spans[-1][0] == 2)
        ):
            a, _, c, _ = spans.pop()
        spans.append((a, b, c, d))
    framed = f"^{meant}$"
    return [Difference(framed[a], meant[a:b], written[c:d], framed[b + 1]) for a, b, c, d in spans]


def _are_adjacent_keys(first: str, second: str) -> bool:
    return first in _KEYS and second in _KEYS and math.dist(_KEYS[first], _KEYS[second]) < 1.2


def _names(difference: Difference) -> Iterator[str]:
    before, meant, written, after = difference
    change = f"{meant}>{written}"
    yield from (f"[{change}]", f"{before}[{change}]", f"[{change}]{after}")
    shape = "doubled" if difference.is_doubling else "swapped" if difference.is_swap else change.translate(_CLASSES)
    yield from (shape, f"{before.translate(_CLASSES)}({shape}){after.translate(_CLASSES)}")
    if any(_are_adjacent_keys(written, other) for other in ((meant,) if meant else (before, after))):
        yield f"adjacent key {len(meant)}"


def slip_features(written: str, meant: str) -> dict[str, float]:
    if " " in meant:
        first, second = meant.split()
        rarer, count = min(zipf(first), zipf(second)), pair_count(first, second)
        return {"parted": 1, "rarer part": rarer / 2, "pair count": math.log(count + 1) / 2, "pair seen": count > 0}
    distance, commonness = OSA.distance(written, meant), zipf(meant)
    features = {
        "edits": distance,
        "edits a letter": 5 * distance / len(written),
        "one edit": distance == 1,
        "zipf": commonness / 2,
        "low zipf": min(commonness, 3.5) / 2,
        "same sound": sound(written) == sound(meant),
        "same letters": sorted(written) == sorted(meant),
        "other letters": len(set(written) ^ set(meant)) / 2,
        "same initial": written[0] == meant[0],
        "same end": written[-1] == meant[-1],
        "same number": written.endswith("s") == meant.endswith("s"),
        "name": familiarity(meant) is Familiarity.UNKNOWN,
    }
    for difference in differences(meant, written):
        for name in _names(difference):
            features[name] = features.get(name, 0) + 1
    return features


def weigh(features: dict[str, float], name: str) -> float:
    known = weights(name)
    return sum(known.get(feature, 0) * value for feature, value in features.items())


@lru_cache(maxsize=5_000)
def guesses(word: str) -> tuple[Guess, ...]:
    """The few likeliest meanings of a lower-case string, the best first."""
    scored = (Guess(other, weigh(slip_features(word, other), "slips")) for other in neighbours(word))
    return tuple(sorted(scored, key=lambda guess: -guess.score)[:_KEPT])
