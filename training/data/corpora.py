"""Reads the training corpora."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import sentencex

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.models.tagging import FINITE_TAGS, TAGS
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.formats import find_format
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import STAND_IN
from training.data.example import Example, parse

STRAIGHT = str.maketrans("‘’“”", "''\"\"")
# The tagger sees neither their revisions nor their files, so the judge learns how it does on a new manual.
_HELD_OUT_SOURCES = ("astaxie/", "conan-io/", "milvus-io/", "PaddlePaddle/", "plfa/", "reactjs/", "swiftlang/")
_MERGED_TAGS = {"NNPS": "NNP", "PDT": "DT", "RBR": "RB", "RBS": "RB", "WP$": "WP"}


def is_held_out(key: str, one_in: int) -> bool:
    """Whether an essay or sentence is kept from the tagger, so that the judge can be fitted on it."""
    return zlib.crc32(key.encode()) % one_in == 0


def is_held_out_source(name: str) -> bool:
    """`name` is a repository's, or a path that starts with it."""
    return name.startswith(_HELD_OUT_SOURCES)


def is_for_tuning(key: str) -> bool:
    """Thresholds and checkpoints are chosen on one half of the dev data. The key names a document, or is the text."""
    return is_held_out(key, 2)


def read_lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")


def read_treebank(path: Path) -> Iterator[Example]:
    """UD English EWT, with its annotators' part-of-speech tags."""
    for block in path.read_text(encoding="utf-8").translate(STRAIGHT).strip().split("\n\n"):
        text = next(line[9:] for line in block.splitlines() if line.startswith("# text = "))
        tokens, at = [], 0
        for row in (line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)):
            if (start := text.find(row[1], at)) >= 0:
                at = start + len(row[1])
                tokens.append((start, at, _MERGED_TAGS.get(row[4], row[4])))
        example, units = parse(text, "treebank"), []
        for unit, (start, end) in zip(example.units, example.spans(), strict=True):
            inside = [tag for a, b, tag in tokens if a < end and start < b] or ["OTHER"]
            tag = "FUSED" if FINITE_TAGS.intersection(inside[1:]) else inside[0]
            units.append(replace(unit, tag=tag if tag in TAGS else "OTHER"))
        yield replace(example, units=tuple(units))


def read_prose_sentences(path: Path) -> list[str]:
    text = re.sub(r"`[^`\n]+`|https?://\S+\w", STAND_IN, path.read_text(encoding="utf-8").translate(STRAIGHT))
    sentences = (sentence.split() for part in text.split("\n\n") for sentence in sentencex.segment("en", part))
    return sorted({" ".join(words) for words in sentences if 2 <= len(words) <= 38})


def scanned(path: Path) -> Iterator[tuple[str, list[Sentence]]]:
    """Each document's name, and its prose as the scanners deliver it: with headings, items, cells and stand-ins."""
    for row in map(json.loads, read_lines(path)):
        prose = read_prose(row["text"], Syntax(find_format(None, row["path"]) or "plaintext"))
        yield row["path"], list(prose.sentences_once())


def fit_to_learn_from(texts: Iterable[str]) -> list[str]:
    return sorted({text for text in texts if len(text.split()) <= 45 and re.search("[a-z]{2}", text)})


def read_document_sentences(path: Path) -> list[str]:
    documents = (sentences for name, sentences in scanned(path) if not is_held_out_source(name))
    return fit_to_learn_from(sentence.text for sentences in documents for sentence in sentences)


def read_correct(data: Path, wordnet: Path) -> dict[str, list[str]]:
    """The sentences that are taken to be right, by source."""
    sources = {path.stem: read_prose_sentences(path) for path in sorted(data.glob("prose/*.txt"))}
    for path in sorted(data.glob("sentences/*.txt.gz")):
        lines = (re.sub(r"`+[^`]+`+", STAND_IN, line.translate(STRAIGHT)) for line in read_lines(path))
        sources[path.name.split(".")[0]] = [line for line in lines if 2 <= len(line.split()) <= 45]
    for path in sorted(data.glob("documents/*.jsonl.gz")):
        sources[path.name.split(".")[0]] = read_document_sentences(path)
    return sources | {"wordnet": list(read_wordnet(wordnet))}


def read_wordnet(folder: Path) -> Iterator[str]:
    """WordNet's usage examples: the everyday and figurative English that the other sources lack."""
    phrases = {
        phrase.strip()
        for part in ("noun", "verb", "adj", "adv")
        for phrase in re.findall(r'"([^"\n]+)"', (folder / f"data.{part}").read_text(encoding="latin-1"))
    }
    for phrase in sorted(phrases):
        if 2 <= len(phrase.split()) <= 38 and re.fullmatch(r"[A-Za-z][\w ,;'?!.-]+", phrase):
            yield phrase[0].upper() + phrase[1:]
