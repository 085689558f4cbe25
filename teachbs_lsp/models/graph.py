"""The ONNX graph of a masked LM.

With `adapt` off it returns the log-probability of `targets` and the likeliest fillers; with it on, the
adapter's branches run and it returns the adapter's logits.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from teachbs_lsp.models.backend import FILLERS, Floats
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.encoder_graph import ENCODER_INPUTS, EncoderGraph
from teachbs_lsp.models.graph_writer import MICROSOFT
from teachbs_lsp.models.quantisation import Channels

_INPUTS = (
    *ENCODER_INPUTS,
    helper.make_tensor_value_info("targets", TensorProto.INT64, ["targets", 1]),
    helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["words", "pooled"]),
    helper.make_tensor_value_info("features", TensorProto.FLOAT, ["words", "features"]),
    helper.make_tensor_value_info("adapt", TensorProto.BOOL, []),
)
_OUTPUT_TYPES = (TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.INT64, TensorProto.FLOAT)


class _Builder(EncoderGraph):
    adapter: dict[str, Floats] | None = None

    def switch(self, on: Callable[[], list[str]], off: Callable[[], list[str]], types: tuple[int, ...]) -> list[str]:
        """The outputs of `on` when the graph runs with `adapt`, otherwise those of `off`."""
        outer, branches = self.nodes, []
        for build in (on, off):
            self.nodes = []
            outputs = [helper.make_tensor_value_info(n, t, None) for n, t in zip(build(), types, strict=True)]
            branches.append(helper.make_graph(self.nodes, self.name(), [], outputs))
        self.nodes = outer
        return self.ops("If", "adapt", count=len(types), then_branch=branches[0], else_branch=branches[1])

    def bias(self, x: str, name: str, bias: Floats) -> str:
        """The adapter's branch joins the bias, so that it costs nothing when it is off."""
        plain, weights, prefix = self.constant(bias), self.adapter, f"branches.{name}"
        if weights is None or f"{prefix}.down.weight" not in weights:
            return plain
        down, up = (self.constant(weights[f"{prefix}.{part}.weight"].T) for part in ("down", "up"))
        return self.switch(
            lambda: [self.op("Gemm", self.op("MatMul", x, down), up, plain)],
            lambda: [self.op("Identity", plain)],
            (TensorProto.FLOAT,),
        )[0]

    def vocabulary_head(self, x: str) -> list[str]:
        x = self.norm(self.op("Gelu", *self.linears(x, "transform"), domain=MICROSOFT), "transform_norm")
        scores = self.op("LogSoftmax", *self.linears(x, "vocabulary"))
        count = self.constant([min(FILLERS, len(self.checkpoint.embeddings))], np.int64)
        top = self.ops("TopK", scores, count, count=2)
        return [self.op("GatherElements", scores, "targets", axis=1), *top, self._nothing()]

    def adapter_head(self, x: str, weights: dict[str, Floats]) -> list[str]:
        def dense(value: str, name: str, bias: str = "") -> str:
            weight = self.constant(weights[f"{name}.weight"].T)
            return self.op("Gemm", value, weight, bias or self.constant(weights[f"{name}.bias"]))

        hidden = dense("features", "features", bias=dense(self.op("MatMul", "pooling", x), "hidden"))
        logits = dense(self.op("Relu", hidden), "output")
        return [self._nothing(), self._nothing(), self._nothing(np.int64), logits]

    def _nothing(self, dtype: Any = np.float32) -> str:
        return self.op("Identity", self.constant(np.zeros((1, 1)), dtype))


def write_graph(
    path: Path, checkpoint: Checkpoint, adapter: dict[str, Floats] | None, channels: dict[str, Channels] | None
) -> None:
    """The graph in int8 if `channels` is given, otherwise in float32."""
    builder = _Builder(path, checkpoint, channels)
    builder.adapter = adapter
    x = builder.encoder()
    if adapter is None:
        values = builder.vocabulary_head(x)
    else:
        values = builder.switch(
            lambda: builder.adapter_head(x, adapter), lambda: builder.vocabulary_head(x), _OUTPUT_TYPES
        )
    names = ("target_scores", "filler_scores", "fillers", "logits")
    builder.save(_INPUTS, dict(zip(names, zip(values, _OUTPUT_TYPES, strict=True), strict=True)))


def write_calibration_graph(path: Path, checkpoint: Checkpoint) -> None:
    """A float32 graph that also returns the inputs of the linear layers, under the layers' names."""
    builder = _Builder(path, checkpoint, None)
    scores = builder.vocabulary_head(builder.encoder())[0]
    builder.save(_INPUTS, {"target_scores": (scores, TensorProto.FLOAT), **builder.layer_inputs})
