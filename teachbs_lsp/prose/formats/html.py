"""HTML. html.parser lets a half-typed tag or quote swallow the rest of the file, so this does not use it."""

import html
import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.attributes import ENTITY, origin_of, read_attributes
from teachbs_lsp.prose.formats.front_matter import hide_front_matter
from teachbs_lsp.prose.formats.templates import hide_templates

_IN_PARAGRAPH = r"(?:[^\n<\\$]|<(?![a-zA-Z/])|\\(?![\[(])|\n(?![ \t]*+\n))"
_MATHS = re.compile(
    rf"\\\({_IN_PARAGRAPH}{{1,1000}}?\\\)|\$(?=[a-zA-Z\\])[^$\n<]{{1,200}}+(?<!\s)\$(?!\d)"
    r"|(?P<displayed>\\\[(?:(?!\\\[|</p>).){1,3000}?\\\]|\$\$[^$]{1,3000}+\$\$"
    r"|\\begin\{(?P<name>[a-z*]{1,20}+)\}(?:(?!\\begin\{(?P=name)\}).){0,3000}?\\end\{(?P=name)\})",
    re.DOTALL,
)
_REPLY = re.compile(r"""type=["']cite|class=["'](?:gmail_quote|yahoo_quoted)""")
_AS_IT_WAS = word_set("del s strike option address")  # Struck words, a form's values, and names.
_EMPTY = word_set("area base br col embed hr img input link meta source track wbr")
_TOKEN = re.compile(rf"<!--|<[!?]|</?(?P<tag>[a-zA-Z][\w:.-]*+)|{ENTITY}|\{{[{{%]|\\[(\[]|\\begin\{{|\$")
_ATTRIBUTES = re.compile(r"""(?:=\s*+"[^"]{0,2000}+"|=\s*+'[^']{0,2000}+'|=\{[^{}]{0,500}+\}|[^<>])*+>""")
_NOT_PROSE = word_set("script style pre textarea svg template xmp listing")
_CODE = word_set("code kbd samp tt var math")
_INLINE = word_set("a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong time u wbr")
_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title", "summary", "th", "dt", "button"), Kind.HEADING),
    **dict.fromkeys(("p", "blockquote"), Kind.PARAGRAPH),
}


def mark_content(out: Builder, name: str, start: int, stop: int) -> None:
    """Of the element whose opening tag goes from `start` to `stop`. A page's own language says too little."""
    attributes = out.written[start + len(name) + 1 : stop]
    if name.lower() in _EMPTY or name.lower() in ("html", "body") or attributes.endswith("/>"):
        return
    origin = Origin.REPLY if _REPLY.search(attributes) else origin_of(name, attributes)
    if origin := origin or (Origin.DOUBTFUL if name.lower() in _AS_IT_WAS else None):
        out.mark(origin, stop, out.past_pair(f"<{name}", f"</{name}>", start))


def _tag(out: Builder, token: re.Match[str], end: int) -> int:
    name, start, opens = token["tag"].lower(), token.start(), token[0][1] != "/"
    reach = min(out.paragraph_end(start), end)
    attributes = _ATTRIBUTES.match(out.source, token.end(), reach)
    if attributes is None:
        following = out.find("<", token.end())
        out.block()
        return following if 0 <= following < reach else reach
    stop = after_tag = attributes.end()
    if opens and name in _NOT_PROSE | _CODE | {"sup", "sub"} and out.source[stop - 2] != "/":
        stop = max(stop, min(out.past(f"</{token['tag']}>", stop, "" if name == "svg" else token[0]), end))
    if name in _CODE or name in ("sub", "input"):
        out.stand_in(start, stop)
    elif name in ("sup", "img"):
        out.omit(start, stop)
    elif name == "pre" and opens:
        out.listing(start, stop)
    elif name == "br":
        out.line_break(start, stop)
    elif name not in _INLINE and not token["tag"].istitle():  # A capital marks an MDX component.
        out.block(_KINDS.get(name, Kind.ITEM) if opens else Kind.ITEM)
    if opens and name not in _NOT_PROSE and name not in _CODE:
        mark_content(out, token["tag"], start, after_tag)
        read_attributes(out, start, after_tag)
    return stop


def scan_span(out: Builder, start: int, end: int) -> None:
    while token := _TOKEN.search(out.source, start, end):
        out.text(start, token.start())
        if token["tag"]:
            start = _tag(out, token, end)
        elif token[0][0] == "&":
            start = token.end()
            out.put(html.unescape(token[0]), *token.span())
        elif token[0][0] in "\\$":
            maths = _MATHS.match(out.source, token.start(), end)
            start = maths.end() if maths else token.end()
            out.formula(*maths.span()) if maths else out.text(*token.span())
        elif token[0] == "<!--":
            start = min(out.past("-->", token.end(), "<!--"), end)
            if not out.comment(token.start(), start):
                out.omit(token.start(), start)
        else:
            is_data = out.source.startswith("<![CDATA[", token.start())
            closer = "]]>" if is_data else {"{{": "}}", "{%": "%}"}.get(token[0], ">")
            start = min(out.past(closer, token.end()), out.paragraph_end(token.end()), end)
            (out.stand_in if token[0] == "{{" else out.omit)(token.start(), start)
            read_attributes(out, token.start(), start)
    out.text(start, end)


def scan(out: Builder, _syntax: Syntax) -> None:
    hide_front_matter(out)
    hide_templates(out)
    scan_span(out, 0, len(out.source))
