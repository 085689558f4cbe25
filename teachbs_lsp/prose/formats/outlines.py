"""All that a LaTeX or Typst file says about the other files of its project, found without reading its prose."""

import re
from typing import NamedTuple

from teachbs_lsp.prose.formats.latex_definitions import commands, finder

# For each LaTeX command that reads a file, its arguments: the name, or a folder and the name.
INCLUDES = {
    **dict.fromkeys(("input", "include", "subfile", "subfileinclude", "InputIfFileExists", "SweaveInput"), 1),
    **dict.fromkeys(("import", "inputfrom", "includefrom", "subimport", "subinputfrom", "subincludefrom"), 2),
}
PACKAGES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}

_LATEX = finder(
    r"(?P<side>begin|end) ?\{(?P<environment>[\w@-]{1,40})\*?\}"
    r"|input +(?P<bare>[\w./-]++)"
    r"|(?P<name>[a-zA-Z]++)\*?\s?(?:\[(?P<option>[^\[\]]{0,2000}+)\]\s?)?"
    r"(?=\{(?P<first>[^{}]{0,500}+(?:\{\}[^{}]{0,200}+)?)\}(?:\s?\{(?P<second>[^{}]{0,200}+)\})?)"
)
_ROOT = re.compile(r"^[ \t]*+%+ *+! *+tex +root *+= *+(.*\S)", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"%.*")
_TYPST = re.compile(
    r"(?<!:)//[^\n]*+|(?s:/\*.*?(?:\*/|\Z)|(?P<fence>`{3,}+).*?(?:(?P=fence)|\Z))|`[^`\n]*+`|\\."
    r'|(?:#|(?:^|(?<=[{(;=,:]))[ \t]*+)include\b *+(?:\(? *+"(?P<file>[^"\n]++)"(?! *\+)|(?<=#include )(?P<other>.++))',
    re.MULTILINE,
)


class Call(NamedTuple):
    """A command that reads a file, or that may turn out to be the writer's own macro for one."""

    name: str
    arguments: tuple[str, ...]
    line: int
    within: tuple[str, ...] = ()  # The environments around it.
    starts_a_line: bool = True  # And is no other command's argument.


class Outline(NamedTuple):
    steps: tuple[Call | str, ...] = ()  # In order. A string is the source of a definition.
    root: str = ""  # The file that it names as its root.
    is_document: bool = False  # It has `\begin{document}`, where `steps` has a call named "document".


def _latex(source: str) -> Outline:
    magic = _ROOT.search(source, 0, 5000)
    steps, root, is_document, within = list[Call | str](), magic[1] if magic else "", False, list[str]()
    line, counted = 1, 0
    for found in commands(source, _LATEX):
        if isinstance(found, str):
            steps.append(found)
            continue
        name, environment, start = found["name"] or "input", found["environment"], found.start()
        if environment == "document":
            if found["side"] == "end":
                break
            steps.append(Call("document", (), 0))
            is_document = True
        elif environment:
            within = [*within[-20:], environment] if found["side"] == "begin" else within[:-1]
        elif (name, found["first"]) == ("documentclass", "subfiles"):
            root = root or found["option"] or ""
        else:
            before = source[max(start - 200, 0) : start]
            starts_a_line = not before.rpartition("\n")[2].strip() and not _COMMENT.sub("", before).rstrip().endswith(
                "{"
            )
            if starts_a_line or name in INCLUDES or name in PACKAGES:
                line, counted = line + source.count("\n", counted, start), start
                arguments = (found[part] for part in ("bare", "first", "second") if found[part] is not None)
                tidy = tuple(_COMMENT.sub("", each).strip().strip('"') for each in arguments)
                steps.append(Call(name, tidy, line, tuple(within), starts_a_line))
    return Outline(tuple(steps), root.strip().strip('"'), is_document)


def _typst(source: str) -> Outline:
    steps, line, counted = [], 1, 0
    for found in _TYPST.finditer(source):
        if found["file"] or found["other"]:
            line, counted = line + source.count("\n", counted, found.start()), found.start()
            steps.append(Call("include" if found["file"] else "computed", (found["file"] or found["other"],), line))
    return Outline(tuple(steps))


def outline(source: str, format_name: str) -> Outline:
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _typst(source) if format_name == "typst" else _latex(source)
