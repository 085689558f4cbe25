"""The fast path: a converted masked LM in ONNX Runtime."""

from pathlib import Path
from typing import Any

from teachbs_lsp.models.backend import Floats, Ids
from teachbs_lsp.models.runtime import GRAPH_FILE, Embeddings, OnnxSession


class OnnxBackend:
    def __init__(self, folder: Path, threads: int) -> None:
        self._session, self._embeddings = OnnxSession(folder / GRAPH_FILE, threads), Embeddings(folder)

    def run(self, ids: Ids, picks: Ids, targets: Ids) -> dict[str, Any]:
        return self._session.run(**self._embeddings.inputs(ids), picks=picks, targets=targets[:, None])

    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        outputs = self.run(ids, picks, targets)
        return outputs["target_scores"][:, 0], outputs["filler_scores"], outputs["fillers"]

    def embeddings(self, ids: Ids) -> Floats:
        return self._embeddings.centred(ids)
