"""The grammar adapter's inputs, outputs and weight file, as training and both backends know them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.models.digests import file_digest
from teachbs_lsp.scoring.fluency import rarity

ADAPTER_FILE = Path(__file__).parent.parent / "data" / "adapter.safetensors"

KINDS = (
    "agreement", "verb-form", "article", "number", "confused-word", "word-order", "missing-word",
    "extra-word", "preposition", "word-form", "spelling",
)  # fmt: skip
FRAGMENTS = ("whole", "no-verb", "no-subject", "dependent")
# Penn Treebank tags. FUSED is a subject and its verb in one word, such as "it's".
TAGS = (
    "OTHER", "CC", "CD", "DT", "EX", "FUSED", "IN", "JJ", "JJR", "JJS", "MD", "NN", "NNP", "NNS", "PRP",
    "PRP$", "RB", "RP", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WRB",
)  # fmt: skip
FINITE_TAGS = frozenset({"FUSED", "MD", "VBD", "VBP", "VBZ"})

# Columns of the head's output. The first four are independent logits; the slices are softmaxes.
SLIP, CHOICE, FUSED_JOIN, COMMA_JOIN = range(4)
FRAGMENT = slice(4, 4 + len(FRAGMENTS))
KIND = slice(FRAGMENT.stop, FRAGMENT.stop + len(KINDS))
TAG = slice(KIND.stop, KIND.stop + len(TAGS))
OUTPUTS = TAG.stop
FEATURES = 5

# The linear layers of an encoder layer, each with a low-rank branch `{layer}.{name}.down` and `.up`.
LINEARS = ("query", "key", "value", "mix", "expand", "contract")


def word_features(word: str, token_count: int) -> tuple[float, ...]:
    """What the head knows of a word beside the encoder's view of it."""
    level = standing(word)
    unknown = level is Standing.UNKNOWN and word.isalpha()
    return (rarity(word) / 5 - 2, unknown, level is Standing.RARE, word[0].isupper(), min(token_count, 4) / 2)


def pooling(groups: Sequence[range], offset: int, length: int) -> NDArray[np.float32]:
    """A words × tokens matrix that averages each word's tokens; `offset` is added to their positions."""
    matrix = np.zeros((len(groups), length), np.float32)
    for row, group in enumerate(groups):
        matrix[row, group.start + offset : group.stop + offset] = 1 / max(len(group), 1)
    return matrix


def adapter_for(weights_file: Path) -> dict[str, NDArray[np.float32]] | None:
    """The adapter's weights, if it was trained on exactly these base weights."""
    with safe_open(ADAPTER_FILE, "np") as file:
        if not weights_file.is_file() or file.metadata()["base_sha256"] != file_digest(weights_file):
            return None
        return {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
