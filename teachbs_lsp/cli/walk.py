"""The files below a folder that git tracks or would add, in a stable order."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.workspace.configuration import verdict
from teachbs_lsp.workspace.files import read_stored
from teachbs_lsp.workspace.repository import find_root, git, is_root

_NEVER_PROSE = frozenset({".git", ".hg", ".svn", ".teachbs", ".ipynb_checkpoints", "node_modules"})
_PATIENCE_SECONDS = 5  # Git can take minutes over a rule with many stars.
_Ignores = Callable[[Path, bool], bool]  # Of a path, and whether it is a folder.


def _by_git(top: Path, root: Path) -> _Ignores | None:
    """None if git has no answer, or if it ignores `top` itself."""
    real = top.resolve()
    if real != root and git(
        root, "check-ignore", "--no-index", f"./{real.relative_to(root).as_posix()}", patience=_PATIENCE_SECONDS
    ):
        return None
    question = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    if (listed := git(root, *question, patience=_PATIENCE_SECONDS)) is None:
        return None
    ignored = {root / name for name in listed.split("\0")[:-1]}
    is_all = not ignored.isdisjoint((real, *real.parents))  # Git names a folder whose files are all ignored.
    return lambda path, _: is_all or real / path.relative_to(top) in ignored


def _by_ignore_files(first: Path) -> _Ignores:
    """The .gitignore files from `first` down. The nearest that has a rule for a path decides."""

    @cache
    def rules(owner: Path, for_folders: bool) -> tuple[str, ...]:
        try:
            lines = (read_stored(owner / ".gitignore") or "").splitlines()
        except InputError:
            return ()
        # pathspec judges only files, so a folder is given to it as one.
        return tuple(line.rstrip().removesuffix("/") if for_folders else line for line in lines)

    def ignores(path: Path, is_folder: bool) -> bool:
        owners = (owner for owner in path.parents if owner.is_relative_to(first))
        verdicts = (verdict(rules(owner, is_folder), path.relative_to(owner).as_posix()) for owner in owners)
        return next((each for each in verdicts if each is not None), False)

    return ignores


def _ignores_below(top: Path) -> _Ignores:
    """Whoever names an ignored folder wants it checked, so the rules above that one are dropped."""
    if (root := find_root(top.resolve())) and (ignores := _by_git(top, root)):
        return ignores
    ignores = _by_ignore_files(first := find_root(top) or top)
    between = (folder for folder in (top, *top.parents) if folder != first and folder.is_relative_to(first))
    return _by_ignore_files(top) if any(ignores(each, True) for each in between) else ignores


def walk(top: Path, on_error: Callable[[Path, OSError], None]) -> Iterator[Path]:
    """Paths are relative to `top`, which is absolute. Like git, this follows no link to a folder."""
    scopes: dict[Path, _Ignores] = {}
    for name, folders, files in os.walk(top, onerror=lambda error: on_error(Path(error.filename), error)):
        folder = Path(name)
        ignores = scopes[folder] = _ignores_below(folder) if folder == top or is_root(folder) else scopes[folder.parent]
        folders[:] = [
            child
            for child in sorted(folders)
            if child not in _NEVER_PROSE
            and not os.access(folder / child / "pyvenv.cfg", os.F_OK)
            and not ignores(folder / child, True)
        ]
        for file in (folder / child for child in sorted(files)):
            if file.name != ".git" and os.path.isfile(file) and not ignores(file, False):  # noqa: PTH113 - never raises.
                yield file.relative_to(top)
