"""What TeachBS is measured against: transformers as anyone would first use it, and the processor itself."""

import os

import torch
import transformers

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


def processor() -> str:
    """VNNI is a set of instructions that makes int8 several times as fast."""
    facts = torch.cpu.get_capabilities()
    has_vnni = facts.get("avx512_vnni") or facts.get("avx_vnni")
    return f"{facts['cpu_name']}, {os.cpu_count()} cores, {'with' if has_vnni else 'without'} VNNI"
