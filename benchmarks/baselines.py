"""What TeachBS is measured against: transformers as anyone would first use it, and the processor itself."""

import subprocess
import sys
import time
from statistics import median

import numpy as np
import onnxruntime
import torch
import transformers
from onnx import TensorProto, helper, numpy_helper

from teachbs_lsp.core.model_names import DEFAULT_MODEL
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.prose.words import find_words


class Transformers:
    def __init__(self) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._folder = fetch(DEFAULT_MODEL, print)
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(self._folder)
        self._model = transformers.AutoModelForMaskedLM.from_pretrained(self._folder).eval()
        self.losses("The first pass is slower.")

    def token_count(self, text: str) -> int:
        return len(self._tokenizer(text)["input_ids"])

    @torch.inference_mode()
    def losses(self, text: str, batched: bool = False) -> list[float]:
        """The plain loop: float32, one full forward pass a word. With `batched`, all masks in one pass."""
        encoded = self._tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
        ids, offsets = encoded["input_ids"][0], encoded["offset_mapping"][0]
        masks = torch.stack([(offsets[:, 0] < word.end) & (offsets[:, 1] > word.start) for word in find_words(text)])
        rows = torch.where(masks, self._tokenizer.mask_token_id, ids)
        logits = self._model(rows).logits if batched else (self._model(row[None]).logits[0] for row in rows)
        return [
            float(torch.nn.functional.cross_entropy(row[mask], ids[mask]))
            for row, mask in zip(logits, masks, strict=True)
        ]

    def start_seconds(self) -> float:
        program = (
            "import sys, transformers as t\n"
            "for kind in (t.AutoTokenizer, t.AutoModelForMaskedLM): kind.from_pretrained(sys.argv[1])"
        )
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", program, str(self._folder)], check=True, capture_output=True)
        return time.perf_counter() - started


def matrix_rate(threads: int, int8: bool) -> float:
    """Operations a second in ONNX Runtime, for one product of the size that the model's largest layers have."""
    rows, inner, columns = 384, 768, 3072
    left, right = (np.uint8, np.int8) if int8 else (np.float32, np.float32)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger" if int8 else "MatMul", ["a", "b"], ["y"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8 if int8 else TensorProto.FLOAT, [rows, inner])],
        [helper.make_tensor_value_info("y", TensorProto.INT32 if int8 else TensorProto.FLOAT, None)],
        [numpy_helper.from_array(np.ones((inner, columns), right), "b")],
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
    session, times = onnxruntime.InferenceSession(model.SerializeToString(), options), []
    for _ in range(200):
        started = time.perf_counter()
        session.run(None, {"a": np.ones((rows, inner), left)})
        times.append(time.perf_counter() - started)
    return 2 * rows * inner * columns / median(times)
