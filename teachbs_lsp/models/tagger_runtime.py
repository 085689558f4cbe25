"""Runs the tagger's three graphs on batches of sentences that have one length in tokens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.tagging import FEATURES, Input

GRAPH_FILES = ("lower.onnx", "upper.onnx", "words.onnx")
WORDS_FILE = "words.json"


def _row_inputs(inputs: Sequence[Input]) -> dict[str, Any]:
    length, rows = len(inputs[0].ids), max(len(one.groups) for one in inputs)
    pooling = np.zeros((len(inputs), rows, length), np.float32)
    features = np.zeros((len(inputs), rows, FEATURES), np.float32)
    for at, one in enumerate(inputs):
        pooling[at, : len(one.groups)], features[at, : len(one.groups)] = one.pooling(), one.features
    return {"pooling": pooling, "features": features, "picks": np.arange(len(inputs) * length)}


class TaggerGraphs:
    """A run takes one thread, so that any number of threads can share one copy of the weights."""

    def __init__(self, folder: Path) -> None:
        from teachbs_lsp.models.runtime import Embeddings, OnnxSession  # Stored results need no ONNX Runtime.

        self._embeddings = Embeddings(folder)
        self._lower, self._upper, self._words = (OnnxSession(folder / name, 1) for name in GRAPH_FILES)

    def lower(self, inputs: Sequence[Input]) -> dict[str, Floats]:
        return self._lower.run(**self._embeddings.inputs(np.array([one.ids for one in inputs])), **_row_inputs(inputs))

    def upper(self, inputs: Sequence[Input], states: Floats) -> dict[str, Floats]:
        layout = np.zeros((len(inputs), len(inputs[0].ids)), np.int64)  # Only its shape is read.
        return self._upper.run(embeddings=states.reshape(layout.size, -1), layout=layout, **_row_inputs(inputs))

    def words(self, rows: Floats) -> dict[str, Floats]:
        return self._words.run(rows=rows)
