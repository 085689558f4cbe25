"""Word files as input, and what to do with the files of other word processors."""

from pathlib import Path
from typing import TYPE_CHECKING

from teachbs_lsp.cli.streams import standard_input
from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.limits import MAX_ARCHIVE_BYTES

if TYPE_CHECKING:
    from teachbs_lsp.prose.docx.document import WordDocument

_SAVE = "open it in Word or LibreOffice, save it as .docx, and give that file"
_NOT_READ = {
    ".doc": f"is in Word's old format; {_SAVE}",
    ".dot": f"is in Word's old format; {_SAVE}",
    ".odt": f"is an OpenDocument file; {_SAVE}",
    ".fodt": f"is an OpenDocument file; {_SAVE}",
    ".rtf": f"is in Rich Text Format; {_SAVE}",
    ".pages": "is a Pages file; export it to Word from Pages, and give that file",
    ".pdf": "is a PDF, which TeachBS does not read; give the .docx or other source that it was made from",
}


def refuse_unread(file_name: str) -> None:
    if advice := _NOT_READ.get(Path(file_name).suffix.lower()):
        raise InputError(advice)


def is_lock_file(file_name: str) -> bool:
    """Word keeps one beside each open file. macOS leaves the other kind on shared drives."""
    return file_name.startswith(("~$", "._"))


def read_word(path: Path | None, language: str) -> "WordDocument":
    from teachbs_lsp.prose.docx.document import WordDocument  # Other formats need not wait for lxml to load.
    from teachbs_lsp.prose.docx.package import Package

    try:
        with path.open("rb") if path else standard_input() as stream:
            data = stream.read(MAX_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise InputError(first_line(error)) from error
    return WordDocument(Package(data), language)
