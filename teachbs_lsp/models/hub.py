"""Finds a model's files in a folder or in the Hugging Face cache, downloading them if need be."""

import errno
import json
import threading
from collections.abc import Callable
from pathlib import Path

import huggingface_hub
from huggingface_hub import errors as hub_errors
from safetensors import SafetensorError, safe_open

from teachbs_lsp.core.errors import ModelError, first_line
from teachbs_lsp.core.model_names import DEFAULT_MODEL, REVISIONS

_FILES = [
    "config.json",
    "model*.safetensors",
    "model.safetensors.index.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "s*piece*.model",
]


def _fault(folder: Path) -> str | None:
    """What keeps `folder` from being a whole model, if anything."""
    weights = sorted(folder.glob("model*.safetensors"))
    if not weights:
        return "has no model.safetensors, and TeachBS loads no other kind of weights"
    if not any((folder / name).is_file() for name in ("tokenizer.json", "vocab.txt", "merges.txt")):
        return "has no tokenizer.json"
    for file in [folder / "config.json", *folder.glob("tokenizer.json"), *weights]:
        try:
            if file.suffix == ".json":
                json.loads(file.read_bytes())
            else:
                safe_open(file, "np")
        except (OSError, ValueError, SafetensorError) as error:
            return f"has a missing or damaged {file.name} ({first_line(error)})"
    return None


def fetch(model: str, report: Callable[[str], None]) -> Path:
    folder = Path(model)
    if not folder.is_dir():
        if folder.is_absolute():
            raise ModelError(f"The model folder {model} does not exist. Correct the `model` setting.")
        folder = _cached(model) or _download(model, report, again=False)
        if "damaged" in (_fault(folder) or ""):
            folder = _download(model, report, again=True)
    if fault := _fault(folder):
        raise ModelError(f"The model {model} {fault}. Choose another with the `model` setting.")
    return folder


def _cached(model: str) -> Path | None:
    try:
        config = huggingface_hub.try_to_load_from_cache(model, "config.json", revision=REVISIONS.get(model))
    except ValueError:
        return None
    return Path(config).parent if isinstance(config, str) and not _fault(Path(config).parent) else None


def _download(model: str, report: Callable[[str], None], again: bool) -> Path:
    done = threading.Event()
    threading.Thread(target=_report_size, args=(model, report, done), daemon=True).start()
    huggingface_hub.utils.disable_progress_bars()  # type: ignore[attr-defined]
    try:
        revision = REVISIONS.get(model)
        # Without a network, snapshot_download would hand back a half-filled folder as if it were whole.
        huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(model, "config.json", revision=revision))
        return Path(
            huggingface_hub.snapshot_download(model, revision=revision, allow_patterns=_FILES, force_download=again)
        )
    except Exception as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EFBIG):
            advice = "Free some space, or set HF_HOME to a folder that you can write to"
        elif status in (401, 403, 404) or isinstance(error, hub_errors.HFValidationError):
            raise ModelError(
                f"{model} is neither a folder nor a public model on huggingface.co. "
                f"Correct the `model` setting, or remove it to use {DEFAULT_MODEL}."
            ) from error
        else:
            advice = "Connect to the network and run `teachbs prepare`, or set `model` to a folder that holds it"
        raise ModelError(f"Could not download {model} ({first_line(error)}). {advice}.") from error
    finally:
        done.set()


def _report_size(model: str, report: Callable[[str], None], done: threading.Event) -> None:
    blobs = Path(huggingface_hub.constants.HF_HUB_CACHE) / f"models--{model.replace('/', '--')}" / "blobs"
    report(f"Downloading {model}")
    while not done.wait(0.5):
        try:
            report(f"Downloading {model}: {sum(file.stat().st_size for file in blobs.iterdir()) // 10**6} MB")
        except OSError:
            continue  # The folder is not there yet, or a finished file was just renamed.
