"""Gathers everything that applies to one document from the user's and the project's files."""

import os
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.folders import config_folder
from teachbs_lsp.core.results import Records, StoredFinding
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.rules.patterns.book import Book
from teachbs_lsp.workspace.baseline import BASELINE
from teachbs_lsp.workspace.configuration import SETTINGS_FILE, Layer, matches, parse_pyproject, parse_toml
from teachbs_lsp.workspace.dictionary import DICTIONARY_FILE, parse_dictionary
from teachbs_lsp.workspace.dismissals import DISMISSALS, DISMISSED_FILE, fingerprints, parse_dismissed, restored
from teachbs_lsp.workspace.files import read_stored
from teachbs_lsp.workspace.house_style import STYLE_FILE, parse_style
from teachbs_lsp.workspace.phrases import PHRASES_FILE, parse_phrases
from teachbs_lsp.workspace.places import PROJECT_FOLDER, owner_and_name
from teachbs_lsp.workspace.places import stored_file as stored_file
from teachbs_lsp.workspace.records import Record, RecordFile, entries

T = TypeVar("T")


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    is_folder = os.path.isdir(path)  # noqa: PTH112
    return () if is_folder or path.name == ".git" else (status.st_mtime_ns, status.st_size, status.st_ino)


def _is_gone(owner: Path | None, name: str) -> bool:
    """Text that never had a file has no name. A record's name is in one form of Unicode, and its file's in either."""
    paths = (Path(owner or "", unicodedata.normalize(form, name)) for form in ("NFC", "NFD"))
    return bool(name) and not any(map(os.path.lexists, paths))


class Workspace:
    """Reads each file once, and again after `refresh` has seen it change. Each problem is reported once."""

    def __init__(self, report: Callable[[str], None], trusted: bool = True) -> None:
        self._report, self._trusted = report, trusted
        self._reported: set[str] = set()
        self._stamps: dict[Path, tuple[int, ...] | None] = {}
        self._contents: dict[Path, Any] = {}
        self._unreadable: dict[Path, str] = {}
        self._orphans: dict[Path, tuple[list[Record], frozenset[StoredFinding]]] = {}  # Records of files that are gone.
        self._faults: list[str] = []  # Of the profile that is being built.

    def refresh(self) -> bool:
        """Whether any file that a profile was built from has changed, appeared or gone."""
        self._orphans = {}
        changed = [path for path, stamp in self._stamps.items() if _stamp(path) != stamp]
        for path in changed:
            del self._stamps[path]
            self._contents.pop(path, None)
            self._unreadable.pop(path, None)
            self._reported = {problem for problem in self._reported if not problem.startswith(str(path))}
        return bool(changed)

    def report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self._report(problem)

    def _fault(self, problem: str) -> None:
        self._faults.append(problem)
        self.report(problem)

    def _exists(self, path: Path) -> bool:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)
        return self._stamps[path] is not None

    def _read(self, path: Path, parse: Callable[[str], T]) -> T | None:
        if self._exists(path) and path not in self._contents:
            try:
                self._contents[path] = parse(read_stored(path) or "")
            except InputError as error:
                self._contents[path], self._unreadable[path] = None, f"{path} {error}"
                self.report(f"{path} {error}; it is ignored, and left as it is")
        if path in self._unreadable:
            self._faults.append(self._unreadable[path])
        content: T | None = self._contents.get(path)
        return content

    def _phrases(self, path: Path) -> Book | None:
        return self._read(path, lambda text: parse_phrases(text, lambda problem: self.report(f"{path} {problem}")))

    def _records(self, file: RecordFile, root: Path | None, path: Path | None) -> tuple[list[Record], Records]:
        """The document's own, and those of files that are gone: it may be one of those, renamed."""
        owner, name = owner_and_name(root, path)
        stored = self._read(place := stored_file(owner, file.name), file.parse) or {}
        if place not in self._orphans:
            lines = [each for other in stored if _is_gone(owner, other) for each in stored[other]]
            self._orphans[place] = lines, entries(lines)
        own, (lines, orphans) = stored.get(name, []), self._orphans[place]
        if own and _is_gone(owner, name):  # It has yet to be saved.
            orphans -= entries(own)
        return own + lines, tuple(filter(None, (entries(own), orphans)))

    def _project_layer(self, folder: Path) -> Layer | None:
        if self._exists(path := folder / SETTINGS_FILE):
            return Layer(str(path), self._read(path, parse_toml) or {}, folder, self._trusted, may_download=False)
        table = self._read(path := folder / "pyproject.toml", parse_pyproject)
        name = f"{path} [tool.teachbs]"
        return None if table is None else Layer(name, table, folder, self._trusted, may_download=False)

    def _find_project(self, start: Path) -> tuple[Path | None, Layer | None]:
        """The nearest folder with settings, within the repository; or else with our folder or git's."""
        marked = None
        for folder in (start, *start.parents):
            if layer := self._project_layer(folder):
                return folder, layer
            if marked is None and self._exists(folder / PROJECT_FOLDER):
                marked = folder
            if self._exists(folder / ".git"):
                return marked or folder, None
        return marked, None

    def profile(self, path: Path | None, default_root: Path | None, top: Sequence[Layer] = ()) -> Profile:
        """`path` is absolute, or None for text that has no file. `top` is the editor's settings or the flags."""
        start, self._faults = path.parent if path else default_root, []
        root, project_layer = self._find_project(start) if start else (None, None)
        root = root or default_root
        relative = None
        if path:
            relative = path.relative_to(root).as_posix() if root and path.is_relative_to(root) else path.name
        user_file = config_folder() / SETTINGS_FILE
        user_layer = Layer(str(user_file), self._read(user_file, parse_toml) or {}, user_file.parent)
        settings = Settings()
        for layer in filter(None, (user_layer, project_layer, *top)):
            settings = layer.apply(settings, relative, self._fault, self.report)

        def stored(name: str, parse: Callable[[str], frozenset[str]]) -> tuple[frozenset[str], ...]:
            return tuple(filter(None, (self._read(stored_file(owner, name), parse) for owner in (None, root))))

        lines, dismissals = self._records(DISMISSALS, root, path)
        return Profile(
            settings,
            root,
            matches(settings.exclude, relative),
            stored(DICTIONARY_FILE, parse_dictionary),
            tuple(filter(None, (*stored(DISMISSED_FILE, parse_dismissed), fingerprints(lines)))),
            self._read(stored_file(root, STYLE_FILE), parse_style) if root else None,
            self._phrases(stored_file(root, PHRASES_FILE)) if root else None,
            dismissals,
            restored(lines),
            self._records(BASELINE, root, path)[1],
            path,
            faults=tuple(self._faults),
        )
