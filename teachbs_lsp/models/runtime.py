"""Runs a converted graph in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from teachbs_lsp.models.backend import Floats, Ids

GRAPH_FILE = "model.onnx"
EMBEDDINGS_FILE = "embeddings.npy"  # The last row is the mean of the others.


class Session:
    def __init__(self, graph: Path, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # It would remember a plan for every shape of input.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # No CPU between runs.
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._names = [output.name for output in self._session.get_outputs()]

    def run(self, **inputs: Any) -> dict[str, Any]:
        """Every output, by name."""
        return dict(zip(self._names, self._session.run(self._names, inputs), strict=True))


class Embeddings:
    def __init__(self, folder: Path) -> None:
        # Mapped, so only the rows of tokens that were met take memory.
        self._table = np.load(folder / EMBEDDINGS_FILE, mmap_mode="r")

    def inputs(self, ids: Ids) -> dict[str, Any]:
        """A batch as the encoder's graph takes it."""
        length = ids.shape[1]
        distinct, layout = np.unique(ids * length + np.arange(length), return_inverse=True)
        embeddings = np.asarray(self._table[distinct // length], np.float32)
        return {"embeddings": embeddings, "positions": distinct % length, "layout": layout.reshape(ids.shape)}

    def centred(self, ids: Ids) -> Floats:
        centred: Floats = np.asarray(self._table[ids], np.float32) - self._table[-1]
        return centred
