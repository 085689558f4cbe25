"""Runs a converted graph in ONNX Runtime."""

import weakref
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from teachbs_lsp.models.backend import Floats, Ids

GRAPH_FILE = "model.onnx"
EMBEDDINGS_FILE = "embeddings.npy"  # The last row is the mean of the others.
_READS_PER_MAPPING = 8


class OnnxSession:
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
        self._table = np.load(folder / EMBEDDINGS_FILE, mmap_mode="r")
        self._file, self._reads = (folder / EMBEDDINGS_FILE).open("rb"), count(1)  # A repair may remove its name.
        weakref.finalize(self, self._file.close)

    def _rows(self, ids: Ids | int) -> Floats:
        """Each row that is read brings its neighbours into memory, until the table is mapped anew."""
        table = self._table
        if next(self._reads) % _READS_PER_MAPPING == 0:
            self._table = np.memmap(self._file, table.dtype, "r", table.offset, table.shape)
        return np.asarray(table[ids], np.float32)

    def inputs(self, ids: Ids) -> dict[str, Any]:
        """A batch as the encoder's graph takes it."""
        length = ids.shape[1]
        distinct, layout = np.unique(ids * length + np.arange(length), return_inverse=True)
        embeddings = self._rows(distinct // length)
        return {"embeddings": embeddings, "positions": distinct % length, "layout": layout.reshape(ids.shape)}

    def centred(self, ids: Ids) -> Floats:
        return self._rows(ids) - self._rows(-1)
