"""Writes an ONNX graph node by node. Large constants go straight to disk, so it never holds a model's weights."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"
_BLOCK = 2**16  # Windows maps a file only from a multiple of this. Smaller constants stay in the graph.


class GraphWriter:
    """The graph goes to `path`, and its weights to a file beside it."""

    def __init__(self, path: Path) -> None:
        self._path, self._weights = path, path.with_suffix(".weights")
        self._weights.write_bytes(b"")
        self.nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._names = 0

    def name(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def constant(self, value: Any, dtype: Any = np.float32) -> str:
        array = np.asarray(value, dtype, order="C")
        if array.nbytes < _BLOCK:
            tensor = numpy_helper.from_array(array, self.name())
        else:
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(name=self.name(), dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
            with self._weights.open("ab") as file:
                for key, fact in (("location", self._weights.name), ("offset", file.tell()), ("length", array.nbytes)):
                    tensor.external_data.add(key=key, value=str(fact))
                file.write(array.data)
                file.write(bytes(-array.nbytes % _BLOCK))
        self._constants.append(tensor)
        return tensor.name

    def ops(self, kind: str, *inputs: str, count: int, **attributes: Any) -> list[str]:
        outputs = [self.name() for _ in range(count)]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, *inputs, count=1, **attributes)[0]

    def save(self, inputs: Iterable[onnx.ValueInfoProto], outputs: Mapping[str, tuple[str, int]]) -> None:
        """`outputs` gives the value and the type of each name."""
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, (value, _) in outputs.items()]
        declared = [helper.make_tensor_value_info(name, kind, None) for name, (_, kind) in outputs.items()]
        graph = helper.make_graph(self.nodes, self._path.stem, list(inputs), declared, self._constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(MICROSOFT, 1)]
        self._path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())
