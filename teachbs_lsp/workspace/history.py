"""What a repository's files were at an earlier commit."""

from functools import cached_property
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.workspace.repository import git, git_bytes


def _commit(root: Path, *arguments: str) -> str | None:
    return (git(root, *arguments) or "").strip() or None


def starting_commit(root: Path, revision: str) -> str | None:
    """Where the checked-out branch parted from `revision`: what was changed there since is not this branch's doing.

    None before the first commit.
    """
    if git(root, "rev-parse", "--git-dir") is None:
        raise InputError(f"--since needs git, which is not installed or refuses to read {root}")
    if commit := _commit(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"):
        return _commit(root, "merge-base", commit, "HEAD") or commit  # A shallow clone may lack their history.
    if revision == "HEAD":
        return None
    raise InputError(
        f"--since {revision}: {root} has no such commit. If it is a shallow clone, fetch that commit first"
    )


def submodule_commit(outer: "History", root: Path) -> str | None:
    name = root.relative_to(outer.root).as_posix()
    return outer.commit and _commit(outer.root, "rev-parse", "--verify", f"{outer.commit}:{name}")


class History:
    """Paths are absolute, and have no links in them."""

    def __init__(self, root: Path, commit: str | None) -> None:
        self.root, self.commit = root, commit
        self._earlier: dict[str, str | None] = {}  # The name that each changed file had, or None if it is new.
        self._deleted: list[str] = []
        options = ("-z", "--name-status", "--find-renames", "--no-relative", "--ignore-submodules")
        if (answer := git(root, "diff", *options, commit, "--") if commit else "") is None:
            raise InputError(f"git cannot compare {root} with the commit {commit}")
        cells = iter(answer.split("\0")[:-1])
        for status in cells:
            old = next(cells)
            self._earlier[next(cells) if status[0] in "RC" else old] = None if status == "A" else old
            self._deleted += [old] * (status == "D")

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset((git(self.root, "ls-files", "-z") or "").split("\0") if self.commit else ())

    def has_changed(self, path: Path) -> bool:
        return (name := path.relative_to(self.root).as_posix()) in self._earlier or name not in self._tracked

    def earlier_names(self, path: Path) -> list[str]:
        """Git sees no rename until it is staged, so a new file may be any deleted one of its type."""
        if old := self._earlier.get(path.relative_to(self.root).as_posix()):
            return [old]
        return [name for name in self._deleted if Path(name).suffix == path.suffix]

    def content(self, name: str) -> bytes:
        return git_bytes(self.root, "cat-file", "blob", f"{self.commit}:{name}") or b""
