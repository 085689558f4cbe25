"""Where a project's files and the user's are kept, and what they call a document."""

import unicodedata
from pathlib import Path

from teachbs_lsp.core.folders import config_folder

PROJECT_FOLDER = ".teachbs"


def stored_file(root: Path | None, name: str) -> Path:
    """Where a project, or else the user, keeps the file called `name`."""
    return root / PROJECT_FOLDER / name if root else config_folder() / name


def owner_and_name(root: Path | None, path: Path | None) -> tuple[Path | None, str]:
    """The project that keeps a document's records, or None for the user, and its name there. Unsaved text has ""."""
    if path is None:
        return root, ""
    owner = root if root and path.is_relative_to(root) else None
    name = (path.relative_to(owner) if owner else path).as_posix()
    return owner, unicodedata.normalize("NFC", name)  # macOS may spell an accent as a letter of its own.
