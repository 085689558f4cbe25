"""The child process that downloads and converts a model.

Run as `python -m ... MODEL BACKEND CONVERTER STEM THREADS SETTING DEFAULT once|again`, it writes one JSON object a
line, `{"progress": text}` or `{"error": text}`. It ends when its standard input closes, and so with its parent.
"""

import json
import os
import shutil
import sys
import threading
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from tokenizers import Tokenizer

from teachbs_lsp.core.errors import ModelError, first_line, missing_runtime
from teachbs_lsp.core.model_names import ModelSetting
from teachbs_lsp.models.backend import require_torch
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.installation import (
    TOKENIZER_FILE,
    Installation,
    file_digest,
    find_installation,
    new_generation,
    remove_generations,
)
from teachbs_lsp.models.tokens import configure


def _say(kind: str, text: str) -> None:
    print(json.dumps({kind: text}) + "\n", end="", flush=True)  # In one write, since two threads report.


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _tokenizer(source: Path) -> Tokenizer:
    if (source / "tokenizer.json").is_file():
        return configure(Tokenizer.from_file(str(source / "tokenizer.json")))
    require_torch("A model without a tokenizer.json")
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


def _fill(folder: Path, source: Path, model: str, backend: str, converter: str, threads: int) -> None:
    _say("progress", f"Preparing {model}")
    tokenizer = _tokenizer(source)
    mask_id = _mask_id(source, tokenizer)
    precision, fallback = "float32", ""
    if backend == "onnx" and mask_id is not None:
        _say("progress", f"Converting {model} (needed only once)")
        convert = import_module(converter).convert
        try:
            precision = convert(source, folder, tokenizer, mask_id, threads)
        except (OSError, MemoryError, ModelError):
            raise
        except Exception as error:  # Whatever the cause, torch may still run it.
            backend, fallback = "torch", first_line(error)
            require_torch(f"{model} cannot be converted to ONNX ({fallback}), so it")
    (folder / TOKENIZER_FILE).write_text(tokenizer.to_str(), encoding="utf-8")
    made = [file.name for file in folder.iterdir()]
    weights = [str(file) for file in source.glob("model*.safetensors")]
    Installation(
        source=str(source),
        backend=backend,
        precision=precision,
        fallback=fallback,
        mask_id=mask_id,
        window=_window(source),
        sizes={name: (folder / name).stat().st_size for name in (made + weights if backend == "torch" else made)},
        hashes={name: file_digest(folder / name) for name in made + weights},
    ).write(folder)


def _install(
    model: str, backend: str, converter: str, stem: Path, threads: int, again: bool, setting: ModelSetting
) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{stem}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        _say("progress", f"Waiting for another process that is preparing {model}")
        lock.acquire()
    try:
        if again or find_installation(stem) is None:
            source = fetch(model, lambda text: _say("progress", text), again, setting).absolute()
            remove_generations(stem)
            folder = new_generation(stem)
            try:
                _fill(folder, source, model, backend, converter, threads)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
    finally:
        lock.release()


def _end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def main() -> int:
    model, backend, converter, stem, threads, setting, default, download = sys.argv[1:]
    # On Windows, loading a library stalls while a thread is reading descriptor 0.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_parent, args=(pipe,), daemon=True).start()
    try:
        _install(
            model, backend, converter, Path(stem), int(threads), download == "again", ModelSetting(setting, default)
        )
    except ModelError as error:
        _say("error", str(error))
    except OSError as error:
        advice = "Free some space, or set TEACHBS_CACHE_DIR to a folder that you can write to."
        _say("error", f"Could not store {model} in {Path(stem).parent} ({first_line(error)}). {advice}")
    except Exception as error:
        problem = f"Could not prepare {model} ({first_line(error)}). Choose another with the `{setting}` setting."
        _say("error", missing_runtime(error) or problem)
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
