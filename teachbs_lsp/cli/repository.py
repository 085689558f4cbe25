"""The git repository around a path. Git itself is optional: it is asked only for what its own files hold."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from teachbs_lsp.cli.gitignore import Rule, read_rules

_SET_BY_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # They may stand for another repository.


class Repository(NamedTuple):
    rules: tuple[Rule, ...] = ()  # The user's and the clone's own, which every .gitignore outranks.
    ignore_case: bool = False
    tracked: frozenset[Path] = frozenset()  # Files that git has although a rule covers them, and their folders.


def is_root(folder: Path) -> bool:
    return os.access(folder / ".git", os.F_OK)


def find_root(folder: Path) -> Path | None:
    return next(filter(is_root, (folder, *folder.parents)), None)


def read_repository(root: Path) -> Repository:
    ignore_case = _git(root, "config", "--type=bool", "core.ignoreCase") == "true"
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git", "ignore")  # noqa: PTH111
    files = (
        _git(root, "config", "--type=path", "core.excludesFile") or str(usual),
        _git(root, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude",
    )
    names = _git(root, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard").split("\0")[:-1]
    return Repository(
        tuple(rule for file in files for rule in read_rules(root / file, root, ignore_case)),
        ignore_case,
        frozenset(root / path for name in names for path in (Path(name), *Path(name).parents[:-1])),
    )


def repository_path(path: Path) -> Path | None:
    """`path` as a code host knows it: from the top of its repository, or of the one whose submodule that is."""
    path = Path(os.path.realpath(path.parent), path.name)
    root = find_root(path.parent)
    while root and _is_submodule(root) and (outer := find_root(root.parent)):
        root = outer
    if not root and (checkout := os.environ.get("GITHUB_WORKSPACE")):  # A runner without git makes no .git.
        root = Path(os.path.realpath(checkout))
    return path.relative_to(root) if root and path.is_relative_to(root) else None


def _is_submodule(root: Path) -> bool:
    try:
        return b"/modules/" in (root / ".git").read_bytes()
    except OSError:
        return False


def _git(root: Path, *arguments: str) -> str:
    """Git's answer, or "" if it has none or is not installed."""
    program = shutil.which("git")
    if not program or not Path(program).is_absolute():  # Windows also looks in the working folder.
        return ""
    environment = {name: value for name, value in os.environ.items() if name not in _SET_BY_HOOKS}
    done = subprocess.run(
        [program, "-C", root, "-c", "core.fsmonitor=", *arguments],  # A repository must not name a program to run.
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**environment, "GIT_CEILING_DIRECTORIES": str(root.parent)},
    )
    return "" if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")
