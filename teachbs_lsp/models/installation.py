"""What a converted model's folder holds, and whether it is whole.

A folder is written once and never changed, because another process may have its files mapped. A repair
writes a new generation beside it.
"""

import hashlib
import json
import shutil
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

TOKENIZER_FILE = "tokenizer.json"
_MANIFEST_FILE = "manifest.json"


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Installation:
    """Files are named relative to the folder, or by an absolute path if they belong to the source."""

    source: str
    backend: str
    precision: str
    fallback: str  # Why the model runs in torch although ONNX Runtime was asked for.
    mask_id: int | None
    window: int
    sizes: dict[str, int]  # Of the files that it needs to run.
    hashes: dict[str, str]  # Of those, and of the files that they were made from.

    def write(self, folder: Path) -> None:
        """The last step: a folder without its manifest is never used."""
        (folder / _MANIFEST_FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")

    def damaged(self, folder: Path) -> list[Path]:
        """The files that are not what they were. A file that is not needed may be gone."""
        return [
            file
            for name, digest in self.hashes.items()
            if (file_digest(file) != digest if (file := folder / name).is_file() else name in self.sizes)
        ]


def _generations(stem: Path) -> list[Path]:
    return sorted(stem.parent.glob(f"{stem.name}-*"))


def new_generation(stem: Path) -> Path:
    folder = stem.with_name(f"{stem.name}-{uuid.uuid4().hex[:8]}")
    folder.mkdir()
    return folder


def find_installation(stem: Path) -> tuple[Path, Installation] | None:
    """A generation of `stem` whose files all have the size that was written."""
    for folder in _generations(stem):
        try:
            found = Installation(**json.loads((folder / _MANIFEST_FILE).read_bytes()))
            if all((folder / name).stat().st_size == size for name, size in found.sizes.items()):
                return folder, found
        except (OSError, ValueError, TypeError, AttributeError):
            continue
    return None


def discard(folder: Path) -> None:
    (folder / _MANIFEST_FILE).unlink(missing_ok=True)


def remove_generations(stem: Path) -> None:
    """A file that is in use lives on for its user: unnamed on POSIX, and on Windows where it is."""
    for folder in _generations(stem):
        discard(folder)
        shutil.rmtree(folder, ignore_errors=True)
