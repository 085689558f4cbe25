"""What a runtime for a masked LM provides."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

FILLERS = 32


class Backend(Protocol):
    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        """For each pick, an index into the flattened batch: its target's log-probability, and the
        log-probabilities and ids of its `FILLERS` likeliest tokens."""

    def embeddings(self, ids: Ids) -> Floats:
        """Input embeddings, less their mean over the vocabulary."""
