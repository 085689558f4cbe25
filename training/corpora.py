"""Reads the training corpora."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import sentencex

from teachbs_lsp.models.adapter import FINITE_TAGS, TAGS
from teachbs_lsp.prose.words import STAND_IN
from training.example import Example, parse

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_SENTENCES_PER_SOURCE = 11_000
_TECHNICAL = ("plos", "python-docs", "rust-book")  # These get half the share.
_MERGED_TAGS = {"NNPS": "NNP", "PDT": "DT", "RBR": "RB", "RBS": "RB", "WP$": "WP"}


def read_essays(path: Path) -> Iterator[Example]:
    """REALEC, with its annotators' error labels."""
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        example = parse(row["text"].translate(_STRAIGHT), "essays")
        errors = [(start, end) for start, end, is_error in row["tokens"] if is_error]
        units = [
            replace(unit, slip="any") if any(a < end and start < b for a, b in errors) else unit
            for unit, (start, end) in zip(example.units, example.spans(), strict=True)
        ]
        yield replace(example, units=tuple(units))


def read_treebank(path: Path) -> Iterator[Example]:
    """UD English EWT, with its annotators' part-of-speech tags."""
    for block in path.read_text(encoding="utf-8").translate(_STRAIGHT).strip().split("\n\n"):
        text = next(line[9:] for line in block.splitlines() if line.startswith("# text = "))
        tokens, at = [], 0
        for row in (line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)):
            if (start := text.find(row[1], at)) >= 0:
                at = start + len(row[1])
                tokens.append((start, at, _MERGED_TAGS.get(row[4], row[4]), "Typo=Yes" in row[5]))
        example, units = parse(text, "treebank"), []
        for unit, (start, end) in zip(example.units, example.spans(), strict=True):
            inside = [(tag, typo) for a, b, tag, typo in tokens if a < end and start < b] or [("OTHER", False)]
            tag = "FUSED" if any(later in FINITE_TAGS for later, _ in inside[1:]) else inside[0][0]
            slip = "unsure" if any(typo for _, typo in inside) else ""
            units.append(replace(unit, tag=tag if tag in TAGS else "OTHER", slip=slip))
        yield replace(example, units=tuple(units))


def read_prose_sentences(path: Path) -> list[str]:
    text = re.sub(r"`[^`\n]+`|https?://\S+\w", STAND_IN, path.read_text(encoding="utf-8").translate(_STRAIGHT))
    sentences = (sentence.split() for part in text.split("\n\n") for sentence in sentencex.segment("en", part))
    return sorted({" ".join(words) for words in sentences if 2 <= len(words) <= 38})


def read_prose(folder: Path, rng: random.Random) -> Iterator[Example]:
    for path in sorted(folder.glob("*.txt")):
        sentences = read_prose_sentences(path)
        cap = _SENTENCES_PER_SOURCE // 2 if path.stem in _TECHNICAL else _SENTENCES_PER_SOURCE
        for sentence in rng.sample(sentences, min(cap, len(sentences))):
            yield parse(sentence, path.stem)


def read_wordnet(folder: Path) -> Iterator[Example]:
    """WordNet's usage examples: the everyday and figurative English that the other sources lack."""
    phrases = {
        phrase.strip()
        for part in ("noun", "verb", "adj", "adv")
        for phrase in re.findall(r'"([^"\n]+)"', (folder / f"data.{part}").read_text(encoding="latin-1"))
    }
    for phrase in sorted(phrases):
        if 2 <= len(phrase.split()) <= 38 and re.fullmatch(r"[A-Za-z][\w ,;'?!.-]+", phrase):
            yield parse(phrase[0].upper() + phrase[1:], "wordnet")
