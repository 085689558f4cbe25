"""Where a project's files and the user's are kept, and what they call a document."""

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
    return (root, path.relative_to(root).as_posix()) if root and path.is_relative_to(root) else (None, path.as_posix())
