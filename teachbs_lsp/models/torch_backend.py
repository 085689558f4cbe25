"""The reference backend: any model that transformers can load, in float32, on any torch device."""

from pathlib import Path
from typing import Any

import torch
import transformers

from teachbs_lsp.core.errors import ModelError, first_line
from teachbs_lsp.models.backend import FILLERS, Floats, Ids


def load_pretrained(name: str, folder: Path, causal: bool, device: str, threads: int) -> Any:
    """Safetensors only, and never code from the model's folder or the hub."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(threads)
    kind = "causal" if causal else "masked"
    loader = transformers.AutoModelForCausalLM if causal else transformers.AutoModelForMaskedLM
    try:
        model, report = loader.from_pretrained(
            folder,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            attn_implementation="eager",  # A config file could otherwise name a kernel on the hub.
            local_files_only=True,
            output_loading_info=True,
        )
    except Exception as error:
        raise ModelError(f"{name} cannot be loaded as a {kind} language model: {first_line(error)}") from error
    if report["missing_keys"]:
        raise ModelError(f"{name} is not a {kind} language model: it lacks {min(report['missing_keys'])}")
    try:
        return model.to(device).eval().requires_grad_(False)
    except (RuntimeError, AssertionError) as error:
        raise ModelError(f"device {device!r} cannot be used ({first_line(error)}); set device to cpu") from error


class TorchBackend:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._table = model.get_input_embeddings().weight
        self._centre = self._table.mean(dim=0)

    def _tensor(self, array: Ids) -> torch.Tensor:
        return torch.from_numpy(array).to(self._model.device)

    @torch.inference_mode()
    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        # One row at a time: a float product's rounding varies with the size of its batch.
        length = ids.shape[1]
        rows = [
            self._model(input_ids=self._tensor(row[None])).logits[
                0, self._tensor(picks[picks // length == at] % length)
            ]
            for at, row in enumerate(ids)
        ]
        scores = torch.cat(rows).log_softmax(dim=1)
        top = scores.topk(min(FILLERS, scores.shape[1]))
        chosen = scores.gather(1, self._tensor(targets[:, None]))[:, 0]
        return chosen.cpu().numpy(), top.values.cpu().numpy(), top.indices.cpu().numpy()

    def embeddings(self, ids: Ids) -> Floats:
        centred: Floats = (self._table[self._tensor(ids)] - self._centre).cpu().numpy()
        return centred
