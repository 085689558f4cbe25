"""The child process that downloads and converts a model: `python -m ... MODEL BACKEND TARGET THREADS`.

It writes one JSON object a line, `{"progress": text}` or `{"error": text}`, and ends when its
standard input closes, so it never outlives its parent.
"""

import json
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from tokenizers import Tokenizer

from teachbs_lsp.core.errors import ModelError, first_line
from teachbs_lsp.models.adapter import adapter_for, file_digest
from teachbs_lsp.models.convert import convert
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.installation import TOKENIZER_FILE, Installation, read_installation
from teachbs_lsp.models.tokens import configure


def _say(kind: str, text: str) -> None:
    print(json.dumps({kind: text}), flush=True)


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _tokenizer(source: Path) -> Tokenizer:
    if (source / "tokenizer.json").is_file():
        return configure(Tokenizer.from_file(str(source / "tokenizer.json")))
    from transformers import AutoTokenizer

    return configure(AutoTokenizer.from_pretrained(source, trust_remote_code=False).backend_tokenizer)


def _mask_id(source: Path, tokenizer: Tokenizer) -> int | None:
    named = _read_json(source / "tokenizer_config.json").get("mask_token")
    names = [named.get("content") if isinstance(named, dict) else named, "<mask>", "[MASK]"]
    return next((int(id_) for name in names if name and (id_ := tokenizer.token_to_id(name)) is not None), None)


def _window(source: Path) -> int:
    config = _read_json(source / "config.json")
    positions = int(config.get("max_position_embeddings") or config.get("n_positions") or 512)
    if config.get("model_type") in ("roberta", "xlm-roberta", "camembert", "mpnet", "longformer"):
        positions -= config.get("pad_token_id", 1) + 1
    return positions


def _install(model: str, backend: str, staging: Path, threads: int) -> None:
    source = fetch(model, lambda text: _say("progress", text))
    _say("progress", f"Preparing {model}")
    tokenizer = _tokenizer(source)
    (staging / TOKENIZER_FILE).write_text(tokenizer.to_str(), encoding="utf-8")
    mask_id = _mask_id(source, tokenizer)
    adapter = adapter_for(source / "model.safetensors")
    precision, fallback = "float32", ""
    if backend == "onnx" and mask_id is not None:
        _say("progress", f"Converting {model} (needed only once)")
        try:
            precision = convert(source, staging, tokenizer, mask_id, adapter, threads)
        except (OSError, MemoryError):
            raise
        except Exception as error:  # Whatever the cause, torch may still run it.
            backend, fallback = "torch", first_line(error)
    weights = sorted(source.glob("model*.safetensors"))
    needed = [*staging.iterdir(), *(weights if backend == "torch" else ())]
    Installation(
        source=str(source),
        digest="".join(map(file_digest, [*weights, staging / TOKENIZER_FILE])),
        backend=backend,
        precision=precision,
        fallback=fallback,
        mask_id=mask_id,
        window=_window(source),
        has_adapter=adapter is not None,
        sizes={file.name if file.parent == staging else str(file): file.stat().st_size for file in needed},
    ).write(staging)


def _install_once(model: str, backend: str, target: Path, threads: int) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    lock, staging = FileLock(f"{target}.lock"), Path(f"{target}.partial")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        _say("progress", f"Waiting for another process that is preparing {model}")
        lock.acquire()
    try:
        if read_installation(target) is None:
            for folder in (staging, target):
                shutil.rmtree(folder, ignore_errors=True)
            staging.mkdir()
            _install(model, backend, staging, threads)
            staging.rename(target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> int:
    model, backend, target, threads = sys.argv[1:]
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        _install_once(model, backend, Path(target), int(threads))
    except ModelError as error:
        _say("error", str(error))
    except OSError as error:
        advice = "Free some space, or set TEACHBS_CACHE_DIR to a folder that you can write to."
        _say("error", f"Could not store {model} in {Path(target).parent} ({first_line(error)}). {advice}")
    except Exception as error:
        _say("error", f"Could not prepare {model} ({first_line(error)}). Choose another with the `model` setting.")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
