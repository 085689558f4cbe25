"""Write a copy of a Word file with the suggestions as tracked changes, and the lessons as comments."""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from teachbs_lsp.cli.check import check_document
from teachbs_lsp.cli.options import add_settings
from teachbs_lsp.cli.output import require_room
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.terminal import counted, shown_path
from teachbs_lsp.core.errors import InputError, SettingsError, first_line
from teachbs_lsp.core.registry import examples, lesson, rules
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.formats import DOCX, find_format

if TYPE_CHECKING:
    from teachbs_lsp.prose.docx.package import Package

_REVIEWED = ".reviewed"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] FILE.docx..."
    parser.add_argument("paths", nargs="+", metavar="FILE.docx", help="a Word file, or a folder of them")
    parser.add_argument("--output", metavar="FILE", help=f"where to write the copy (default: FILE{_REVIEWED}.docx)")
    parser.add_argument("--force", action="store_true", help="replace a copy that is there already")
    parser.set_defaults(write=True, language_id=None, encoding=None, force_exclude=False)
    add_settings(parser)


def _require_free(output: Path, original: Path, may_replace: bool) -> None:
    if output.exists() and output.samefile(original):
        raise InputError("the original is never changed; give --output another name")
    require_room(output)
    if os.path.lexists(output) and not may_replace:
        raise InputError(f"{output} exists already; --force replaces it, and --output gives the copy another name")


def _save(package: "Package", output: Path, original: Path, may_replace: bool) -> None:
    """The copy is whole or absent, and no more public than its original."""
    descriptor, name = tempfile.mkstemp(dir=output.parent, prefix=".teachbs-", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            package.save(stream)
            stream.flush()
            os.fsync(stream.fileno())
        Path(name).chmod(original.stat().st_mode & 0o666 | 0o600)
        _require_free(output, original, may_replace)  # Again, since checking may have taken minutes.
        Path(name).replace(output)
    finally:
        Path(name).unlink(missing_ok=True)


def _review(run: Run, document: InputFile, prose: Prose, profile: Profile, output: Path) -> None:
    from teachbs_lsp.prose.docx.review import review  # Other commands need not wait for lxml to load.

    def teach(rule: str) -> list[str]:
        about = rules()[rule]
        return [lesson(rule, profile.settings.first_language), *examples(about), f"Rule: {about.title} [{rule}]"]

    original = document.path
    assert document.word and original
    _require_free(output, original, run.arguments.force)
    if (word := document.word.before_review()) is not document.word:
        document, prose = replace(document.with_text(word.text), word=word), word.prose(prose.syntax)
    tally = review(word, check_document(run, document, prose, profile), teach)
    _save(word.package, output, original, run.arguments.force)
    earlier = f"; {counted(tally.earlier, 'finding')} marked already" if tally.earlier else ""
    made = f"{counted(tally.changes, 'tracked change')} and {counted(tally.comments, 'comment')}"
    print(f"Wrote {shown_path(str(output))} with {made}{earlier}.")


def execute(run: Run) -> int:
    names, output = run.arguments.paths, run.arguments.output
    if "-" in names:
        raise InputError("review writes a copy beside its file, so it cannot take standard input")
    if output and (len(names) > 1 or os.path.isdir(names[0])):  # noqa: PTH112 - never raises.
        raise SettingsError("--output names one copy, so it goes with one file")

    def is_wanted(path: Path) -> bool:
        return find_format(None, path.name) == DOCX and not path.stem.endswith(_REVIEWED)

    for document, prose, profile in run.documents(in_folders=is_wanted):
        try:
            if document.word is None:
                raise InputError("is not a Word file (.docx); `teachbs fix` corrects other formats")
            name = Path(document.name)
            _review(run, document, prose, profile, Path(output or name.with_stem(name.stem + _REVIEWED)))
        except InputError as error:
            run.fail(document.name, error)
        except OSError as error:
            run.fail(document.name, f"its copy could not be written ({first_line(error)})")
    return 0
