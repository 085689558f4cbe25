"""Tells the files that a project's own writers do not write: copied, generated and licence files."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from teachbs_lsp.workspace.repository import find_root, git

_FOLDERS = re.compile(
    r"_?vendor(?:ed|s)?|(?:third|3rd)[-_]?party|bower_components|site-packages|_build|_site|_?generated|htmlcov",
    re.IGNORECASE,
)
_LICENCE = re.compile(r"(?:(?:UN)?LICEN[CS]E|COPYING|NOTICE)S?(?:[-_.].*)?")
# In a comment or a note that opens its line. Prose about generated files has the same words further on.
_HEADER = re.compile(
    r"""^\W*+(?:(?:note|warning)\W++)?(?:
        this\ (?:file|page|document)\ (?:is|was|has\ been)\ (?:auto(?:matically\ |-)?)?generated
        | auto(?:matically\ |-)?generated\ (?:by|from|file)
        | (?:code\ )?generated\b[^\n]*\bdo\ not\ (?:edit|modify)
        | do\ not\ (?:edit|modify)\b[^\n]*generated
        | (?<=@)generated\b)
    | (?:<!--|^%|^\.\.)\ *(?:auto-?)?generated\b
    | <meta\s+name=.?generator\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HEADER_CHARACTERS = 1_000


def says_it_is_generated(text: str) -> bool:
    return bool(_HEADER.search(text[:_HEADER_CHARACTERS]))


def foreign_by_name(path: PurePosixPath) -> str | None:
    """A glob for the folder or file, if its name says that it is not the project's own."""
    for folder in reversed(path.parents):
        if _FOLDERS.fullmatch(folder.name):
            return f"{_glob(folder)}/"
    return _glob(path) if _LICENCE.fullmatch(path.name) else None


def marked_for_git(root: Path, names: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    """Those of the files that .gitattributes calls generated or vendored."""
    if not (top := find_root(real := root.resolve())):
        return set()
    known = {(real / name).relative_to(top).as_posix(): name for name in names}
    question = ("check-attr", "-z", "--stdin", "linguist-generated", "linguist-vendored")
    cells = (git(top, *question, feed="".join(f"{name}\0" for name in known)) or "").split("\0")
    return {known[name] for name, value in zip(cells[::3], cells[2::3], strict=False) if value in ("set", "true")}


def covering(unwanted: Collection[PurePosixPath], wanted: Iterable[PurePosixPath]) -> set[str]:
    """Globs for the unwanted files. A folder stands for its files where it has several, and none that is wanted."""
    mixed = {PurePosixPath(), *(folder for path in wanted for folder in path.parents)}
    groups: dict[PurePosixPath, list[PurePosixPath]] = {}
    for path in unwanted:
        groups.setdefault(next((each for each in reversed(path.parents) if each not in mixed), path), []).append(path)
    return {f"{_glob(top)}/" if len(paths) > 1 else _glob(paths[0]) for top, paths in groups.items()}


def _glob(path: PurePosixPath) -> str:
    """A character that settings cannot hold becomes a wildcard."""
    escaped = re.sub(r"[][*?\\]", r"\\\g<0>", path.as_posix())
    return "/" + "".join(each if each.isprintable() else "?" for each in escaped)
