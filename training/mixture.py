"""Prepares the corpora once, then draws each epoch's examples from them."""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import wordfreq
from tokenizers import Tokenizer

from teachbs_lsp.english.forms import inflect
from teachbs_lsp.english.lexicon import Standing, standing
from training.corpora import read_essays, read_prose, read_treebank, read_wordnet
from training.example import Example
from training.misfits import Neighbours, add_misfits
from training.sentence_slips import STOP, finite_verbs, is_statement, join, make_fragment, restyle, unlink
from training.tagger import Tagger
from training.word_slips import add_slip

_ESSAY_REPEATS = 2


@dataclass(frozen=True)
class Material:
    essays: list[Example]
    correct: list[Example]
    near: dict[str, list[str]]
    rare_words: dict[str, list[str]]


def prepare(model: Any, tokenizer: Tokenizer, data: Path, wordnet: Path, rng: random.Random) -> Material:
    treebank = list(read_treebank(data / "ewt.conllu"))
    tagger = Tagger(model.base_model, tokenizer, treebank, rng)
    tagged = tagger.tag([*read_prose(data / "prose", rng), *read_wordnet(wordnet)])
    correct = [example for example in map(_punctuated, tagged) if example.fragment or rng.random() < 0.25]
    neighbours = Neighbours(model, tokenizer)
    correct = list(add_misfits(model, tokenizer, neighbours, correct + treebank, rng))
    essays = list(tagger.tag(list(read_essays(data / "realec.jsonl"))))
    rare = [word for word in wordfreq.top_n_list("en", 70_000)[15_000:] if standing(word) is not Standing.UNKNOWN]
    rare_words = {tag: [w for w in rare if inflect(w, tag) == w] for tag in ("NN", "NNS", "JJ", "VBD", "VBZ", "VBN")}
    return Material(essays, correct, neighbours.near, rare_words)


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


def draw_epoch(material: Material, rng: random.Random) -> list[Example]:
    short = [example for example in material.correct if len(example.units) < 15 and is_statement(example)]
    examples = []
    for example in material.correct:
        draw = rng.random()
        if draw < 0.1 and is_statement(example):
            example = make_fragment(example, rng)
        elif draw < 0.18 and len(example.units) < 18 and is_statement(example):
            example = join(example, rng.choice(short), rng)
        elif draw < 0.3 and is_statement(example):
            example = unlink(example, rng)
        else:
            example = restyle(example, material.rare_words, rng)
            for _ in range(rng.choices((0, 1, 2), (0.25, 0.55, 0.2))[0] + (len(example.units) > 24 and draw > 0.7)):
                example = add_slip(example, material.near, rng)
        examples.append(example)
    for essay in material.essays * _ESSAY_REPEATS:
        examples.append(add_slip(essay, material.near, rng) if rng.random() < 0.35 else essay)
    return [replace(e, fragment="") if _lost_a_word(e) else e for e in examples]


def _lost_a_word(example: Example) -> bool:
    """Such a sentence may or may not have become a fragment."""
    return any(unit.slip in ("missing-word", "verb-form") for unit in example.units)
