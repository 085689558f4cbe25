"""Template languages in Markdown and HTML: server-side code, and pairs of shortcodes or tags around a body."""

import re

from teachbs_lsp.prose.builder import OMITTED, Builder, Origin, blank
from teachbs_lsp.prose.formats.attributes import origin_of
from teachbs_lsp.prose.words import STAND_IN

_START = re.compile(r"<[%?]|\{[{%#]")
_CODE = re.compile(r"<%|<\?(?:php\b|=|(?=\s))|\{#(?=[\s-])|\{\{!--")
_CLOSERS = {"<%": "%>", "<?": "?>", "{#": "#}", "{{": "--}}"}
_PRINTS_NOTHING = re.compile(r"\{|<(?:%[-_]?|\?(?:php)?)\s*+(?:[#*}]|(?:if|unless|els\w*+|end\w*+|for\w*+|while)\b)")
_PAIR = re.compile(r"(?P<opener>\{\{[<%] *+|\{%-? *+)(?P<name>[a-zA-Z][\w/-]*+)(?P<attributes>[^{}]{0,600}+)\}")
_HOLDS_CODE = re.compile(
    r"highlight|comment|(?:source)?code|verbatim|mermaid|[kl]atex|math|terminal|console|chart|plantuml|graphviz|goat"
    r"|schema|javascript|stylesheet|pre$"
)
_HOLDS_PROSE = re.compile(
    r"if|unless|for|case|when|els|elif|end|block$|with|include|assign|set$|link|post_url|url|load|extends|(?:rel)?ref$"
    r"|note|tip|info|warning|caution|important|alert|admonition|callout|hint|details|aside|figure|expand|column"
)


def _filler(source: str, start: int, end: int, is_printed: bool) -> str:
    has_own_lines = source[start - 1 : start] in "\n" and source[end : end + 2].lstrip(" ")[:1] in "\n"
    return blank(source[start:end], " " if has_own_lines else STAND_IN if is_printed else OMITTED)


def _code(out: Builder, source: str, opener: re.Match[str]) -> str:
    start, closer = opener.start(), _CLOSERS[opener[0][:2]]
    if (end := out.find(closer, opener.end())) >= 0:
        return _filler(source, start, end + len(closer), not _PRINTS_NOTHING.match(source, start))
    if opener[0] == "<?php":  # It needs no closer at the end of a file.
        out.mark(Origin.DOUBTFUL, start, len(source))
        closer = ""
    out.awaited.add(closer)
    return ""


def _pair(out: Builder, source: str, tag: re.Match[str]) -> str:
    name, opener = tag["name"], tag["opener"].rstrip(" -")
    origin = origin_of(name, "" if "tab" in name else tag["attributes"])
    is_code = bool(_HOLDS_CODE.match(name)) or origin is Origin.DOUBTFUL
    if not (is_code or origin) and (opener == "{{%" or _HOLDS_PROSE.match(name)):
        return ""
    closers = [opener + gap + ("end" if opener == "{%" else "/") + name for gap in ("", " ", "- ")]
    found = [at for closer in closers if (at := out.find(closer, tag.end())) >= 0]
    if not found:
        out.awaited.update(closers)
    elif not 0 <= out.find(f"{tag['opener']}{name} ", tag.end()) < min(found):  # Or else this one stands alone.
        end = out.past("%}" if opener == "{%" else "}}", min(found))
        if is_code:
            return _filler(source, tag.start(), end, name != "comment")
        out.mark(origin or Origin.DOUBTFUL, tag.end(), end)
    return ""


def hidden_at(out: Builder, source: str, start: int) -> str:
    """What to put over the template code at `start`; "" if none is there. The body of an unknown pair is in doubt."""
    if opener := _CODE.match(source, start):
        return _code(out, source, opener)
    tag = _PAIR.match(source, start)
    return _pair(out, source, tag) if tag else ""


def hide_templates(out: Builder) -> None:
    source, parts, done = out.source, [], 0
    for found in _START.finditer(source):
        if found.start() >= done and (hidden := hidden_at(out, source, found.start())):
            parts += [source[done : found.start()], hidden]
            done = found.start() + len(hidden)
    out.source = "".join([*parts, source[done:]])
