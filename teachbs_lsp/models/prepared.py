"""A model made ready in the cache. A whole one is used without any request to the network."""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from teachbs_lsp.core.errors import ModelError, first_line, missing_runtime
from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.core.model_names import MODEL_SETTING, REVISIONS, ModelSetting, model_folder
from teachbs_lsp.models.installation import Installation, discard, file_digest, find_installation

Progress = Callable[[str], None]
Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Recipe:
    """How one kind of model is converted. When any field or file changes, it is converted again."""

    # Imported only in the child. Its `convert(source, target, tokenizer, mask_id, threads)` fills the folder
    # `target` and returns the precision.
    module: str
    version: int  # Raise it when the graph changes.
    files: tuple[Path, ...] = ()  # What the conversion reads beside the model.


class Prepared:
    """On first use, a child process downloads the model and, for the backend "onnx", converts it."""

    def __init__(
        self,
        name: str,
        backend: str,
        recipe: Recipe,
        threads: int,
        progress: Progress,
        setting: ModelSetting = MODEL_SETTING,
    ) -> None:
        self.name, self._progress = name, progress
        stamps = []
        if local := model_folder(name, Path()):
            name = str(local.resolve())
            stamps = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(local.iterdir()) if f.is_file()]
        facts = (name, REVISIONS.get(name), stamps, recipe.module, recipe.version, *map(file_digest, recipe.files))
        key = hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
        label = re.sub(r"[^A-Za-z0-9-]", "-", Path(name).name)[:40]
        self._stem, self._is_local = cache_folder() / "models" / f"{label}-{backend}-{key}", bool(stamps)
        self._arguments = [name, backend, recipe.module, str(self._stem), str(threads), *setting]
        self.folder, self.installation = find_installation(self._stem) or self._install(progress)

    @property
    def identity(self) -> str:
        """A key for stored results. It changes with a repair, so that what a damaged model said is forgotten."""
        return self.folder.name

    def repair(self, progress: Progress) -> bool:
        """Compare every file with its hash, and make the model again if one differs. Whether one did."""
        if not (damaged := self.installation.damaged(self.folder)):
            return False
        sources = [file for file in damaged if file.parent != self.folder]
        if sources and self._is_local:
            raise ModelError(f"{sources[0]} is damaged: its content changed, but not its date. Copy it there again.")
        progress(f"Repairing {self.name}, whose {damaged[0].name} is damaged")
        if len(sources) < len(damaged):
            discard(self.folder)
        self.folder, self.installation = self._install(progress, download_again=bool(sources))
        return True

    def load(self, loader: Callable[[Path], Loaded]) -> Loaded:
        """What `loader` makes of the folder. If it fails because a file is damaged, that is repaired first."""
        try:
            try:
                return loader(self.folder)
            except Exception:
                if not self.repair(self._progress):
                    raise
            return loader(self.folder)
        except ModelError:
            raise
        except Exception as error:
            problem = f"Could not load {self.name} from {self.folder}: {first_line(error)}"
            raise ModelError(missing_runtime(error) or problem) from error

    def _install(self, progress: Progress, download_again: bool = False) -> tuple[Path, Installation]:
        error = _run_child([*self._arguments, "again" if download_again else "once"], progress)
        if error or (found := find_installation(self._stem)) is None:
            raise ModelError(error or f"Preparing {self.name} was interrupted. Try again.")
        return found


def _run_child(arguments: list[str], progress: Progress) -> str:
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
        if child.wait() and not error:
            return f"Preparing {arguments[0]} was interrupted. Try again."
    return error
