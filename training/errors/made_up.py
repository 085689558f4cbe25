"""Draws correct prose, with and without errors put in."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.models.tokens import read_tokenizer
from teachbs_lsp.models.torch_backend import load_pretrained
from training.data.corpora import is_held_out, read_treebank
from training.data.corrected import Corrected
from training.data.example import Example, as_correct, parse
from training.device import DEVICE, PRECISION
from training.errors.error_patterns import ErrorPattern, confusions, read_patterns, words_of
from training.errors.misfits import Neighbours, add_misfits
from training.errors.parts_of_speech import Probe
from training.errors.reversed_edits import ReversedEdits
from training.errors.sentence_slips import STOP, finite_verbs, is_statement, join, make_fragment, restyle, unlink
from training.errors.word_slips import add_slip

_FOR_PATTERNS = 0.37  # Of the sentences. The rest is prose drawn at random.
_FOR_WORD_CHOICE = 0.3  # Of that prose: asking the masked LM for wrong words is slow.
# A source's share goes with the square root of its size, times this.
_EMPHASIS = {
    "revised": 3,
    "mended essays": 1.5,
    "manuals": 2,
    "oanc-biomedical": 1.5,
    "plos": 1.5,
    "d2l": 1.5,
    "open-logic": 1.5,
    "packaging-guide": 2,
    "python-docs": 1.5,
    "common-voice": 0.4,
    "fiction": 0.7,
}
_SENTENCES_PER_PATTERN = 80


class MadeUp:
    """`held_out` draws from the sentences that the tagger never sees. The edits of `real` are put in reversed."""

    def __init__(
        self, train: Path, correct: Mapping[str, list[str]], real: Iterable[Corrected], held_out: bool = False
    ) -> None:
        self._reversed = ReversedEdits(real)
        self.correct = {
            source: [t for t in texts if is_held_out(t, 20) == held_out] for source, texts in correct.items()
        }
        self.treebank = list(read_treebank(train / "ewt.conllu"))
        folder = fetch(DEFAULT_TAGGER_MODEL, print)
        self._model = load_pretrained(DEFAULT_TAGGER_MODEL, folder, False, DEVICE.type, 1).to(PRECISION)
        self._tokenizer = read_tokenizer(folder / "tokenizer.json")
        self._probe = Probe(self._model.base_model, self._tokenizer, self.treebank, random.Random(0))
        self._neighbours = Neighbours(self._model, self._tokenizer)
        self._hosts = _hosts([text for texts in self.correct.values() for text in texts if len(text) < 150])

    def draw(self, count: int, rng: random.Random) -> list[Example]:
        for_patterns = round(count * _FOR_PATTERNS)
        patterns = rng.choices(list(self._hosts), [len(texts) ** 0.5 for texts in self._hosts.values()], k=for_patterns)
        pattern_of = {rng.choice(self._hosts[pattern]): pattern for pattern in patterns}
        examples = []
        for example in self._probe.tag([parse(text, "patterns") for text in pattern_of], rng):
            pattern, example = pattern_of.get(example.text), as_correct(_punctuated(example))
            slipped = pattern.add_slip(example, rng) if pattern and rng.random() < 0.8 else example
            examples.append(self._with_slips(slipped, rng.random() < 0.45, rng))

        shares = [len(texts) ** 0.5 * _EMPHASIS.get(source, 1) for source, texts in self.correct.items()]
        sources = rng.choices(list(self.correct), shares, k=count - for_patterns)
        tagged = self._probe.tag([parse(rng.choice(self.correct[source]), source) for source in sources], rng)
        prose = [as_correct(_punctuated(example)) for example in tagged]
        rng.shuffle(prose)
        cut = round(len(prose) * _FOR_WORD_CHOICE)
        prose[:cut] = add_misfits(self._model, self._tokenizer, self._neighbours, prose[:cut], rng)
        short = [example for example in prose if len(example.units) < 15 and is_statement(example)]
        return examples + [self._varied(example, short, rng) for example in prose]

    def draw_correct(self, count: int, rng: random.Random) -> list[str]:
        """Sentences as their sources have them, as many from each. WordNet's are mostly phrases."""
        sources = [texts for source, texts in self.correct.items() if source != "wordnet"]
        return list(dict.fromkeys(rng.choice(rng.choice(sources)) for _ in range(count)))

    def with_one_slip(self, texts: Iterable[str], rng: random.Random) -> Iterator[Example]:
        for example in self._probe.tag([parse(text, "held out") for text in texts], rng):
            yield self._with_slips(as_correct(example), 1, rng)

    def _varied(self, example: Example, short: list[Example], rng: random.Random) -> Example:
        draw = rng.random()
        if draw < 0.2 and is_statement(example):
            if draw < 0.07:
                return make_fragment(example, rng)
            if draw < 0.14 and len(example.units) < 18:
                return join(example, rng.choice(short), rng)
            if (unlinked := unlink(example, rng)) is not example:
                return unlinked
        example = as_correct(restyle(example, rng))
        slips = rng.choices((0, 1, 2, 3), (0.25, 0.37, 0.26, 0.12))[0]
        return self._with_slips(example, min(slips, 1 + len(example.units) // 8), rng)

    def _with_slips(self, example: Example, count: int, rng: random.Random) -> Example:
        for _ in range(count):
            if rng.random() < 0.22:
                example = self._reversed.add_slip(example, rng)
            else:
                example = add_slip(example, self._neighbours.near, rng)
        may_lack_verb = any(unit.slip in ("missing-word", "reversed", "pattern") for unit in example.units)
        return replace(example, fragment="") if may_lack_verb else example


def _hosts(texts: list[str]) -> dict[ErrorPattern, list[str]]:
    """For each pattern, sentences that have its words. Few would be met by chance."""
    random.Random(0).shuffle(texts)
    places = defaultdict(list)
    for index, text in enumerate(texts):
        for word in set(UNIT.findall(text.lower())):
            places[word].append(index)

    @cache
    def having(token: str) -> set[int]:
        return {index for word in words_of(token) for index in places[word]}

    hosts = {}
    for pattern in read_patterns() + confusions():
        if sets := sorted((having(token) for token in pattern.right if words_of(token)), key=len):
            likely = (texts[index] for index in sorted(set.intersection(*sets))[:600])
            fitting = (text for text in likely if any(pattern.matches(parse(text, "").units, is_tagged=False)))
            hosts[pattern] = list(islice(fitting, _SENTENCES_PER_PATTERN))
    return {pattern: found for pattern, found in hosts.items() if found}


def _punctuated(example: Example) -> Example:
    """Mark whole sentences as such. WordNet writes them without a full stop."""
    units = example.units
    verbs = finite_verbs(units)
    if not (units[0].tag == "VB" or verbs):
        return example
    if example.source == "wordnet" and units[-1].is_word:
        if verbs and (units[0].tag[:1] == "V" or any(u.tag in ("WDT", "WP") for u in units[: verbs[0]])):
            return example
        units = (*units, STOP)
    return Example(units, example.source, "" if units[-1].is_word else "whole")
