"""The ONNX graph of a masked LM. It returns the log-probability of `targets` and the likeliest fillers."""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper

from teachbs_lsp.models.backend import FILLERS
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.encoder_graph import ENCODER_INPUTS, EncoderGraph
from teachbs_lsp.models.quantisation import Channels

_INPUTS = (*ENCODER_INPUTS, helper.make_tensor_value_info("targets", TensorProto.INT64, ["targets", 1]))


def write_graph(
    path: Path, checkpoint: Checkpoint, channels: dict[str, Channels] | None, measuring: bool = False
) -> None:
    """In int8 if `channels` is given. With `measuring`, it returns the inputs of the linear layers, not fillers."""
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
