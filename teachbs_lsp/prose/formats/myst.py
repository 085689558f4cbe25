"""MyST's directives and the like: fences whose body is prose, and colon fences whose body is not."""

import re
from typing import NamedTuple

from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Origin, blank
from teachbs_lsp.prose.formats.attributes import origin_of, read_attributes, read_value

_DIRECTIVE = re.compile(r"(?:```|~~~) ?\{[a-z]|:::")
# Without braces, as in Docusaurus, VitePress and Pandoc.
_CONTAINER = re.compile(r" *+(?P<name>[a-z][\w-]*+)(?:\[(?P<label>[^\n]+)\]| ++(?P<title>[^\s{:][^\n]*+))?")
_SHOWN_OPTION = re.compile(r"^[ \t>]*+:(?:alt|caption|title): ++([^\n]++)", re.MULTILINE)
_FENCE = re.compile(
    r"^(?P<margin>[ \t>]*+)(?P<fence>`{3,}+|~{3,}+|:{3,}+) ?(?:\{(?P<name>[a-z][\w:-]*+)\})?(?P<rest>[^\n]*+)",
    re.MULTILINE,
)
_OPTIONS = re.compile(
    r"\n[ \t>]*+---+ *(?:\n[^\n]*+){0,50}?\n[ \t>]*+---+ *(?=\n)|(?:\n[ \t>]*+:[\w-]++:(?: [^\n]*+)?(?=\n))++"
)
_ADMONITIONS = word_set("note warning tip hint important caution attention danger error seealso todo")
_TITLED = word_set(
    "admonition topic sidebar margin aside rubric dropdown card grid-item-card tab-item table list-table exercise"
)
_OTHER_PROSE = word_set(
    "figure figure-md epigraph highlights pull-quote blockquote glossary versionadded versionchanged deprecated "
    "container div only toggle grid grid-item tab-set solution proof"
)
_NOT_PROSE = word_set(
    "code code-block code-cell sourcecode literalinclude include math raw toctree tableofcontents bibliography index "
    "image csv-table mermaid graphviz eval-rst embed iframe"
)


class _Fence(NamedTuple):
    marks: str
    holds_prose: bool
    origin: Origin | None = None
    start: int = 0


def _holds_prose(name: str, marks: str) -> bool:
    """Backticks hold code unless the name says otherwise, as in Quarto's ```{r}; colons hold prose."""
    if marks[0] == ":":
        return name not in _NOT_PROSE
    return name in _ADMONITIONS or name in _TITLED or name in _OTHER_PROSE or name.startswith("prf:")


def _origin(name: str, rest: str) -> Origin | None:
    if name == "glossary":  # Its terms are addresses.
        return Origin.DOUBTFUL
    return Origin.QUOTED if name == "highlights" else origin_of(name, rest)


def _read_titles(out: Builder, fence: re.Match[str], container: re.Match[str] | None, end: int) -> None:
    read_attributes(out, *fence.span("rest"))
    if container and container.lastgroup in ("label", "title"):
        read_value(out, *container.span(container.lastgroup), is_title=True)
    for option in _SHOWN_OPTION.finditer(fence.string, fence.end(), end):
        read_value(out, *option.span(1))


def _opening(fence: re.Match[str], name: str) -> str:
    """What stands for the first line of a directive that holds prose."""
    size, rest = fence.start("rest") - fence.start("fence"), fence["rest"]
    if name in _ADMONITIONS:  # Their text may start on this line.
        return "\0" * size + rest if rest.strip() else " " * (size + len(rest))
    if rest.strip() and (name in _TITLED or name.startswith("prf:")):
        return "#".ljust(size) + rest
    return " " * (size + len(rest))


def open_directives(out: Builder, source: str) -> str:
    """`source`, of the same length, in which a directive is plain Markdown or a plain code block."""
    if not _DIRECTIVE.search(source):
        return source
    parts, done, fences = [], 0, list[_Fence]()
    for fence in _FENCE.finditer(source):
        marks, name, end = fence["fence"], fence["name"] or "", fence.end()
        if fence.start() < done:
            continue
        container = _CONTAINER.match(source, *fence.span("rest")) if marks[0] == ":" and not name else None
        kind = container["name"] if container else name
        as_code = marks.replace(":", "~") + source[fence.end("fence") : end]
        if fences and marks.startswith(fences[-1].marks) and not (name or fence["rest"].strip()):
            closed = fences.pop()
            new = blank(as_code) if closed.holds_prose else as_code
            if closed.origin:
                out.mark(closed.origin, closed.start, end)
        elif (fences and not fences[-1].holds_prose) or (marks[0] == "`" and "`" in fence["rest"] and not name):
            continue
        elif _holds_prose(kind, marks):
            fences.append(_Fence(marks, True, _origin(kind, fence["rest"]), end))
            options = _OPTIONS.match(source, end) if name else None
            new = _opening(fence, name) + (blank(options[0]) if options else "")
            end = options.end() if options else end
            _read_titles(out, fence, container, end)
        else:
            fences.append(_Fence(marks, False))
            new = as_code
        parts += [source[done : fence.start("fence")], new]
        done = end
    out.awaited.update(fence.marks for fence in fences)
    return "".join([*parts, source[done:]])
