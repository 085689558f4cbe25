"""Converts a model for the fast path: int8 where that keeps ℓ close enough, float32 otherwise."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from teachbs_lsp.models.backend import Floats, Ids
from teachbs_lsp.models.checkpoint import read_checkpoint
from teachbs_lsp.models.graph import build_calibration_graph, build_graph
from teachbs_lsp.models.onnx_backend import EMBEDDINGS_FILE, GRAPH_FILE, OnnxBackend
from teachbs_lsp.models.quantisation import Channels
from teachbs_lsp.models.tokens import tokenize

_SENTENCES = (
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
# The promised bounds are 0.1 for the mean error and 0.5 for the 99th percentile; this leaves room
# for text that is harder than the sentences above.
_MOST_MEAN_ERROR = 0.08
_MOST_HIGH_ERROR = 0.4


def _probes(tokenizer: Tokenizer, mask_id: int, longest: int) -> Iterator[tuple[Ids, Ids, Ids]]:
    """Each sentence as a batch in which every token is masked once."""
    for sentence in _SENTENCES:
        tokens = tokenize(tokenizer, sentence)
        window = tokens.window(range(1), longest)
        ids = np.tile(tokens.framed(window), (len(window), 1))
        picks = np.arange(len(window)) * (ids.shape[1] + 1) + len(tokens.prefix)
        targets = ids.flat[picks]
        ids.flat[picks] = mask_id
        yield ids, picks, targets


def convert(
    source: Path, target: Path, tokenizer: Tokenizer, mask_id: int, adapter: dict[str, Floats] | None, threads: int
) -> str:
    """Write the graph and embeddings into `target`, and return the precision that was chosen."""
    checkpoint = read_checkpoint(source)
    embeddings = np.vstack([checkpoint.embeddings, checkpoint.embeddings.mean(axis=0)]).astype(np.float16)
    probes = list(_probes(tokenizer, mask_id, len(checkpoint.positions)))

    reference = OnnxBackend(build_calibration_graph(checkpoint), embeddings, threads)
    seen = defaultdict(list)
    for ids, picks, targets in probes:
        for name, values in reference.run(ids, picks, targets=targets[:, None]).items():
            if not name.endswith("contract"):  # GELU's output is large in other channels for every word.
                seen[name].append(values)
    del reference
    exact = np.concatenate(seen.pop("target_scores"))[:, 0]
    channels = {name: Channels.of(np.concatenate(values)) for name, values in seen.items()}

    graph, precision = build_graph(checkpoint, adapter, channels), "int8"
    quantised = OnnxBackend(graph, embeddings, threads)
    errors = np.abs(np.concatenate([quantised.predict(*probe)[0] for probe in probes]) - exact)
    if not (errors.mean() <= _MOST_MEAN_ERROR and np.percentile(errors, 98) <= _MOST_HIGH_ERROR):
        graph, precision = build_graph(checkpoint, adapter, None), "float32"
    (target / GRAPH_FILE).write_bytes(graph)
    np.save(target / EMBEDDINGS_FILE, embeddings)
    return precision
