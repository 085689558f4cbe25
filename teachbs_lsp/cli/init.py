"""Read a project, and propose its settings, a dictionary of its terms, and phrases for terms that vary."""

import argparse
import json
import os
import shlex
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from teachbs_lsp.cli.options import add_settings
from teachbs_lsp.cli.run import Run, absolute
from teachbs_lsp.cli.streams import standard_input
from teachbs_lsp.cli.terminal import ProgressBar, counted, shown_path, styled, visible
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.engine.survey import Survey
from teachbs_lsp.prose.formats import find_format, is_code
from teachbs_lsp.rules.consistency.regional import language_of
from teachbs_lsp.workspace.dictionary import DICTIONARY_FILE
from teachbs_lsp.workspace.files import update
from teachbs_lsp.workspace.generated import covering, foreign_by_name, marked_for_git, says_it_is_generated
from teachbs_lsp.workspace.phrases import PHRASES_FILE
from teachbs_lsp.workspace.places import PROJECT_FOLDER, stored_file
from teachbs_lsp.workspace.switches import settings_file

_WIDTH = 78
_NEXT = {
    "check": "lists the findings",
    "fix": "shows the sure fixes; --write makes them",
    "baseline": "records the rest, so that only new findings are reported",
}


class _File(NamedTuple):
    path: Path
    text: str
    shown: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [FOLDER]"
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="the project (default: this folder)")
    parser.add_argument("--yes", action="store_true", help="write the files without asking")
    parser.add_argument("--encoding", help="the files' encoding, if it is not UTF-8 and they have no byte order mark")
    parser.set_defaults(write=True, language_id=None, force_exclude=False)
    add_settings(parser)


def _root(run: Run) -> Path:
    """A folder inside a project that is set up is not a new project: its settings would hide the others."""
    if not os.path.isdir(folder := absolute(run.arguments.folder)):  # noqa: PTH112 - never raises.
        raise InputError(f"{folder} is not a folder")
    run.require_sound(profile := run.profile(folder / DICTIONARY_FILE, folder))
    outer = profile.root or folder
    return outer if settings_file(outer).exists() or (outer / PROJECT_FOLDER).exists() else folder


def _read(run: Run, root: Path) -> tuple[Survey, list[str], int]:
    """The survey of the project's own files, globs for the others, and how many were read."""
    survey, globs = Survey(), set[str]()
    own, generated, candidates = list[PurePosixPath](), list[PurePosixPath](), list[PurePosixPath]()
    marked = cache(lambda: marked_for_git(root, candidates))  # The walk has ended when the first file is read.

    def is_candidate(file: Path) -> bool:
        name, kind = PurePosixPath(file.as_posix()), find_format(None, file.name)
        if not (glob := foreign_by_name(name)):
            candidates.append(name)
        elif kind and not (is_code(kind) or run.profile(root / file, root).excluded):
            globs.add(glob)
        return not glob

    with ProgressBar("Reading") as bar:
        for document, prose, profile in run.documents([os.path.relpath(root)], is_candidate):
            assert document.path and profile.root
            name = PurePosixPath(document.path.relative_to(root).as_posix())
            if not root.is_relative_to(profile.root):  # It is in another project, inside this one.
                continue
            if name in marked() or says_it_is_generated(document.text):
                generated.append(name)
            else:
                own.append(name)
                if profile.settings.base_language == "en":
                    survey.add(prose)
            bar.advance(len(own) + len(generated), len(candidates))
    return survey, sorted(globs | covering(generated, own)), len(own)


def _settings(language: str | None, globs: Sequence[str]) -> str:
    lines = ["# Settings for TeachBS, which checks this project's prose."]
    if language:
        lines.append(f'language = "{language}"  # Whose spelling it keeps to.')
    else:
        lines.append('# language = "en-US"  # Or en-GB, en-CA or en-AU: whose spelling it keeps to.')
    if globs:
        listed = (f"    {json.dumps(glob, ensure_ascii=False)}," for glob in globs)
        lines += ["exclude = [  # Generated, copied and licence files.", *listed, "]"]
    return "\n".join([*lines, ""])


def _wrapped(words: Sequence[str]) -> str:
    return textwrap.fill(", ".join(words), _WIDTH)


def _proposed(run: Run, root: Path, survey: Survey, globs: Sequence[str]) -> tuple[list[_File], list[str]]:
    """The files, and the words that were left out of the dictionary."""
    profile = run.profile(root / DICTIONARY_FILE, root)
    chosen = profile.settings.language
    text = _settings(language_of(survey.regional) if chosen == "en" else chosen, globs)
    files = [_File(settings_file(root), text, text)]
    words, doubtful = ([word for word in each if not profile.accepts(word)] for each in survey.dictionary())
    if words:
        text = "\n".join(["# This project's own terms, one a line.", *words, ""])
        files.append(_File(stored_file(root, DICTIONARY_FILE), text, _wrapped(words)))
    if entries := "\n".join(f"[{rare} > {usual}]" for rare, usual in survey.variants()):
        text = f"version: 1\n\n# [what is written > what this project mostly writes]\n{entries}\n"
        files.append(_File(stored_file(root, PHRASES_FILE), text, entries))
    return files, doubtful


def _name(path: Path) -> str:
    return shown_path(os.path.relpath(path))


def _show(title: str, text: str) -> None:
    print(f"\n{styled(title, 'bold')}")
    for line in text.splitlines():
        print(f"  {visible(line)}")


def _agrees(count: int) -> bool:
    print(f"\nWrite {counted(count, 'new file')}? [y/N] ", end="", flush=True)
    return standard_input().readline().strip().lower() in (b"y", b"yes")


def _create(root: Path, file: _File) -> None:
    def change(read: Callable[[], str | None]) -> str:
        if read() is not None:
            raise InputError("was made meanwhile")
        return file.text

    update(file.path, change, root, lock_folder=root / PROJECT_FOLDER)
    print(f"Wrote {_name(file.path)}")


def _print_next(root: Path) -> None:
    folder = shlex.quote(os.path.relpath(root))
    lines = {f"teachbs {name} {folder}": purpose for name, purpose in _NEXT.items()}
    width = max(map(len, lines))
    _show("Next, run:", "\n".join(f"{line:{width}}  # {purpose}" for line, purpose in lines.items()))


def execute(run: Run) -> int:
    root = _root(run)
    survey, globs, count = _read(run, root)
    print(f"Read {counted(count, 'file')} in {shown_path(str(root))}.")
    files, doubtful = _proposed(run, root, survey, globs)
    new = [file for file in files if not os.path.lexists(file.path)]
    for file in files:
        _show(_name(file.path) + ("" if file in new else " exists and is left as it is. It could have:"), file.shown)
    if doubtful:
        _show("Left out of the dictionary, since they look misspelled:", _wrapped(doubtful))
    if new and (run.arguments.yes or _agrees(len(new))):
        print()
        for file in new:
            _create(root, file)
    else:
        print("\nNothing was written." + " `teachbs init --yes` writes without asking." * bool(new))
    _print_next(root)
    return 0
