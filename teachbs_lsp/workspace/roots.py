"""Finds the root of a LaTeX file, and with it the macros that the file inherits and the files that it brings."""

import os
import stat
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.prose.decoding import read_file
from teachbs_lsp.prose.formats import find_format
from teachbs_lsp.prose.formats.outlines import INCLUDES, Call, Outline, outline
from teachbs_lsp.workspace.configuration import SETTINGS_FILE
from teachbs_lsp.workspace.includes import OUTSIDE, Part, Tree, is_inside, joined, real

FORMATS = ("latex", "typst")
_LEVELS = 3  # How far above a file its root may be, where nothing marks the project's folder.

_Stamp = tuple[int, int, int, int] | None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mode, status.st_mtime_ns, status.st_size, status.st_ino


def _is_marked(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (".git", SETTINGS_FILE))


class Roots:
    """Reads each file once, and again after `refresh` has seen it change. `project` is the folder of a profile."""

    def __init__(self, encoding: str | None = None) -> None:
        self._encoding = encoding
        self._unsaved: Mapping[Path, str] = {}
        self._versions: dict[Path, _Stamp | str] = {}
        self._outlines: dict[Path, Outline | None] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._trees: dict[tuple[Path, Path | None, Path | None], Tree] = {}
        self._includers: dict[tuple[Path, Path | None], dict[Path, Tree]] = {}

    def refresh(self, unsaved: Mapping[Path, str]) -> None:
        """`unsaved` is the text of the files that an editor has open."""
        self._unsaved = {real(path): text for path, text in unsaved.items()}
        for path in [path for path, version in self._versions.items() if self._version(path) != version]:
            del self._versions[path]
            self._outlines.pop(path, None)
            self._listings.pop(path, None)
            self._trees, self._includers = {}, {}

    def _version(self, path: Path) -> _Stamp | str:
        return self._unsaved[path] if path in self._unsaved else _stamp(path)

    def _outline(self, format_name: str, path: Path) -> Outline | None:
        if (path := real(path)) not in self._outlines:
            version = self._versions.setdefault(path, self._version(path))
            if isinstance(version, str):
                self._outlines[path] = outline(version, format_name)
            elif version is None or not stat.S_ISREG(version[0]):
                self._outlines[path] = None
            else:
                try:
                    self._outlines[path] = outline(read_file(path, self._encoding).text, format_name)
                except InputError:  # Whoever checks the file reports it.
                    self._outlines[path] = Outline()
        return self._outlines[path]

    def _listing(self, folder: Path) -> list[Path]:
        """Its LaTeX files and its folders."""
        if folder not in self._listings:
            self._versions.setdefault(folder, _stamp(folder))
            _, folders, files = next(os.walk(folder), ("", [], []))
            names = [*folders, *(name for name in files if name.lower().endswith((".tex", ".ltx", ".rnw")))]
            self._listings[folder] = [folder / name for name in sorted(names) if not name.startswith(".")]
        return self._listings[folder]

    def _tree(self, root: Path, format_name: str, project: Path | None, last: Path | None = None) -> Tree:
        """`last` is read as if the root ended by including it."""
        if (root, project, last) not in self._trees:
            folder = project if project and is_inside(root.parent, project) else root.parent
            tree = self._trees[root, project, last] = Tree(
                root, format_name, folder, partial(self._outline, format_name)
            )
            if last:
                tree.visit(last, last.parent)
        return self._trees[root, project, last]

    def _included_from(self, folder: Path, project: Path | None) -> dict[Path, Tree]:
        """For each file that one in the folder includes, the fullest tree that has it."""
        if (folder, project) not in self._includers:
            trees = [
                self._tree(path, "latex", project)
                for path in self._listing(folder)
                if find_format(None, path.name) == "latex" and is_inside(path, folder) and self._may_be_a_root(path)
            ]
            trees.sort(key=lambda tree: (tree.is_document, len(tree.parts)))
            self._includers[folder, project] = {path: tree for tree in trees for path in tree.parts}
        return self._includers[folder, project]

    def _may_be_a_root(self, path: Path) -> bool:
        found = self._outline("latex", path) or Outline()
        if found.root and joined(path.parent, found.root).stem != path.stem:
            return False
        return found.is_document or any(isinstance(step, Call) and step.name in INCLUDES for step in found.steps)

    def _folders_around(self, path: Path, project: Path | None) -> Iterator[Path]:
        """Those above the file, and then the others in each of them that is within the project."""
        above = []
        for level, folder in enumerate(path.parents):
            if level > _LEVELS and not (project and folder.is_relative_to(project)):
                break
            above.append(folder)
            if _is_marked(folder):
                break
        yield from above
        for folder in above[1:]:
            if project and folder.is_relative_to(project):
                yield from (each for each in self._listing(folder) if not each.suffix and is_inside(each, project))

    def _named_root(self, path: Path, name: str, project: Path | None) -> Path | str:
        """Or what is wrong with it."""
        places = [joined(path.parent, name + suffix) for suffix in (".tex", "")]
        if project and _is_marked(project) and not all(is_inside(place, project) for place in places):
            return "lies outside the project"
        return next((place for place in places if self._outline("latex", place) is not None), "was not found")

    def _place(self, path: Path, format_name: str, project: Path | None) -> tuple[Tree, list[tuple[int, str]]]:
        own, key, notes = self._outline(format_name, path) or Outline(), real(path), []
        if own.root and isinstance(root := self._named_root(path, own.root, project), Path):
            tree = self._tree(root, format_name, project)
            return tree if key in tree.parts else self._tree(root, format_name, project, path), []
        if own.root:
            notes.append((1, f"the root {own.root} {root}, so its macros are not read"))
        best = self._tree(path, format_name, project)
        if format_name == "latex" and (own.root or not own.is_document):
            for folder in self._folders_around(path, project):
                tree = self._included_from(folder, project).get(key, best)
                if tree is not best and tree.is_document:
                    return tree, []
                best = max(best, tree, key=lambda each: len(each.parts))
        return best, notes

    def part(self, path: Path, format_name: str, project: Path | None) -> Part:
        """The file as its root reads it. One that has no root is its own."""
        return self.parts(path, format_name, project, brings=False)[0]

    def parts(self, path: Path, format_name: str, project: Path | None, brings: bool = True) -> list[Part]:
        """The file, and then each that it includes."""
        tree, notes = self._place(path, format_name, project)
        # A root that a file names can be anywhere, so it must not widen what a command may write.
        folder = project if project and is_inside(path.parent, project) else path.parent
        found, waiting = dict[Path, Part](), [real(path)]
        while waiting:
            if (key := waiting.pop()) in found:
                continue
            part, notes = tree.parts[key], [] if found else notes
            for line, each in reversed(part.included) if brings else ():
                if is_inside(each, folder):
                    waiting.append(real(each))
                else:
                    notes.append((line, f"{os.path.relpath(each, part.path.parent)} {OUTSIDE}"))
            found[key] = replace(part, notes=sorted({*part.notes, *notes}))
        return list(found.values())
