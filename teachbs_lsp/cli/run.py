"""One run of a command: its documents, their settings, and the models."""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from teachbs_lsp.cli.options import flag_layer
from teachbs_lsp.cli.streams import standard_input
from teachbs_lsp.cli.terminal import ProgressBar, say
from teachbs_lsp.cli.walk import walk
from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.decoding import BinaryError, Decoded, read_file, read_stream
from teachbs_lsp.prose.document import Prose, read_prose
from teachbs_lsp.prose.formats import find_format, is_code, require_format
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.workspace.checkers import open_checker
from teachbs_lsp.workspace.project import Workspace

_LISTS = re.compile(r"(?:requirements.*|constraints|CMakeLists|robots)\.txt")


@dataclass(frozen=True)
class Document:
    """A file as it was read. Standard input has no `path`."""

    name: str
    path: Path | None
    source: Decoded

    @property
    def text(self) -> str:
        return self.source.text

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text, lone_cr=True)

    def with_text(self, text: str) -> "Document":
        return replace(self, source=replace(self.source, text=text))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line, column = self.lines.position(offset)
        return line + 1, column + 1


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.failed = False
        self._flags = flag_layer(arguments)
        self._workspace = Workspace(say)
        self._checkers: dict[tuple[object, ...], Checker] = {}
        if language_id := getattr(arguments, "language_id", None):
            require_format(language_id)

    def fail(self, name: str, problem: object) -> None:
        """Report an error that leaves the other files to be checked."""
        say(f"{name}: {problem}")
        self.failed = True

    def profile(self, path: Path | None = None, named_folder: Path | None = None) -> Profile:
        here = Path.cwd()
        return self._workspace.profile(
            path, named_folder if path and not path.is_relative_to(here) else here, [self._flags]
        )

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

    def analysis(self, document: Document, prose: Prose, profile: Profile) -> Analysis:
        checker = self.checker(profile.settings, with_tagger=True)
        return Analysis(Snapshot(document.text, prose.syntax, profile, checker), prose)

    def report_failures(self, document: Document, analysis: Analysis) -> None:
        for offset, sentence in analysis.prose.sentences() if analysis.failures else ():
            if error := analysis.failures.get(sentence):
                self.fail(f"{document.name}:{document.position(offset + sentence.source_span()[0])[0]}", error)

    def documents(self, names: Sequence[str] = ()) -> Iterator[tuple[Document, Prose, Profile]]:
        seen: set[Path | None] = set()
        for name in names or self.arguments.paths:
            yield from self._documents_of(name, seen)

    def _documents_of(self, given: str, seen: set[Path | None]) -> Iterator[tuple[Document, Prose, Profile]]:
        is_empty = True
        for name, path, folder in self._files(given):
            profile = self.profile(path, folder)
            is_empty &= path not in seen
            if path in seen or (profile.excluded and (folder or self.arguments.force_exclude)):
                continue
            format_name = find_format(None, path.name if path else "")
            if folder and not _belongs_in_a_walk(Path(name).name, format_name, profile.settings):
                continue
            seen.add(path)
            format_name = find_format(self.arguments.language_id) or format_name or "plaintext"
            try:
                encoding = self.arguments.encoding
                source = read_file(path, encoding) if path else read_stream(standard_input(), encoding)
                prose = read_prose(source.text, profile.settings.syntax(format_name))
            except InputError as error:
                if not (folder and isinstance(error, BinaryError)):
                    self.fail(name, error)
                    is_empty = False
                continue
            if source.note:
                say(f"{name}: {source.note}")
            is_empty = False
            yield Document(name, path, source), prose, profile
        if is_empty and os.path.isdir(given):  # noqa: PTH112 - never raises.
            say(f"{given}: found no file to check (none is in a prose format, or .gitignore or `exclude` covers all)")

    def _files(self, name: str) -> Iterator[tuple[str, Path | None, Path | None]]:
        """Each file's name for reports, its absolute path, and the folder whose walk found it."""
        path = absolute(name)
        if name == "-":
            yield name, None, None
        elif os.path.isdir(name):  # noqa: PTH112 - never raises.
            for file in sorted(walk(path, lambda where, error: self.fail(str(where), first_line(error)))):
                yield str(Path(name) / file), path / file, path
        else:
            yield name, path, None


def absolute(name: str) -> Path:
    """Without "..", but with links kept, as editors name files."""
    return Path(os.path.abspath(name))  # noqa: PTH100


def _belongs_in_a_walk(file_name: str, format_name: str | None, settings: Settings) -> bool:
    return (
        format_name is not None
        and not _LISTS.fullmatch(file_name)
        and (settings.code_comments or not is_code(format_name))
    )
