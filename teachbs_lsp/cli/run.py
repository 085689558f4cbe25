"""One run of a command: its documents, their settings, and the models."""

import argparse
import glob
import os
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from teachbs_lsp.cli.office import is_lock_file, read_word, refuse_unread
from teachbs_lsp.cli.options import flag_layer
from teachbs_lsp.cli.output import is_report, report_file, require_apart, write_report
from teachbs_lsp.cli.streams import standard_input
from teachbs_lsp.cli.terminal import ProgressBar, say
from teachbs_lsp.cli.walk import walk
from teachbs_lsp.core.errors import InputError, SettingsError, first_line
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.decoding import BinaryError, Decoded, read_file, read_stream
from teachbs_lsp.prose.document import Prose, read_prose
from teachbs_lsp.prose.formats import DOCX, find_format, is_code, require_format
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.workspace.house_style import STYLE_FILE
from teachbs_lsp.workspace.includes import Part
from teachbs_lsp.workspace.places import stored_file
from teachbs_lsp.workspace.project import Workspace
from teachbs_lsp.workspace.rewriting import require_whole
from teachbs_lsp.workspace.roots import FORMATS, Roots
from teachbs_lsp.workspace.store import open_checker

if TYPE_CHECKING:
    from teachbs_lsp.prose.docx.document import WordDocument

_USE_REVIEW = "is a Word file; `teachbs review` writes a copy of it with the corrections as tracked changes"
_File = tuple[str, Path | None, Path | None]  # Its name for reports, its absolute path, and the folder it was found in.


