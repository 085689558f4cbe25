"""Draws the examples: real essays, and correct prose with and without errors put in."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import wordfreq
from tokenizers import Tokenizer

from teachbs_lsp.english.forms import inflect
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.models.tagging import UNIT
from training.corpora import is_held_out, read_correct, read_treebank
from training.error_patterns import Pattern, confusions, read_patterns, words_of
from training.essays import read_essays
from training.example import Example, as_correct, parse
from training.misfits import Neighbours, add_misfits
from training.parts_of_speech import Probe
from training.reversed_edits import ReversedEdits
from training.sentence_slips import STOP, finite_verbs, is_statement, join, make_fragment, restyle, unlink
from training.word_slips import add_slip

# Shares of the sentences. The rest is prose drawn at random.
_ESSAYS, _TREEBANK, _FOR_PATTERNS = 0.27, 0.01, 0.27
_FOR_WORD_CHOICE = 0.35  # Of the prose: asking the masked LM for wrong words is slow.
# A source's share goes with the square root of its size, times this.
_EMPHASIS = {
    "d2l": 1.5,
    "open-logic": 1.5,
    "packaging-guide": 2,
    "python-docs": 1.5,
    "common-voice": 0.4,
    "fiction": 0.7,
}
_SENTENCES_PER_PATTERN = 80


class Mixture:
    """`held_out` draws from the essays and sentences that the tagger never sees."""

    def __init__(self, model: Any, tokenizer: Tokenizer, data: Path, wordnet: Path, held_out: bool = False) -> None:
        self._model, self._tokenizer = model, tokenizer
        essays = read_essays(data / "essays.jsonl.gz")
        self.essays = [sentence for sentence in essays if is_held_out(sentence.essay, 12) == held_out]
        self._reversed = ReversedEdits(self.essays)
        self._correct = {
            source: [text for text in texts if is_held_out(text, 20) == held_out]
            for source, texts in read_correct(data, wordnet).items()
        }
        self._treebank = list(read_treebank(data / "ewt.conllu"))
        self._probe = Probe(model.base_model, tokenizer, self._treebank, random.Random(0))
        self._neighbours = Neighbours(model, tokenizer)
        rare = [word for word in wordfreq.top_n_list("en", 70_000)[15_000:] if standing(word) is not Standing.UNKNOWN]
        self._rare = {
            tag: [w for w in rare if inflect(w, tag) == w] for tag in ("NN", "NNS", "JJ", "VBD", "VBZ", "VBN")
        }
        self._hosts = _hosts([text for texts in self._correct.values() for text in texts if len(text) < 150])

    def draw(self, count: int, rng: random.Random) -> list[Example]:
        examples = rng.sample(self._treebank, round(count * _TREEBANK))
        examples += [sentence.example(rng) for sentence in rng.sample(self.essays, round(count * _ESSAYS))]
        return examples + self.draw_prose(count - len(examples), rng, round(count * _FOR_PATTERNS))

    def draw_prose(self, count: int, rng: random.Random, for_patterns: int) -> list[Example]:
        patterns = rng.choices(list(self._hosts), [len(texts) ** 0.5 for texts in self._hosts.values()], k=for_patterns)
        pattern_of = {rng.choice(self._hosts[pattern]): pattern for pattern in patterns}
        examples = []
        for example in self._probe.tag([parse(text, "patterns") for text in pattern_of], rng):
            pattern, example = pattern_of.get(example.text), as_correct(_punctuated(example))
            slipped = pattern.add_slip(example, rng) if pattern and rng.random() < 0.8 else example
            examples.append(self._with_slips(slipped, rng.random() < 0.45, rng))

        shares = [len(texts) ** 0.5 * _EMPHASIS.get(source, 1) for source, texts in self._correct.items()]
        sources = rng.choices(list(self._correct), shares, k=count - for_patterns)
        tagged = self._probe.tag([parse(rng.choice(self._correct[source]), source) for source in sources], rng)
        prose = [as_correct(_punctuated(example)) for example in tagged]
        rng.shuffle(prose)
        cut = round(len(prose) * _FOR_WORD_CHOICE)
        prose[:cut] = add_misfits(self._model, self._tokenizer, self._neighbours, prose[:cut], rng)
        short = [example for example in prose if len(example.units) < 15 and is_statement(example)]
        return examples + [self._varied(example, short, rng) for example in prose]

    def draw_correct(self, count: int, rng: random.Random) -> list[str]:
        """Sentences as their sources have them, as many from each. WordNet's are mostly phrases."""
        sources = [texts for source, texts in self._correct.items() if source != "wordnet"]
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
        example = as_correct(restyle(example, self._rare, rng))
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


def _hosts(texts: list[str]) -> dict[Pattern, list[str]]:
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
