"""Builds the ONNX graph of a BERT-family masked LM straight from its weights.

The rows of a batch differ only in their masks, so each distinct token comes once, as `embeddings` and
`positions`, and `layout` makes rows of them at the first attention. After the last attention, the graph
runs only at `picks`, the places of interest. With `adapt` off it returns the log-probability of `targets`
and the likeliest fillers; with it on, the adapter's branches run and it returns the adapter's logits.

In int8 each token's activations get a scale of their own, so a result never depends on its batch.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from teachbs_lsp.models.backend import FILLERS, Floats
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.quantisation import Channels, quantise, rotation

_MICROSOFT = "com.microsoft"
_OUTPUT_TYPES = (TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.INT64, TensorProto.FLOAT)


class _Builder:
    def __init__(
        self, checkpoint: Checkpoint, adapter: dict[str, Floats] | None, channels: dict[str, Channels] | None
    ) -> None:
        self.checkpoint, self.adapter, self.channels = checkpoint, adapter, channels
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.layer_inputs: dict[str, str] = {}
        self._names = 0

    def _name(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def constant(self, value: Any, dtype: Any = np.float32) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), self._name()))
        return self.constants[-1].name

    def ops(self, kind: str, *inputs: str, count: int, **attributes: Any) -> list[str]:
        outputs = [self._name() for _ in range(count)]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, *inputs, count=1, **attributes)[0]

    def switch(self, on: Callable[[], list[str]], off: Callable[[], list[str]], types: tuple[int, ...]) -> list[str]:
        """The outputs of `on` when the graph runs with `adapt`, otherwise those of `off`."""
        outer, branches = self.nodes, []
        for build in (on, off):
            self.nodes = []
            outputs = [helper.make_tensor_value_info(n, t, None) for n, t in zip(build(), types, strict=True)]
            branches.append(helper.make_graph(self.nodes, self._name(), [], outputs))
        self.nodes = outer
        return self.ops("If", "adapt", count=len(types), then_branch=branches[0], else_branch=branches[1])

    def norm(self, x: str, name: str) -> str:
        weight, bias = map(self.constant, self.checkpoint.modules[name])
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.checkpoint.epsilon)

    def add_and_norm(self, x: str, residual: str, name: str) -> str:
        return self.norm(self.op("Add", x, residual), name)

    def linears(self, x: str, *names: str) -> list[str]:
        """Linear layers that share an input of shape rows × channels."""
        layers = [self.checkpoint.modules[name] for name in names]
        if self.channels is None:
            self.layer_inputs[names[0]] = x
            products = [(self.op("MatMul", x, self.constant(weight.T)), bias) for weight, bias in layers]
        else:
            products = self._int8_products(x, names[0], layers)
        return [self.op("Add", y, self._bias(x, name, bias)) for name, (y, bias) in zip(names, products, strict=True)]

    def _bias(self, x: str, name: str, bias: Floats) -> str:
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

    def reshape(self, x: str, width: int) -> str:
        return self.op("Reshape", x, self.constant([-1, width], np.int64))

    def _int8_products(self, x: str, name: str, layers: list[tuple[Floats, Floats]]) -> list[tuple[str, Floats]]:
        assert self.channels is not None
        if channels := self.channels.get(name):
            # A few channels are far larger than the rest. Centre them, and move part of their range into the weights.
            smoothing = channels.smoothing([weight for weight, _ in layers])
            layers = [(weight * smoothing, bias + weight @ channels.centre) for weight, bias in layers]
            x = self.op("Mul", self.op("Sub", x, self.constant(channels.centre)), self.constant(1 / smoothing))
        turn = rotation(width := layers[0][0].shape[1])
        x = self.reshape(self.op("MatMul", self.reshape(x, len(turn)), self.constant(turn)), width)
        last_axis, one, zero_point = self.constant([-1], np.int64), self.constant(1), self.constant(128, np.uint8)
        high, low = self.op("ReduceMax", x, last_axis), self.op("Neg", self.op("ReduceMin", x, last_axis))
        step = self.op("Mul", self.op("Max", high, low, self.constant(1e-8)), self.constant(1 / 127))
        quantised = self.op("QuantizeLinear", self.op("Div", x, step), one, zero_point)
        products = []
        for weight, bias in layers:
            integers, scale = quantise((weight.reshape(-1, len(turn)) @ turn).reshape(weight.shape))
            inputs = (quantised, self.constant(integers.T, np.int8), one, self.constant(scale), zero_point)
            products.append((self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain=_MICROSOFT), step), bias))
        return products

    def encoder(self) -> str:
        width = self.checkpoint.positions.shape[1]
        shape = self.op("Concat", self.op("Shape", "layout"), self.constant([width], np.int64), axis=0)
        positions = self.op("Gather", self.constant(self.checkpoint.positions), "positions")
        x = self.add_and_norm("embeddings", positions, "embedding_norm")
        for layer in range(self.checkpoint.layers):
            projected = self.linears(x, f"{layer}.query", f"{layer}.key", f"{layer}.value")
            if layer == 0:
                batched = [self.op("Gather", part, "layout") for part in projected]
                x = self.reshape(self.op("Gather", x, "layout"), width)
            else:
                batched = [self.op("Reshape", part, shape) for part in projected]
            attended = self.op("MultiHeadAttention", *batched, num_heads=self.checkpoint.heads, domain=_MICROSOFT)
            attended = self.reshape(attended, width)
            if layer == self.checkpoint.layers - 1:
                x, attended = self.op("Gather", x, "picks"), self.op("Gather", attended, "picks")
            x = self.add_and_norm(self.linears(attended, f"{layer}.mix")[0], x, f"{layer}.attention_norm")
            wide = self.op("Gelu", *self.linears(x, f"{layer}.expand"), domain=_MICROSOFT)
            x = self.add_and_norm(self.linears(wide, f"{layer}.contract")[0], x, f"{layer}.output_norm")
        return x

    def vocabulary_head(self, x: str) -> list[str]:
        x = self.norm(self.op("Gelu", *self.linears(x, "transform"), domain=_MICROSOFT), "transform_norm")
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

    def model(self, outputs: dict[str, tuple[str, int]]) -> bytes:
        inputs = [
            helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["distinct", "width"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["distinct"]),
            helper.make_tensor_value_info("layout", TensorProto.INT64, ["batch", "tokens"]),
            helper.make_tensor_value_info("picks", TensorProto.INT64, ["picks"]),
            helper.make_tensor_value_info("targets", TensorProto.INT64, ["targets", 1]),
            helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["words", "pooled"]),
            helper.make_tensor_value_info("features", TensorProto.FLOAT, ["words", "features"]),
            helper.make_tensor_value_info("adapt", TensorProto.BOOL, []),
        ]
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, (value, _) in outputs.items()]
        declared = [helper.make_tensor_value_info(name, kind, None) for name, (_, kind) in outputs.items()]
        graph = helper.make_graph(self.nodes, "masked-lm", inputs, declared, self.constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_MICROSOFT, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())


def build_graph(
    checkpoint: Checkpoint, adapter: dict[str, Floats] | None, channels: dict[str, Channels] | None
) -> bytes:
    """The graph in int8 if `channels` is given, otherwise in float32."""
    builder = _Builder(checkpoint, adapter, channels)
    x = builder.encoder()
    if adapter is None:
        values = builder.vocabulary_head(x)
    else:
        values = builder.switch(
            lambda: builder.adapter_head(x, adapter), lambda: builder.vocabulary_head(x), _OUTPUT_TYPES
        )
    names = ("target_scores", "filler_scores", "fillers", "logits")
    return builder.model(dict(zip(names, zip(values, _OUTPUT_TYPES, strict=True), strict=True)))


def build_calibration_graph(checkpoint: Checkpoint) -> bytes:
    """A float32 graph that also returns the input of every linear layer, under the layer's name."""
    builder = _Builder(checkpoint, None, None)
    scores = builder.vocabulary_head(builder.encoder())[0]
    values = {"target_scores": scores, **builder.layer_inputs}
    return builder.model({name: (value, TensorProto.FLOAT) for name, value in values.items()})
