"""The git repository around a path. Git itself is optional."""

import os
import shutil
import subprocess
from pathlib import Path

_SET_BY_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # They may stand for another repository.


def is_root(folder: Path) -> bool:
    return os.access(folder / ".git", os.F_OK)


def find_root(folder: Path) -> Path | None:
    return next(filter(is_root, (folder, *folder.parents)), None)


def repository_path(path: Path) -> Path | None:
    """`path` as a code host knows it: from the top of its repository, or of the one whose submodule that is."""
    path = Path(os.path.realpath(path.parent), path.name)
    root = find_root(path.parent)
    while root and is_submodule(root) and (outer := find_root(root.parent)):
        root = outer
    if not root and (checkout := os.environ.get("GITHUB_WORKSPACE")):  # A runner without git makes no .git.
        root = Path(os.path.realpath(checkout))
    return path.relative_to(root) if root and path.is_relative_to(root) else None


def is_submodule(root: Path) -> bool:
    try:
        return b"/modules/" in (root / ".git").read_bytes()
    except OSError:
        return False


def git(root: Path, *arguments: str, feed: str = "", patience: float | None = None) -> str | None:
    """Git's answer, or None if it fails, is not installed, or takes over `patience` seconds."""
    answer = git_bytes(root, *arguments, feed=feed, patience=patience)
    return None if answer is None else os.fsdecode(answer)


def git_bytes(root: Path, *arguments: str, feed: str = "", patience: float | None = None) -> bytes | None:
    program = shutil.which("git")
    if not program or not Path(program).is_absolute():  # Windows also looks in the working folder.
        return None
    environment = {name: value for name, value in os.environ.items() if name not in _SET_BY_HOOKS}
    try:
        done = subprocess.run(
            [program, "-C", root, "-c", "core.fsmonitor=", *arguments],  # A repository must not name a program to run.
            input=os.fsencode(feed),
            capture_output=True,
            env={**environment, "GIT_CEILING_DIRECTORIES": str(root.parent)},
            timeout=patience,
        )
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else done.stdout
