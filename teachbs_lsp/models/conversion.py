"""The steps that every conversion shares."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.quantisation import Channels
from teachbs_lsp.models.runtime import EMBEDDINGS_FILE

SENTENCES = (
    "The committee will meet again on Thursday to discuss next year's budget.",
    "If the file doesn't exist, the function returns an empty list and logs a warning.",
    "We measured the temperature of 48 samples (see Table 2) before and after treatment.",
    '"Where have you been?" she asked, shaking the rain from her coat.',
    "My brother go to work by the bus every days because he have not car.",
    "Thanks again for your help; I'll send the signed contract tomorrow morning.",
    "Getting started with Kubernetes",
    "Prices rose sharply in Brazil, India and Japan, although wages hardly changed.",
    "Nobody knows why the old lighthouse was painted green.",
    "Please recieve my apologies for the unusually late reply!",
    "It is often argued that knowledge requires more than a true belief.",
    "Enzymes such as amylase break starch down into simpler sugars.",
)


def save_embeddings(checkpoint: Checkpoint, target: Path) -> None:
    rows = [checkpoint.embeddings, checkpoint.embeddings.mean(axis=0)]
    np.save(target / EMBEDDINGS_FILE, np.vstack(rows, dtype=np.float16))


def measure_channels(runs: Iterable[Mapping[str, Floats]], scratch: Path) -> dict[str, Channels]:
    """The channels of each named value over all `runs`. The values wait on disk, under `scratch`."""
    widths = {}
    with TemporaryDirectory(dir=scratch) as folder:
        for outputs in runs:
            for name, values in outputs.items():
                widths[name] = values.shape[1]
                with Path(folder, name).open("ab") as file:
                    file.write(values.tobytes())
        return {
            name: Channels.of(np.fromfile(Path(folder, name), np.float32).reshape(-1, width))
            for name, width in widths.items()
        }
