"""The files below a folder that git tracks or would add, in a stable order."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from teachbs_lsp.cli.gitignore import Rule, is_ignored, read_rules
from teachbs_lsp.cli.repository import Repository, find_root, is_root, read_repository

_NEVER_PROSE = frozenset({".git", ".hg", ".svn", ".teachbs", ".ipynb_checkpoints", "node_modules"})


@dataclass(frozen=True)
class _Scope:
    """What decides about the entries of one folder."""

    repository: Repository = field(default_factory=Repository)
    rules: tuple[Rule, ...] = ()
    only_tracked: bool = False  # No rule can bring back what is in an ignored folder.

    def ignores(self, path: Path, is_folder: bool) -> bool:
        return self.only_tracked or is_ignored(path, is_folder, self.rules)

    def takes(self, path: Path, is_folder: bool) -> bool:
        return path in self.repository.tracked or not self.ignores(path, is_folder)

    def inside(self, folder: Path) -> Self:
        if is_root(folder):
            repository = read_repository(folder)
            scope = type(self)(repository, repository.rules)
        else:
            scope = replace(self, only_tracked=self.ignores(folder, True))
        file = folder / ".gitignore"
        own = () if os.path.islink(file) else read_rules(file, folder, scope.repository.ignore_case)  # noqa: PTH114
        return replace(scope, rules=scope.rules + own)


def _first_scope(top: Path) -> _Scope:
    """Whoever names an ignored folder wants it checked, so the rules above that one are dropped."""
    root, scope = find_root(top) or top, _Scope()
    for folder in reversed((top, *top.parents)):
        if folder.is_relative_to(root):
            scope = scope.inside(folder)
    return _Scope().inside(top) if scope.only_tracked else scope


def walk(top: Path, on_error: Callable[[Path, OSError], None]) -> Iterator[Path]:
    """Paths are relative to `top`, which is absolute. Like git, this follows no link to a folder."""
    scopes: dict[Path, _Scope] = {}
    for name, folders, files in os.walk(top, onerror=lambda error: on_error(Path(error.filename), error)):
        folder = Path(name)
        scope = scopes[folder] = _first_scope(top) if folder == top else scopes[folder.parent].inside(folder)
        folders[:] = [
            child
            for child in sorted(folders)
            if child not in _NEVER_PROSE
            and not os.access(folder / child / "pyvenv.cfg", os.F_OK)
            and scope.takes(folder / child, True)
        ]
        for file in (folder / child for child in sorted(files)):
            if file.name != ".git" and os.path.isfile(file) and scope.takes(file, False):  # noqa: PTH113 - never raises.
                yield file.relative_to(top)
