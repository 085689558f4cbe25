"""Builds what the spelling check knows of words: which to suggest, which are terms, and which meet."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA
from safetensors.numpy import save

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.rules.spelling.neighbours import sound
from teachbs_lsp.rules.spelling.vocabulary import (
    LEAST_PAIRS,
    LETTERS,
    PAUSES,
    STEPS_PER_NAT,
    VOCABULARY_FILE,
    letter_triples,
    pair_hash,
)
from teachbs_lsp.scoring.formulas import zipf
from training.data.corpora import is_held_out, read_correct
from training.data.revisions import training_revisions
from training.lexicon.error_model import real_misspellings

_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
_OFFENSIVE = re.compile(  # Never suggested.
    r"\w*(?:fuck|shit(?!a)|bitch|whore|nigg[ae]r?s?$)\w*|(?:cunt|fag|faggot|slut|twat|asshole|arsehole|wanker|dyke|spic|kike)s?"
)
_LEAST_ZIPF = 1.3  # A rarer word is not worth suggesting.
_LEAST_USES = 4  # Of a term.
_USES_FOR_A_CORRECTION = 10  # Somebody changes even a term now and then: "runtimes" to "runtime".
_SLIPS_IN = 50  # Edited prose misspells a word less often than once in this many uses.
_BY_EAR = 25  # But this many times as often, where the slip sounds the same.


def _packed(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(sorted(words)).encode(), np.uint8)


def _in_a_byte(nats: NDArray[Any]) -> NDArray[np.uint8]:
    return np.asarray(np.clip(np.round(nats * STEPS_PER_NAT), 0, 255), np.uint8)


def _everyday_words(word_lists: Path) -> set[str]:
    texts = ((word_lists / f"{variety}-english").read_text(encoding="utf-8") for variety in ("american", "british"))
    words = {word.lower() for text in texts for word in text.split() if re.fullmatch(r"[A-Za-z][a-z']*(?<!'s)", word)}
    return {word for word in words if zipf(word) > _LEAST_ZIPF and (len(word) > 1 or word in "ai")}


def _terms(uses: Mapping[str, int], pairs: Mapping[tuple[str, str], int], slips: Counter[str]) -> set[str]:
    """Strange words that the prose uses too often for them to be slips for a word beside them."""
    common = [word for word, count in uses.items() if count > _LEAST_USES and familiarity(word) is Familiarity.COMMON]
    terms = set()
    for word, count in uses.items():
        is_strange = (
            count >= _LEAST_USES and re.fullmatch("[a-z]{3,}", word) and familiarity(word) is not Familiarity.COMMON
        )
        if is_strange and count > slips[word] * _USES_FOR_A_CORRECTION:
            near = [
                other for other, _, _ in process.extract(word, common, scorer=OSA.distance, score_cutoff=1, limit=None)
            ]
            rivals = [uses[other] * (_BY_EAR if len(word) > 6 and sound(word) == sound(other) else 1) for other in near]
            rivals += [pairs.get((word[:at], word[at:]), 0) for at in range(1, len(word))]
            if count >= _SLIPS_IN or max(rivals) < count * _SLIPS_IN:
                terms.add(word)
    return terms


def _letter_surprises(words: Iterable[str]) -> NDArray[np.uint8]:
    counts = np.full((len(LETTERS) + 1,) * 3, 0.1)
    for triple, count in Counter(triple for word in words for triple in letter_triples(word)).items():
        counts[triple] += count
    return _in_a_byte(-np.log(counts / counts.sum(axis=2, keepdims=True)))


def save_vocabulary(sentences: Sequence[str], everyday: set[str], slips: Counter[str]) -> None:
    uses, pairs = Counter[str](), Counter[tuple[str, str]]()
    for sentence in sentences:
        uses.update(_TOKEN.findall(sentence))
        pairs.update(pairwise(_TOKEN.findall(sentence.lower())))
    terms = _terms(uses, pairs, slips)
    words = everyday | {term for term in terms if len(term) > 5 and zipf(term) > _LEAST_ZIPF}
    words = {word for word in words if not _OFFENSIVE.fullmatch(word)}
    paired = words.union(PAUSES)
    kept = {
        pair_hash(*pair): count for pair, count in pairs.items() if count >= LEAST_PAIRS and paired.issuperset(pair)
    }
    arrays: dict[str, NDArray[Any]] = {
        "terms": _packed(terms),
        "usual slips": _packed(w for w, count in slips.items() if count > 1 + uses[w] * _LEAST_USES),
        "pairs": np.array(sorted(kept), np.uint32),
        "pair counts": _in_a_byte(np.log([kept[key] for key in sorted(kept)])),
        "size": np.array([uses.total()], np.uint32),
        "letter surprises": _letter_surprises(everyday),
    }
    shelves = {f"words {letter}": _packed(word for word in words if word[0] == letter) for letter in LETTERS}
    VOCABULARY_FILE.write_bytes(save(arrays | shelves))


def build_vocabulary(data: Path, word_lists: Path, wordnet: Path) -> None:
    """`data` holds train/. The sentences that judges are fitted on are left out."""
    sentences = [text for texts in read_correct(data / "train", wordnet).values() for text in texts]
    sentences += {each.mended for each in training_revisions(data / "train")}
    slips = Counter(written for written, _ in real_misspellings(data / "train"))
    save_vocabulary([text for text in sentences if not is_held_out(text, 20)], _everyday_words(word_lists), slips)