@dataclass(frozen=True)
class InputFile:
    """A file as it was read. Standard input has no `path`."""

    name: str
    path: Path | None
    source: Decoded
    word: "WordDocument | None" = None  # For a Word file, whose text has a paragraph to a line.

    @property
    def text(self) -> str:
        return self.source.text

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text, lone_cr=True)

    def with_text(self, text: str) -> "InputFile":
        return replace(self, source=replace(self.source, text=text))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line, column = self.lines.position(offset)
        return line + 1, column + 1


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        for option in ("paths", "train"):
            if names := getattr(arguments, option, None):
                setattr(arguments, option, [match for name in names for match in _expanded(name)])
        self.arguments = arguments
        self.failed = self._has_read = False
        self._report_file = report_file(arguments)
        self._writes = getattr(arguments, "write", False) or getattr(arguments, "interactive", False)
        self._flags = flag_layer(arguments)
        self._workspace = Workspace(say)
        self._roots = Roots(getattr(arguments, "encoding", None))
        self._parts: dict[Path, Part] = {}  # The files that a named root has brought, as that root reads them.
        self.including: set[Path] = set()  # The named files that brought others.
        self._checkers: dict[tuple[object, ...], Checker] = {}
        if language_id := getattr(arguments, "language_id", None):
            require_format(language_id)

    def execute(self) -> int:
        """The command's exit status. If no file could be read, there is no report to replace the last one with."""
        command: Callable[[], int] = partial(self.arguments.execute, self)
        if self._report_file is None:
            return command()
        return write_report(self._report_file, command, lambda: self._has_read or not self.failed)

    def fail(self, name: str, problem: object) -> None:
        """Report an error that leaves the other files to be checked."""
        say(f"{name}: {problem}")
        self.failed = True

    def profile(self, path: Path | None = None, named_folder: Path | None = None) -> Profile:
        here = Path.cwd()
        return self._workspace.profile(
            path, named_folder if path and not path.is_relative_to(here) else here, [self._flags]
        )

    def without_flags(self, profile: Profile) -> Profile:
        return self._workspace.profile(profile.path, profile.root)

    def reread(self, profile: Profile) -> Profile:
        """The profile as its files are now."""
        self._workspace.refresh()
        return self._workspace.profile(profile.path, profile.root, [self._flags])

    def checker(self, settings: Settings, with_tagger: bool = False) -> Checker:
        with ProgressBar("") as bar:
            if (checker := self._checkers.get(settings.model_key)) is None:
                checker = self._checkers[settings.model_key] = open_checker(settings, bar.describe)
            if with_tagger:
                checker.prepare_tagger(settings, bar.describe)
        for notice in checker.take_notices():
            say(notice)
        return checker

    def analysis(
        self, document: InputFile, prose: Prose, profile: Profile, only: frozenset[str] | None = None
    ) -> Analysis:
        checker = self.checker(profile.settings, with_tagger=True)
        return Analysis(Snapshot(document.text, prose.syntax, profile, checker, only=only), prose)

    def report_failures(self, document: InputFile, analysis: Analysis) -> None:
        for offset, sentence in analysis.prose.sentences() if analysis.failures else ():
            if error := analysis.failures.get(sentence):
                self.fail(f"{document.name}:{document.position(offset + sentence.source_span()[0])[0]}", error)

    def documents(
        self,
        names: Sequence[str] = (),
        in_folders: Callable[[Path], bool] = lambda _: True,
        only: Callable[[Path], bool] = lambda _: True,
    ) -> Iterator[tuple[InputFile, Prose, Profile]]:
        """`in_folders` picks among a walk's relative paths, and `only` among all absolute ones, without a word."""
        seen: set[Path | None] = set()
        found = [(name, list(self._files(name, in_folders))) for name in names or self.arguments.paths]
        for _, path, folder in (file for _, files in found for file in files):  # Before the first is written.
            if folder is None:
                require_apart(self._report_file, path)
            if self._writes and not (path and folder and find_format(None, path.name) is None):
                self.require_sound(self.profile(path, folder))
        for name, files in found:
            wanted = [file for file in files if file[1] is None or only(file[1])]
            has_any = yield from self._documents_of(wanted, seen)
            if not has_any and len(wanted) == len(files) and os.path.isdir(name):  # noqa: PTH112 - never raises.
                say(
                    f"{name}: found no file to check (none is in a prose format, or .gitignore or `exclude` covers all)"
                )

    def require_sound(self, profile: Profile) -> None:
        """A file that was ignored may have said what to leave alone. Only `learn` can mend a damaged style."""
        for fault in profile.faults:
            if not (self.arguments.command == "learn" and fault.startswith(str(stored_file(profile.root, STYLE_FILE)))):
                raise SettingsError(f"nothing was changed; mend this first: {fault}")

    def _documents_of(
        self, files: Sequence[_File], seen: set[Path | None]
    ) -> Generator[tuple[InputFile, Prose, Profile], None, bool]:
        """It returns whether there was any to take."""
        is_empty = True
        for name, path, folder in files:
            profile = self.profile(path, folder)
            is_empty &= path not in seen
            if path in seen or (profile.excluded and (folder or self.arguments.force_exclude)):
                continue
            format_name = find_format(None, path.name if path else "")
            if folder and not _belongs_in_a_walk(format_name, profile.settings):
                continue
            if format_name == DOCX and is_lock_file(Path(name).name):
                continue
            if path and folder:
                if is_report(path):
                    continue
                require_apart(self._report_file, path)
            is_guessed = bool(path) and not (format_name or self.arguments.language_id)
            if format_name != DOCX:
                format_name = find_format(self.arguments.language_id) or format_name or "plaintext"
            try:
                if is_guessed:
                    refuse_unread(name)
                if reason := self._why_kept_off(path, folder, profile, is_guessed, format_name):
                    say(f"{name}: skipped, since {reason}")
                    is_empty = False
                    continue
                seen.add(path)
                syntax = replace(profile.settings.syntax(format_name), is_guessed=is_guessed)
                if path and format_name == "latex":
                    part = self._parts.get(path) or self._roots.part(path, format_name, profile.root)
                    syntax = replace(syntax, latex_definitions=part.definitions, is_preamble=part.is_preamble)
                document, prose = self._read(name, path, syntax, profile.settings)
            except InputError as error:
                if not (folder and isinstance(error, BinaryError)):
                    self.fail(name, error)
                    is_empty = False
                continue
            if document.source.note:
                say(f"{name}: {document.source.note}")
            is_empty, self._has_read = False, True
            yield document, prose, profile
        return not is_empty

    def _read(self, name: str, path: Path | None, syntax: Syntax, settings: Settings) -> tuple[InputFile, Prose]:
        if syntax.format == DOCX:
            if self.arguments.command == "fix":
                raise InputError(_USE_REVIEW)
            word = read_word(path, settings.base_language)
            return InputFile(name, path, Decoded(word.text, note=word.note), word), word.prose(syntax)
        if path:
            require_whole(path)
        encoding = self.arguments.encoding
        source = read_file(path, encoding) if path else read_stream(standard_input(), encoding)
        return InputFile(name, path, source), read_prose(source.text, syntax)

    def _why_kept_off(
        self, path: Path | None, folder: Path | None, profile: Profile, is_guessed: bool, format_name: str
    ) -> str | None:
        """Why a command that changes files, or stores their words, must leave this one alone."""
        is_fixing = self.arguments.command == "fix"
        if is_fixing and is_guessed:
            return "its type is unknown and it may hold data; if it is prose, add --language-id plaintext"
        if is_fixing and folder and format_name == DOCX:
            return f"it {_USE_REVIEW}"
        if (is_fixing or self._writes) and path and folder and path.is_symlink():
            target, root = path.resolve(), (profile.root or folder).resolve()
            if not target.is_relative_to(root) or ".git" in target.relative_to(root).parts:
                return "it is a link to a file outside the project"
            if self.profile(target, root).excluded or find_format(None, target.name) != find_format(None, path.name):
                return "it is a link to a file that is excluded, or of another type"
        return None

    def _files(self, name: str, in_folders: Callable[[Path], bool]) -> Iterator[_File]:
        path = absolute(name)
        if name == "-":
            yield name, None, None
        elif os.path.isdir(name):  # noqa: PTH112 - never raises.
            for file in sorted(
                walk(path, lambda where, error: self.fail(str(where), first_line(error))), key=_in_order
            ):
                if in_folders(file):
                    yield str(Path(name) / file), path / file, path
        elif _is_pattern(name):
            self.fail(name, "no file matches this pattern")
        else:
            yield name, path, None
            yield from self._included(name, path)

    def _included(self, name: str, path: Path) -> Iterator[_File]:
        """The files that a LaTeX or Typst file brings. They were not named, so the rules of a walk hold for them."""
        format_name, profile = find_format(self.arguments.language_id, path.name), self.profile(path)
        if format_name not in FORMATS or (profile.excluded and self.arguments.force_exclude):
            return
        folder = profile.root or path.parent
        for at, part in enumerate(self._roots.parts(path, format_name, profile.root)):
            shown = os.path.normpath(Path(name).parent / os.path.relpath(part.path, path.parent)) if at else name
            for line, note in () if at and self.profile(part.path, folder).excluded else part.notes:
                self._workspace.report(f"{shown}:{line}: {note}")
            if at:
                self._parts.setdefault(part.path, part)
                self.including.add(path)
                yield shown, part.path, folder


def absolute(name: str) -> Path:
    """Without "..", but with links kept, as editors name files."""
    return Path(os.path.abspath(name))  # noqa: PTH100


def _is_pattern(name: str) -> bool:
    return ("*" in name or "?" in name) and not os.path.lexists(name)


def _expanded(name: str) -> list[str]:
    """Windows shells hand on `*.md` as it is. Brackets stay letters, since file names there may have them."""
    matches = glob.glob(name.replace("[", "[[]"), recursive=True) if _is_pattern(name) else []  # noqa: PTH207
    return sorted(matches, key=lambda match: _in_order(Path(match))) or [name]


def _in_order(path: Path) -> list[tuple[str, str]]:
    """By name, but with essay2 before essay10, since a report on progress takes this for the order of writing."""
    return [(re.sub(r"[0-9]+", lambda number: number[0].zfill(20), part), part) for part in path.parts]


def _belongs_in_a_walk(format_name: str | None, settings: Settings) -> bool:
    return format_name is not None and (settings.code_comments or not is_code(format_name))
