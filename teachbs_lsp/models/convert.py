"""Converts a masked LM for the fast path: int8 where that keeps ℓ close enough, float32 otherwise."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from tokenizers import Tokenizer

from teachbs_lsp.models.backend import FILLERS, Floats, Ids
from teachbs_lsp.models.checkpoint import Checkpoint, read_checkpoint
from teachbs_lsp.models.conversion import SENTENCES, measure_channels, save_embeddings
from teachbs_lsp.models.encoder_graph import ENCODER_INPUTS, EncoderGraph
from teachbs_lsp.models.onnx_backend import OnnxBackend
from teachbs_lsp.models.quantisation import Channels
from teachbs_lsp.models.runtime import GRAPH_FILE
from teachbs_lsp.models.tokens import tokenize

_INPUTS = (*ENCODER_INPUTS, helper.make_tensor_value_info("targets", TensorProto.INT64, ["targets", 1]))
# The promised bounds are 0.1 for the mean error and 0.5 for the 99th percentile; this leaves room
# for text that is harder than the probes.
_MOST_MEAN_ERROR = 0.08
_MOST_HIGH_ERROR = 0.4


def write_graph(
    path: Path, checkpoint: Checkpoint, channels: dict[str, Channels] | None, measuring: bool = False
) -> None:
    """A graph that returns the log-probability of `targets` and the likeliest fillers, in int8 if `channels` is given.

    With `measuring`, it returns the inputs of the linear layers, not fillers.
    """
    graph = EncoderGraph(path, checkpoint, channels)
    scores = graph.op("LogSoftmax", graph.vocabulary(graph.encoder()))
    outputs = {"target_scores": (graph.op("GatherElements", scores, "targets", axis=1), int(TensorProto.FLOAT))}
    if measuring:
        outputs |= graph.layer_inputs
    else:
        count = graph.constant([min(FILLERS, len(checkpoint.embeddings))], np.int64)
        top_scores, top = graph.ops("TopK", scores, count, count=2)
        outputs |= {"filler_scores": (top_scores, TensorProto.FLOAT), "fillers": (top, TensorProto.INT64)}
    graph.save(_INPUTS, outputs)


def _probes(tokenizer: Tokenizer, mask_id: int, longest: int) -> Iterator[tuple[Ids, Ids, Ids]]:
    """Each sentence as a batch in which every token is masked once."""
    for sentence in SENTENCES:
        tokens = tokenize(tokenizer, sentence)
        window = tokens.window(range(1), longest)
        ids = np.tile(tokens.framed(window), (len(window), 1))
        picks = np.arange(len(window)) * (ids.shape[1] + 1) + len(tokens.prefix)
        targets = ids.flat[picks]
        ids.flat[picks] = mask_id
        yield ids, picks, targets


def convert(source: Path, target: Path, tokenizer: Tokenizer, mask_id: int, threads: int) -> str:
    """Write the graph and embeddings into `target`, and return the precision that was chosen."""
    checkpoint = read_checkpoint(source)
    probes = list(_probes(tokenizer, mask_id, len(checkpoint.positions)))
    exact = []

    # A session ends with its function, so that no file is mapped when the next graph is written.
    def layer_inputs() -> Iterator[dict[str, Floats]]:
        reference = OnnxBackend(target, threads)
        for ids, picks, targets in probes:
            outputs = reference.run(ids, picks, targets)
            exact.append(outputs.pop("target_scores")[:, 0])
            yield outputs

    def is_close() -> bool:
        quantised = OnnxBackend(target, threads)
        errors = np.abs(np.concatenate([quantised.predict(*probe)[0] for probe in probes]) - np.concatenate(exact))
        return bool(errors.mean() <= _MOST_MEAN_ERROR and np.percentile(errors, 98) <= _MOST_HIGH_ERROR)

    save_embeddings(checkpoint, target)
    write_graph(target / GRAPH_FILE, checkpoint, None, measuring=True)
    write_graph(target / GRAPH_FILE, checkpoint, measure_channels(layer_inputs(), target))
    if is_close():
        return "int8"
    write_graph(target / GRAPH_FILE, checkpoint, None)
    return "float32"
