"""The files below a folder that git would not ignore, in a stable order."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from teachbs_lsp.workspace.configuration import glob_spec

_NEVER_PROSE = frozenset({".git", ".hg", ".svn", ".teachbs", "node_modules"})

_Ignores = tuple[tuple[Path, GitIgnoreSpec], ...]


def _ignores_in(folder: Path) -> _Ignores:
    files = [file for file in (folder / ".git" / "info" / "exclude", folder / ".gitignore") if os.access(file, os.R_OK)]
    texts = [file.read_text(encoding="utf-8-sig", errors="replace") for file in files if file.is_file()]
    return tuple((folder, glob_spec(tuple(text.splitlines()))) for text in texts)


def _inherited(folder: Path) -> _Ignores:
    """The rules of the folders between `folder` and the top of its repository."""
    chain = (folder, *folder.parents)
    top = next((at for at, each in enumerate(chain) if os.access(each / ".git", os.F_OK)), 0)
    return tuple(rules for parent in reversed(chain[1 : top + 1]) for rules in _ignores_in(parent))


def _is_ignored(path: Path, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, spec in reversed(ignores):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def walk(top: Path, on_error: Callable[[Path, OSError], None]) -> Iterator[Path]:
    """Paths are relative to `top`, which is absolute. Like git, this follows no link to a folder."""
    inherited = _inherited(top)
    rules = {top: () if _is_ignored(top, True, inherited) else inherited}
    for name, folders, files in os.walk(top, onerror=lambda error: on_error(Path(error.filename), error)):
        folder = Path(name)
        ignores = rules.pop(folder) + _ignores_in(folder)
        folders[:] = [
            child
            for child in sorted(folders)
            if child not in _NEVER_PROSE
            and not os.access(folder / child / "pyvenv.cfg", os.F_OK)
            and not _is_ignored(folder / child, True, ignores)
        ]
        rules.update((folder / child, ignores) for child in folders)
        for file in (folder / child for child in sorted(files)):
            if os.path.isfile(file) and not _is_ignored(file, False, ignores):  # noqa: PTH113 - never raises.
                yield file.relative_to(top)
