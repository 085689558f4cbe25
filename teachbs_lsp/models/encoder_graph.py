"""The ONNX graph of a BERT-family encoder, built straight from its weights, one layer at a time.

The rows of a batch may differ only in their masks, so each distinct token comes once, as `embeddings` and
`positions`, and `layout` makes rows of them at the first attention. After the last attention, the graph
runs only at `picks`, the places of interest.

In int8 each token's activations get a scale of their own, so a result never depends on its batch.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper

from teachbs_lsp.models.backend import Floats
from teachbs_lsp.models.checkpoint import Checkpoint
from teachbs_lsp.models.graph_writer import MICROSOFT, GraphWriter
from teachbs_lsp.models.quantisation import Channels, quantise_rotated, rotation

ENCODER_INPUTS = (
    helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["distinct", "width"]),
    helper.make_tensor_value_info("positions", TensorProto.INT64, ["distinct"]),
    helper.make_tensor_value_info("layout", TensorProto.INT64, ["batch", "tokens"]),
    helper.make_tensor_value_info("picks", TensorProto.INT64, ["picks"]),
)


class EncoderGraph(GraphWriter):
    """In int8 if `channels` is given, otherwise in float32."""

    def __init__(self, path: Path, checkpoint: Checkpoint, channels: dict[str, Channels] | None) -> None:
        super().__init__(path)
        self.checkpoint, self.channels = checkpoint, channels
        # In float32: the inputs of the linear layers, as the outputs that `measure_channels` wants.
        self.layer_inputs: dict[str, tuple[str, int]] = {}

    def norm(self, x: str, name: str) -> str:
        weight, bias = map(self.constant, self.checkpoint.modules[name])
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.checkpoint.epsilon)

    def add_and_norm(self, x: str, residual: str, name: str) -> str:
        return self.norm(self.op("Add", x, residual), name)

    def linears(self, x: str, *names: str) -> list[str]:
        """Linear layers that share an input of shape rows × channels."""
        layers = [self.checkpoint.modules[name] for name in names]
        if self.channels is None:
            if not names[0].endswith("contract"):  # GELU's output is large in other channels for every word.
                self.layer_inputs[names[0]] = (x, TensorProto.FLOAT)
            products = [(self.op("MatMul", x, self.constant(weight.T)), bias) for weight, bias in layers]
        else:
            products = self._int8_products(x, self.channels.get(names[0]), layers)
        return [self.op("Add", y, self.constant(bias)) for y, bias in products]

    def reshape(self, x: str, width: int) -> str:
        return self.op("Reshape", x, self.constant([-1, width], np.int64))

    def _int8_products(
        self, x: str, channels: Channels | None, layers: list[tuple[Floats, Floats]]
    ) -> list[tuple[str, Floats]]:
        smoothing = np.ones(width := layers[0][0].shape[1], np.float32)
        if channels:
            # A few channels are far larger than the rest. Centre them, and move part of their range into the weights.
            smoothing = channels.smoothing([weight for weight, _ in layers])
            layers = [(weight, bias + weight @ channels.centre) for weight, bias in layers]
            x = self.op("Mul", self.op("Sub", x, self.constant(channels.centre)), self.constant(1 / smoothing))
        turn = rotation(width)
        x = self.reshape(self.op("MatMul", self.reshape(x, len(turn)), self.constant(turn)), width)
        last_axis, one, zero_point = self.constant([-1], np.int64), self.constant(1), self.constant(128, np.uint8)
        high, low = self.op("ReduceMax", x, last_axis), self.op("Neg", self.op("ReduceMin", x, last_axis))
        step = self.op("Mul", self.op("Max", high, low, self.constant(1e-8)), self.constant(1 / 127))
        steps = self.op("Reshape", step, last_axis)
        quantised = self.op("QuantizeLinear", x, steps, self.op("Expand", zero_point, self.op("Shape", steps)), axis=0)
        products = []
        for weight, bias in layers:
            integers, scale = quantise_rotated(weight, smoothing)
            inputs = (quantised, self.constant(integers.T, np.int8), one, self.constant(scale), zero_point)
            products.append((self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain=MICROSOFT), step), bias))
        return products

    def vocabulary(self, x: str) -> str:
        x = self.norm(self.op("Gelu", *self.linears(x, "transform"), domain=MICROSOFT), "transform_norm")
        return self.linears(x, "vocabulary")[0]

    def encoder(self, first_layer: int = 0) -> str:
        """From a later layer on, `embeddings` are the states that the layer before it gave, a row for each token."""
        x, width = "embeddings", self.checkpoint.positions.shape[1]
        shape = self.op("Concat", self.op("Shape", "layout"), self.constant([width], np.int64), axis=0)
        if not first_layer:
            positions = self.op("Gather", self.constant(self.checkpoint.positions), "positions")
            x = self.add_and_norm(x, positions, "embedding_norm")
        for layer in range(first_layer, self.checkpoint.layers):
            projected = self.linears(x, f"{layer}.query", f"{layer}.key", f"{layer}.value")
            if layer == 0:
                batched = [self.op("Gather", part, "layout") for part in projected]
                x = self.reshape(self.op("Gather", x, "layout"), width)
            else:
                batched = [self.op("Reshape", part, shape) for part in projected]
            attended = self.op("MultiHeadAttention", *batched, num_heads=self.checkpoint.heads, domain=MICROSOFT)
            attended = self.reshape(attended, width)
            if layer == self.checkpoint.layers - 1:
                x, attended = self.op("Gather", x, "picks"), self.op("Gather", attended, "picks")
            x = self.add_and_norm(self.linears(attended, f"{layer}.mix")[0], x, f"{layer}.attention_norm")
            wide = self.op("Gelu", *self.linears(x, f"{layer}.expand"), domain=MICROSOFT)
            x = self.add_and_norm(self.linears(wide, f"{layer}.contract")[0], x, f"{layer}.output_norm")
        return x
