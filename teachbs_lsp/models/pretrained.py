"""Loads a model with transformers: safetensors only, and never code from the model's folder or the hub."""

from pathlib import Path
from typing import Any

import torch
import transformers

from teachbs_lsp.core.errors import ModelError, first_line


def load_pretrained(name: str, folder: Path, causal: bool, device: str, threads: int) -> Any:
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
