"""HTML. html.parser lets a half-typed tag or quote swallow the rest of the file, so this does not use it."""

import html
import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Kind

ENTITY = r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
_TOKEN = re.compile(rf"<!--|<[!?]|</?(?P<tag>[a-zA-Z][\w:.-]*+)|{ENTITY}|\{{[{{%]")
_ATTRIBUTES = re.compile(r"""(?:=\s*+"[^"]{0,2000}+"|=\s*+'[^']{0,2000}+'|=\{[^{}]{0,500}+\}|[^<>])*+>""")
_NOT_PROSE = word_set("script style pre textarea svg template xmp")
_CODE = word_set("code kbd samp tt var math")
_INLINE = word_set("a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong time u wbr")
_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title", "summary", "th", "dt", "button"), Kind.HEADING),
    **dict.fromkeys(("p", "blockquote"), Kind.PARAGRAPH),
}


def _tag(out: Builder, token: re.Match[str], end: int) -> int:
    name, start, opens = token["tag"].lower(), token.start(), token[0][1] != "/"
    reach = min(out.paragraph_end(start), end)
    attributes = _ATTRIBUTES.match(out.source, token.end(), reach)
    if attributes is None:
        following = out.find("<", token.end())
        out.block()
        return following if 0 <= following < reach else reach
    stop = attributes.end()
    if opens and name in _NOT_PROSE | _CODE | {"sup", "sub"} and out.source[stop - 2] != "/":
        stop = max(stop, min(out.past(f"</{token['tag']}>", stop, "" if name == "svg" else token[0]), end))
    if name in _CODE or name in ("sub", "input"):
        out.stand_in(start, stop)
    elif name in ("sup", "img"):
        out.omit(start, stop)
    elif name == "pre" and opens:
        out.listing(start, stop)
    elif name == "br":
        out.put(" ", start, stop)
    elif name not in _INLINE and not token["tag"].istitle():  # A capital marks an MDX component.
        out.block(_KINDS.get(name, Kind.ITEM) if opens else Kind.ITEM)
    return stop


def scan_span(out: Builder, start: int, end: int) -> None:
    while token := _TOKEN.search(out.source, start, end):
        out.text(start, token.start())
        if token["tag"]:
            start = _tag(out, token, end)
        elif token[0][0] == "&":
            start = token.end()
            out.put(html.unescape(token[0]), *token.span())
        elif token[0] == "<!--":
            start = min(out.past("-->", token.end(), "<!--"), end)
            if not out.comment(token.start(), start):
                out.omit(token.start(), start)
        else:
            closer = {"{{": "}}", "{%": "%}"}.get(token[0], ">")
            start = min(out.past(closer, token.end()), out.paragraph_end(token.end()), end)
            (out.stand_in if token[0] == "{{" else out.omit)(token.start(), start)
    out.text(start, end)


def scan(out: Builder, _syntax: Syntax) -> None:
    scan_span(out, 0, len(out.source))
