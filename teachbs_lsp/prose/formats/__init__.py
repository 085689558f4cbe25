"""The formats. Each has a file with a `scan` that says which spans are prose, and a line in `_FORMATS`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder
from teachbs_lsp.prose.formats import (
    asciidoc,
    bibtex,
    code,
    eml,
    gettext,
    gitcommit,
    html,
    latex,
    markdown,
    org,
    plain,
    rst,
    typst,
)
from teachbs_lsp.prose.formats.latex_definitions import definitions_in
from teachbs_lsp.prose.formats.markdown_links import defined_labels

NOTEBOOK = "jupyter"
DOCX = "docx"


def _cuts(paragraph: str, row: str) -> re.Pattern[str]:
    """Where reading may start afresh: at `paragraph` after a blank line, or at a `row` that follows another."""
    return re.compile(rf"\n(?:[ \t\r]*+\n(?=[A-Z]|{paragraph})|(?P<row>)(?={row}))")


_BULLET = r"[-*+] +\S|\d{1,3}\. +\S"
_MARKDOWN_CUTS = _cuts("#+ ", rf"\||{_BULLET}")
_LATEX_CUTS = _cuts(r"\\(?:sub)*section", r"[ \t]*+\\item\b|(?:(?<=\\\\\n)|(?<=\\\\\r\n)|(?<=\\hline\n))[^\n&]*+&")
_HTML_CUTS = re.compile(r"(?=<)(?:(?=<h[1-6][ >]|<p(?: [^<>]{0,200}+)?>\s*+[A-Z])|(?P<row>)(?=<(?:li|tr)[ >]))")


@dataclass(frozen=True)
class _Format:
    scan: Callable[[Builder, Syntax], None]
    other_ids: str
    file_names: str  # Suffixes and whole names, in lower case.
    cuts: re.Pattern[str] | None = None


_FORMATS = {
    "plaintext": _Format(plain.scan, "text mail", ".txt .text readme", _cuts("[A-Z]", r"[-*•] +\w")),
    "markdown": _Format(
        markdown.scan, "md gfm myst pandoc quarto rmd", ".md .markdown .mdown .mkd .qmd .rmd", _MARKDOWN_CUTS
    ),
    "mdx": _Format(markdown.scan, "markdown.mdx", ".mdx", _MARKDOWN_CUTS),
    NOTEBOOK: _Format(markdown.scan, "ipynb", ".ipynb"),  # The scanner is given one cell at a time.
    "latex": _Format(
        latex.scan, "tex plaintex context rnoweb rsweave sweave", ".tex .ltx .latex .rnw .snw .rtex", _LATEX_CUTS
    ),
    "restructuredtext": _Format(rst.scan, "rst", ".rst .rest .rst.txt", _cuts("[A-Z]", r"\+-[^\n]*+\n\|| *+[-*] +\S")),
    "typst": _Format(typst.scan, "typ", ".typ", _cuts("=+ ", r"[-+] +\S")),
    "org": _Format(org.scan, "", ".org", _cuts(r"\*+ ", rf"\||{_BULLET}")),
    "asciidoc": _Format(asciidoc.scan, "adoc asciidoctor", ".adoc .asciidoc", _cuts("=+ ", r"\|(?!=)|[*.-] +\S")),
    "html": _Format(html.scan, "xhtml mhtml", ".html .htm .xhtml", _HTML_CUTS),
    DOCX: _Format(plain.scan, "", ".docx .docm .dotx .dotm"),  # A file has its own scanner, in prose/docx.
    "git-commit": _Format(gitcommit.scan, "gitcommit scminput", "commit_editmsg merge_msg tag_editmsg squash_msg"),
}
# Data with some prose in it, by the names that Pygments has. Like source code, it is checked only on request.
_DATA = {
    "bibtex": bibtex.scan,
    "bib": bibtex.scan,
    "pot": gettext.scan,
    "po": gettext.scan,
    "email": eml.scan,
    "eml": eml.scan,
}
_BY_ID = {id_: name for name, entry in _FORMATS.items() for id_ in (name, *entry.other_ids.split())}
_BY_FILE = {ending: name for name, entry in _FORMATS.items() for ending in entry.file_names.split()}
_LISTS = re.compile(r"(?:requirements.*|constraints|CMakeLists|robots)\.txt")


def find_format(language_id: str | None, file_name: str = "") -> str | None:
    """The name of a prose format or a programming language, by language id and then by file name.

    "plaintext" and "text" are what editors say when they do not know, so the file name overrides them.
    """
    language_id = (language_id or "").lower()
    path = PurePath("" if _LISTS.fullmatch(file_name) else file_name.lower())
    by_file = next((_BY_FILE[k] for k in ("".join(path.suffixes[-2:]), path.suffix, path.name) if k in _BY_FILE), None)
    by_id = _BY_ID.get(language_id) or code.language_named(language_id)
    if by_id and by_id != "plaintext" and (by_id, by_file) != ("markdown", "mdx"):
        return by_id
    return by_file or code.language_of_file(file_name) or by_id


def is_unknown(language_id: str, file_name: str) -> bool:
    """Whether an editor's file is read as plain text only for want of anything better."""
    return find_format(None if language_id in ("plaintext", "text") else language_id, file_name) is None


def require_format(language_id: str) -> str:
    if (name := find_format(language_id)) is None:
        allowed = ", ".join(_FORMATS)
        raise SettingsError(f"unknown language id {language_id!r}; allowed: {allowed}, or a programming language")
    return name


def is_code(format_name: str) -> bool:
    return format_name not in _FORMATS


def cuts_of(syntax: Syntax) -> re.Pattern[str] | None:
    return None if is_code(syntax.format) else _FORMATS[syntax.format].cuts


def labels_of(source: str, syntax: Syntax) -> frozenset[str]:
    """What a document defines that changes how the rest of it reads."""
    if syntax.format == "latex":
        return definitions_in(source)
    return defined_labels(source) if syntax.format in ("markdown", "mdx") else frozenset()


def scan(out: Builder, syntax: Syntax) -> None:
    (_DATA.get(syntax.format, code.scan) if is_code(syntax.format) else _FORMATS[syntax.format].scan)(out, syntax)
