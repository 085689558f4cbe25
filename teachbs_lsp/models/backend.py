"""What a runtime for a masked LM provides, and whether the optional one, torch, is installed."""

import sys
from importlib.util import find_spec
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from teachbs_lsp.core.errors import ModelError

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

FILLERS = 32


class Backend(Protocol):
    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        """For each pick, an index into the flattened batch: its target's log-probability, and the
        log-probabilities and ids of its `FILLERS` likeliest tokens."""

    def embeddings(self, ids: Ids) -> Floats:
        """Input embeddings, less their mean over the vocabulary."""


def require_torch(what: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable  # Often not the one on PATH.
        raise ModelError(
            f'{what} needs torch and transformers. Add them with `{python} -m pip install "teachbs-lsp[torch]"` '
            "(under pipx: `pipx inject teachbs-lsp torch transformers`)."
        )
