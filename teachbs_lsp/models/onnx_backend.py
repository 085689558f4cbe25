"""The fast path: a converted masked LM in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np

from teachbs_lsp.models.adapter import FEATURES
from teachbs_lsp.models.backend import Floats, Ids
from teachbs_lsp.models.runtime import Session

_UNUSED = {
    "targets": np.zeros((0, 1), np.int64),
    "pooling": np.zeros((0, 0), np.float32),
    "features": np.zeros((0, FEATURES), np.float32),
}


class OnnxBackend:
    def __init__(self, folder: Path, threads: int) -> None:
        self._session = Session(folder, threads)

    def run(self, ids: Ids, picks: Ids, adapt: bool = False, **inputs: Any) -> dict[str, Any]:
        return self._session.run(ids, picks, adapt=np.array(adapt), **(_UNUSED | inputs))

    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        outputs = self.run(ids, picks, targets=targets[:, None])
        return outputs["target_scores"][:, 0], outputs["filler_scores"], outputs["fillers"]

    def adapt(self, ids: Ids, pooling: Floats, features: Floats) -> Floats:
        logits: Floats = self.run(ids[None], np.arange(len(ids)), True, pooling=pooling, features=features)["logits"]
        return logits

    def embeddings(self, ids: Ids) -> Floats:
        centred: Floats = np.asarray(self._session.embeddings[ids], np.float32) - self._session.embeddings[-1]
        return centred
