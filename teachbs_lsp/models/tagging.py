"""The edit tagger's inputs and outputs, as training and checking both know them.

The tagger reads a sentence as units, which are its words and marks. It gives each unit an action, and
each gap between units an insertion.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import SUBJECT_PRONOUNS, SUBORDINATORS
from teachbs_lsp.models.changes import CHANGES
from teachbs_lsp.models.tokens import tokenize
from teachbs_lsp.prose.words import STAND_IN, WORD
from teachbs_lsp.scoring.formulas import rarity

TAGGER_FILE = Path(__file__).parent.parent / "data" / "tagger.safetensors"
UNIT = regex.compile(rf"{WORD.pattern}|\S")

# "replace" is by a listed word, which a head of its own chooses; "other" is by a word that is not listed.
# "join" and "swap" are with the next unit. "splice" is a comma where a sentence should end.
ACTIONS = ("keep", "delete", "replace", "other", "spell", "join", "split", "swap", "splice", *CHANGES)
NOTHING, OTHER_WORD, SENTENCE_END = "", "<other>", "<end>"
INSERTIONS = (
    NOTHING, OTHER_WORD, SENTENCE_END, ",", "-", "'", ":", "a", "an", "the",
    "of", "to", "in", "on", "at", "for", "with", "by", "from", "about", "as", "than", "into", "up", "out", "over",
    "is", "are", "was", "were", "be", "been", "being", "am", "has", "have", "had", "having", "do", "does", "did",
    "will", "would", "can", "could", "should", "may", "get", "not",
    "it", "they", "there", "we", "i", "you", "he", "she", "them", "us", "me", "him", "her", "one", "ones", "people",
    "their", "its", "his", "my", "our", "your", "this", "these", "those", "that", "which", "who", "what", "where",
    "when", "how", "if", "whether", "and", "or", "but", "so", "because", "while", "more", "most", "much", "some",
    "any", "all", "such", "other", "years", "time", "like", "ago",
)  # fmt: skip
FRAGMENTS = ("whole", "no-verb", "no-subject", "dependent")
# Penn Treebank tags. FUSED is a subject and its verb in one word, such as "it's".
TAGS = (
    "OTHER", "CC", "CD", "DT", "EX", "FUSED", "IN", "JJ", "JJR", "JJS", "MD", "NN", "NNP", "NNS", "PRP",
    "PRP$", "RB", "RP", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WRB",
)  # fmt: skip
FINITE_TAGS = frozenset({"FUSED", "MD", "VBD", "VBP", "VBZ"})
FEATURES = 8
MOST_TOKENS = 128  # A longer sentence is read in halves that overlap.
# These layers give the parts of speech, and a first look at whether the sentence needs the others.
LOWER_LAYERS = 6


@dataclass(frozen=True, slots=True)
class Input:
    """A sentence for the tagger. Its rows are the sentence's start, its units, and its end."""

    ids: list[int]
    groups: list[range]  # Each row's positions in `ids`.
    features: NDArray[np.float32]

    def pooling(self) -> NDArray[np.float32]:
        """A rows × tokens matrix that averages each row's tokens."""
        matrix = np.zeros((len(self.groups), len(self.ids)), np.float32)
        for row, group in enumerate(self.groups):
            matrix[row, group.start : group.stop] = 1 / max(len(group), 1)
        return matrix


@lru_cache(maxsize=20_000)
def _features(unit: str, token_count: int) -> tuple[float, ...]:
    """What the heads know of a unit beside the encoder's view of it."""
    if not unit[0].isalpha():
        return (0, 0, 0, 0, 0, 0, unit == ",", unit == STAND_IN)
    level = familiarity(unit)
    unknown, rare = level is Familiarity.UNKNOWN, level is Familiarity.RARE
    name = unknown and familiarity(unit.capitalize()) is not Familiarity.UNKNOWN
    return (rarity(unit) / 5 - 2, unknown, rare, name, unit[0].isupper(), min(token_count, 4) / 2, 0, 0)


def encode(tokenizer: Tokenizer, text: str) -> Input:
    tokens = tokenize(tokenizer, " " + text)  # The space gives a first word the tokens that it has elsewhere.
    ids = tokens.framed(range(len(tokens.ids)))
    groups, features = [range(1)], [(0.0,) * FEATURES]
    for unit in UNIT.finditer(text):
        group = tokens.group(unit.start() + 1, unit.end() + 1)
        groups.append(range(group.start + 1, group.stop + 1))
        features.append(_features(unit.group(), len(group)))
    return Input(ids, [*groups, range(len(ids) - 1, len(ids))], np.array([*features, features[0]], np.float32))


def opens_with_its_verb(first: str, tag: str) -> bool:
    """As a statement without a subject does. But "Returns the sum." is how reference docs are written."""
    return tag in FINITE_TAGS and (tag != "VBZ" or first.lower() in ("is", "has"))


def may_be_broken(units: Sequence[str], tags: Sequence[str]) -> bool:
    """Whether a sentence has the shape of a fragment or of a comma splice, which only the upper layers can confirm."""
    verbs = [at for at, tag in enumerate(tags) if tag in FINITE_TAGS]
    if units[-1] != "." or tags[0] == "VB":
        return False
    if not verbs or opens_with_its_verb(units[0], tags[0]):
        return True
    if units[0].lower() in SUBORDINATORS:
        return "," not in units
    subjects = (at + 1 for at in range(verbs[0], verbs[-1]) if units[at] == ",")
    return any(tags[at] == "FUSED" or (units[at].lower() in SUBJECT_PRONOUNS and at + 1 in verbs) for at in subjects)
