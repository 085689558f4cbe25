"""Front matter, as YAML, TOML, JSON or bare fields. Only its titles and descriptions are prose."""

import re

from teachbs_lsp.prose.builder import Builder, blank
from teachbs_lsp.prose.formats.attributes import read_value

_FENCED = re.compile(
    r"(---|\+\+\+|;;;)(?:ya?ml|toml|json|js)? *\n(?=\s*+(?:[\w\"'#\[{-][^\n]*[:=\]]|#|---|\{))"
    r"(?:[^\n]*+\n){0,500}?(?:\1|\.\.\.) *(?:\n|$)"
)
_JSON = re.compile(r'\{\s*+"[^"\n]++" *+:(?:[^\n]*\} *+(?=\n *+\n|\n?$)|(?:[^\n]*+\n){1,500}?\} *+(?=\n|$))')
_FIELDS = re.compile(r"(?:[A-Za-z][\w -]{0,30}+:[^\n]*+(?:\n|$)(?:[ \t]++\S[^\n]*+(?:\n|$))*+)++(?= *+(?:\n|$))")
_USUAL_FIELD = re.compile(
    r"^(?:title|slug|date|tags|category|authors?|layout|template|permalink|keywords):", re.IGNORECASE | re.MULTILINE
)
_TEXT = re.compile(
    r"""(?:^(?P<margin>[ \t]*+)(?:- )?|[{,] *+(?="))["']?(?:\w++[_.-]|link|meta|seo|nav|short)?"""
    r"(?:(?P<title>(?:sub)?title|headline|(?<=sidebar_)label)"
    r"|description|summary|abstract|excerpt|caption|alt|tagline|lead|teaser|subject)"
    r"""["']? *+[:=] *+(?:(?P<fence>"{3}|'{3})(?P<long>(?s:.){0,5000}?)(?P=fence)"""
    r"""|"(?P<double>(?:[^"\\]|\\.){0,5000}+)"(?= *+(?:[,}#]|$))|'(?P<single>(?:[^']|''){0,5000}+)'(?= *+(?:[,}#]|$))"""
    r"""|(?:[|>][-+\d]*+ *+)?(?P<plain>(?![\[{"'&*!])(?:(?! #)[^\n])*+"""
    r"(?:\n\s*?^(?P=margin)[ \t]++(?![\w-]++:\s|- )\S[^\n]*+)*+))",
    re.IGNORECASE | re.MULTILINE,
)


def _found(source: str, start: int) -> re.Match[str] | None:
    if fenced := _FENCED.match(source, start) or _JSON.match(source, start):
        return fenced
    fields = _FIELDS.match(source, start)
    return fields if fields and _USUAL_FIELD.search(fields[0]) else None


def hide_front_matter(out: Builder, start: int = 0) -> None:
    """Blanks it in `out.source`. `start` is where the document's own text begins there."""
    source = out.source
    if not out.is_first:
        return
    if front := _found(source, start):
        for field in _TEXT.finditer(source, *front.span()):
            read_value(out, *field.span(field.lastgroup or 0), is_title=bool(field["title"]))
        out.source = source[:start] + blank(front[0]) + source[front.end() :]
    elif source.startswith(("---", "+++", ";;;"), start) and source.count("\n") < 500:
        out.awaited.add("\n" + source[start : start + 3])
