"""A model made ready in the cache. A whole one is used without any request to the network."""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from teachbs_lsp.core.errors import ModelError
from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.models.adapter import adapter_digest

TOKENIZER_FILE = "tokenizer.json"
_MANIFEST_FILE = "manifest.json"
_FORMAT = 2  # Raise it when the graph changes, and models are converted again.


@dataclass(frozen=True)
class Installation:
    source: str
    digest: str
    backend: str
    precision: str
    fallback: str  # Why the model runs in torch although ONNX Runtime was asked for.
    mask_id: int | None
    window: int
    has_adapter: bool
    sizes: dict[str, int]

    def write(self, folder: Path) -> None:
        (folder / _MANIFEST_FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")


def read_installation(folder: Path) -> Installation | None:
    """None if it is missing, or any of its files is not the size that was written."""
    try:
        found = Installation(**json.loads((folder / _MANIFEST_FILE).read_bytes()))
        return found if all((folder / name).stat().st_size == size for name, size in found.sizes.items()) else None
    except (OSError, ValueError, TypeError, AttributeError):
        return None


def discard(folder: Path) -> None:
    (folder / _MANIFEST_FILE).unlink(missing_ok=True)


def install(model: str, backend: str, threads: int, progress: Callable[[str], None]) -> tuple[Path, Installation]:
    """Where `model` lies ready for `backend`; on first use, a child process puts it there."""
    stamps = []
    if (local := Path(model).expanduser()).is_dir():
        model = str(local.resolve())
        stamps = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(local.iterdir()) if f.is_file()]
    key = hashlib.sha256(repr((model, stamps, _FORMAT, adapter_digest())).encode()).hexdigest()[:12]
    label = re.sub(r"[^A-Za-z0-9-]", "-", Path(model).name)[:40]
    folder = cache_folder() / "models" / f"{label}-{backend}-{key}"
    if (found := read_installation(folder)) is None:
        error = _run_child([model, backend, str(folder), str(threads)], progress)
        if (found := read_installation(folder)) is None:
            raise ModelError(error or f"Preparing {model} was interrupted. Run `teachbs prepare` to try again.")
    return folder, found


def _run_child(arguments: list[str], progress: Callable[[str], None]) -> str:
    # -P keeps the working directory, which is the writer's project, off the import path.
    command = [sys.executable, "-P", "-m", "teachbs_lsp.models.install", *arguments]
    error = ""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        for line in child.stdout:
            message = json.loads(line) if line.startswith((b'{"progress"', b'{"error"')) else {}
            error = message.get("error", error)
            if "progress" in message:
                progress(message["progress"])
        child.wait()
    return error
