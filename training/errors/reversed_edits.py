"""Puts writers' own errors into correct sentences, in the proportions in which writers make them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from teachbs_lsp.models.tagging import UNIT
from training.data.alignment import differences
from training.data.corrected import Corrected
from training.data.example import Example, is_free, put

# Reversed in a sentence that stands alone, these give another correct sentence.
_NEED_CONTEXT = ("Tense_choice", "Modals", "Numerals", "Punctuation", "Determiners")
_LONGEST = 3
_Words = tuple[str, ...]


class ReversedEdits:
    def __init__(self, sentences: Iterable[Corrected]) -> None:
        edits, phrases = Counter[tuple[_Words, _Words]](), Counter[_Words]()
        for sentence in sentences:
            kept = tuple(c for c in sentence.corrections if c.kind not in _NEED_CONTEXT)
            correct = replace(sentence, corrections=kept).example().correct or ""
            old, new = UNIT.findall(sentence.text.lower()), UNIT.findall(correct.lower())
            phrases.update(tuple(new[at : at + n]) for n in range(1, _LONGEST + 1) for at in range(len(new) - n + 1))
            for i, i_end, j, j_end in differences(old, new):
                # A word beside an edit ties it to the places where writers make it.
                for before, after in ((1, 0), (0, 1), (0, 0)):
                    if min(i, j) >= before:
                        edits[tuple(new[j - before : j_end + after]), tuple(old[i - before : i_end + after])] += 1
        self._rates: dict[_Words, list[tuple[_Words, float]]] = defaultdict(list)
        for (right, wrong), count in edits.items():
            if (
                count >= 2
                and 0 < len(right) <= _LONGEST >= len(wrong)
                and "".join(right + wrong).replace("'", "").isalpha()
            ):
                self._rates[right].append((wrong, count / (phrases[right] + 20)))

    def add_slip(self, example: Example, rng: random.Random) -> Example:
        words = tuple(unit.text if at else unit.lower for at, unit in enumerate(example.units))
        options = [
            ((at, length, wrong), rate)
            for at in range(len(words))
            for length in range(1, min(_LONGEST, len(words) - at) + 1)
            if words[at : at + length] in self._rates and is_free(example, at, length)
            for wrong, rate in self._rates[words[at : at + length]]
        ]
        if not options:
            return example
        (at, length, wrong), _ = rng.choices(options, [rate for _, rate in options])[0]
        return put(example, at, length, ["I" if word == "i" else word for word in wrong], "reversed")
