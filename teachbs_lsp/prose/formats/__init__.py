"""The formats. Each has a file with a `scan` that says which spans are prose, and a line in `_FORMATS`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder
from teachbs_lsp.prose.formats import asciidoc, code, gitcommit, html, latex, markdown, org, plain, rst, typst


@dataclass(frozen=True)
class _Format:
    scan: Callable[[Builder, Syntax], None]
    other_ids: str
    file_names: str  # Suffixes and whole names, in lower case.


_FORMATS = {
    "plaintext": _Format(plain.scan, "text mail", ".txt .text readme"),
    "markdown": _Format(markdown.scan, "md gfm pandoc quarto rmd", ".md .markdown .mdown .mkd .qmd .rmd"),
    "mdx": _Format(markdown.scan, "markdown.mdx", ".mdx"),
    "latex": _Format(latex.scan, "tex plaintex context rnoweb", ".tex .ltx .latex .rnw"),
    "restructuredtext": _Format(rst.scan, "rst", ".rst .rest .rst.txt"),
    "typst": _Format(typst.scan, "typ", ".typ"),
    "org": _Format(org.scan, "", ".org"),
    "asciidoc": _Format(asciidoc.scan, "adoc asciidoctor", ".adoc .asciidoc"),
    "html": _Format(html.scan, "xhtml mhtml", ".html .htm .xhtml"),
    "git-commit": _Format(gitcommit.scan, "gitcommit scminput", "commit_editmsg merge_msg tag_editmsg squash_msg"),
}
_BY_ID = {id_: name for name, entry in _FORMATS.items() for id_ in (name, *entry.other_ids.split())}
_BY_FILE = {ending: name for name, entry in _FORMATS.items() for ending in entry.file_names.split()}


def find_format(language_id: str | None, file_name: str = "") -> str | None:
    """The name of a prose format or a programming language, by language id and then by file name.

    "plaintext" and "text" are what editors say when they do not know, so the file name overrides them.
    """
    language_id = (language_id or "").lower()
    path = PurePath(file_name.lower())
    by_file = next((_BY_FILE[k] for k in ("".join(path.suffixes[-2:]), path.suffix, path.name) if k in _BY_FILE), None)
    by_id = _BY_ID.get(language_id) or code.language_named(language_id)
    if by_id and by_id != "plaintext" and (by_id, by_file) != ("markdown", "mdx"):
        return by_id
    return by_file or code.language_of_file(file_name) or by_id


def require_format(language_id: str) -> str:
    if (name := find_format(language_id)) is None:
        allowed = ", ".join(_FORMATS)
        raise SettingsError(f"unknown language id {language_id!r}; allowed: {allowed}, or a programming language")
    return name


def is_code(format_name: str) -> bool:
    return format_name not in _FORMATS


def scan(out: Builder, syntax: Syntax) -> None:
    (code.scan if is_code(syntax.format) else _FORMATS[syntax.format].scan)(out, syntax)
