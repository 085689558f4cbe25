"""BibTeX: titles, abstracts and notes, which are LaTeX."""

import re
from dataclasses import replace

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Origin, blank
from teachbs_lsp.prose.formats import latex

_FIELD = re.compile(
    r"^[ \t]*+(?P<comment>%[^\n]*+)"
    r"|(?<![^\s,])(?P<name>(?:book|sub|short|event)?title|abstract|annot(?:e|ation)|note)\s*+=\s*+[{\"]",
    re.IGNORECASE | re.MULTILINE,
)
_IN_A_VALUE = re.compile(r'\\.|[{}"]|\n@')
_HEADING = "\\part{"  # No longer than the shortest opening of a field.


def _value_end(source: str, start: int) -> int:
    """A value that is left open ends with its entry."""
    closer, depth = "}" if source[start - 1] == "{" else '"', 0
    for token in _IN_A_VALUE.finditer(source, start):
        if token[0] == "\n@" or (token[0] == closer and not depth):
            return token.start()
        depth += (token[0] == "{") - (token[0] == "}")
    return len(source)


def scan(out: Builder, syntax: Syntax) -> None:
    """LaTeX's scanner reads each value as a heading, since none need be a whole sentence."""
    source, parts, done = out.source, [], 0
    while field := _FIELD.search(source, done):
        parts.append(blank(source[done : field.start()]))
        if field["comment"]:
            parts.append(field[0])
            done = field.end()
            continue
        end = _value_end(source, field.end())
        done = min(end + 1, len(source))
        value = re.sub(r"(?<!\\)%", "\0", source[field.end() : end])  # To BibTeX it starts no comment.
        parts += [_HEADING.rjust(len(field[0])), value, "}" * (done - end)]
        out.mark(Origin.QUOTED, field.end(), end)
    out.source = "".join([*parts, blank(source[done:])])
    latex.scan(out, replace(syntax, format="latex"))
