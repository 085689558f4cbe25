"""The fast path: a converted model in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from teachbs_lsp.models.adapter import FEATURES
from teachbs_lsp.models.backend import Floats, Ids

GRAPH_FILE = "model.onnx"
EMBEDDINGS_FILE = "embeddings.npy"  # The last row is the mean of the others.

_UNUSED = {
    "targets": np.zeros((0, 1), np.int64),
    "pooling": np.zeros((0, 0), np.float32),
    "features": np.zeros((0, FEATURES), np.float32),
}


class OnnxBackend:
    def __init__(self, graph: bytes | str, embeddings: Any, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # It would remember a plan for every shape of input.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # No CPU between runs.
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._embeddings = embeddings

    @classmethod
    def load(cls, folder: Path, threads: int) -> "OnnxBackend":
        # Mapped, so only the rows of tokens that were met take memory.
        return cls(str(folder / GRAPH_FILE), np.load(folder / EMBEDDINGS_FILE, mmap_mode="r"), threads)

    def run(self, ids: Ids, picks: Ids, adapt: bool = False, **inputs: Any) -> dict[str, Any]:
        length = ids.shape[1]
        distinct, layout = np.unique(ids * length + np.arange(length), return_inverse=True)
        feed = {
            **_UNUSED,
            "embeddings": np.asarray(self._embeddings[distinct // length], np.float32),
            "positions": distinct % length,
            "layout": layout.reshape(ids.shape),
            "picks": picks,
            "adapt": np.array(adapt),
            **inputs,
        }
        names = [output.name for output in self._session.get_outputs()]
        return dict(zip(names, self._session.run(names, feed), strict=True))

    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        outputs = self.run(ids, picks, targets=targets[:, None])
        return outputs["target_scores"][:, 0], outputs["filler_scores"], outputs["fillers"]

    def adapt(self, ids: Ids, pooling: Floats, features: Floats) -> Floats:
        logits: Floats = self.run(ids[None], np.arange(len(ids)), True, pooling=pooling, features=features)["logits"]
        return logits

    def embeddings(self, ids: Ids) -> Floats:
        centred: Floats = np.asarray(self._embeddings[ids], np.float32) - self._embeddings[-1]
        return centred
