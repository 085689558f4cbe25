"""Runs a converted encoder in ONNX Runtime, whatever its head."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from teachbs_lsp.models.backend import Ids

GRAPH_FILE = "model.onnx"
EMBEDDINGS_FILE = "embeddings.npy"  # The last row is the mean of the others.


class Session:
    def __init__(self, folder: Path, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # It would remember a plan for every shape of input.
        options.add_session_config_entry("session.force_spinning_stop", "1")  # No CPU between runs.
        self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"])
        # Mapped, so only the rows of tokens that were met take memory.
        self.embeddings = np.load(folder / EMBEDDINGS_FILE, mmap_mode="r")

    def run(self, ids: Ids, picks: Ids, **inputs: Any) -> dict[str, Any]:
        """Every output, by name. `picks` index the flattened batch `ids`, and `inputs` are those of the head."""
        length = ids.shape[1]
        distinct, layout = np.unique(ids * length + np.arange(length), return_inverse=True)
        feed = {
            "embeddings": np.asarray(self.embeddings[distinct // length], np.float32),
            "positions": distinct % length,
            "layout": layout.reshape(ids.shape),
            "picks": picks,
            **inputs,
        }
        names = [output.name for output in self._session.get_outputs()]
        return dict(zip(names, self._session.run(names, feed), strict=True))
