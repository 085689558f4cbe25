"""What the attributes of a tag, shortcode or directive hold: text that readers see, and whose words are inside."""

import html
import re

import regex

from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.inline import Inline, between, keep, omit, reads_as, stand_in

ENTITY = r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
TITLES = r"(?:sub)?title|head(?:ing|line|er)|label"
TEXTS = r"description|summary|abstract|excerpt|caption|fig-cap|alt|tagline|placeholder|tooltip|text|message|question"
_SHOWN = re.compile(
    rf"""(?<![\w-])(?:aria-|data-|fig-|[a-z]+(?=[A-Z]))?(?i:(?P<title>{TITLES})|{TEXTS}|(?P<content>content))"""
    r"""\s*+=\s*+(?P<mark>["'])(?P<value>(?:\\.|(?!(?P=mark))[^\\]){1,2000}+)(?P=mark)"""
)
_DESCRIBES_THE_PAGE = re.compile(r"""(?:name|property)=["'](?:\w+:)?(?:description|title)["']""")
_KIND = re.compile(r"""(?:\bclass(?:Name)?|\btype|\brole)=(?:"[^"]*+"|'[^']*+'|\S++)|(?<![^\s{])\.[\w-]++""")
_LANGUAGE = re.compile(r"""(?<![\w-])lang=["']?(?!en\b)[a-z]{2,3}(?:-\w++)*+(?![^\s"'>}])""", re.IGNORECASE)
_KEPT_AS_IT_IS = re.compile(r"""\b(?:translate=["']?no|spellcheck=["']?false|notranslate)\b""")
_ORIGINS = (
    (Origin.VERSE, re.compile(r"(?<![a-z])(?:verses?|poems?|poetry|stanza|lyrics|line-?block)(?![a-z])")),
    (Origin.QUOTED, re.compile(r"(?<![a-z])(?:(?:block|pull)?quot(?:e|ation)|epigraph|testimonial|cite|q)(?![a-z])")),
    # Among other classes, these more often say what an element has in it than what it is.
    (Origin.DOUBTFUL, re.compile(r"""(?:^|[.="'])(?:code|codeblock|terminal|console|math|mermaid)(?![a-z])""")),
)


def _entity(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.put(html.unescape(match[0]), *match.span())


_IN_A_VALUE = Inline(
    r"[&\\'{<$*_\[]",
    (ENTITY, _entity),
    (r"\\[nt]", reads_as(" ")),
    (r"""\\(?P<text>["'])|'(?P<text>')""", keep),
    (r"\{[^{}]{0,200}+(?:\{[^{}]{0,200}+\})?\}|<[%?][^<>]{0,200}+>|\$[^$]{1,200}+\$|\\\w++", stand_in),
    (r"</?\w[^<>]{0,200}+>", omit),
    (r"\[(?P<text>[^\[\]]{1,300}+)\]\([^()]{0,500}+\)|\*\*(?P<text>[^*]{1,600}+)\*\*", keep),
    (between("*"), keep),
    (between("_"), keep),
)


def read_value(out: Builder, start: int, end: int, is_title: bool = False) -> None:
    """Text that stands in markup, such as a title. Programs may read it too, so it is never changed unread."""

    def read() -> None:
        out.begin_aside(Kind.HEADING if is_title else Kind.ITEM)
        _IN_A_VALUE.scan(out, start, end)
        out.end_aside()

    out.mark(Origin.DOUBTFUL, start, end)
    out.read_later(start, read)


def read_attributes(out: Builder, start: int, end: int) -> None:
    """Of the tag from `start` to `end`. A value of one word is more often a key than a text."""
    for found in _SHOWN.finditer(out.written, start, end) if out.written.find("=", start, end) >= 0 else ():
        if found["content"] and not _DESCRIBES_THE_PAGE.search(out.written, start, end):
            continue
        if " " in found["value"].strip() or found["value"].istitle():
            read_value(out, *found.span("value"), is_title=bool(found["title"]))


def origin_of(name: str, attributes: str = "") -> Origin | None:
    """Of the content of an element, a shortcode or a directive."""
    if _LANGUAGE.search(attributes):
        return Origin.FOREIGN
    kinds = " ".join([re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name), *_KIND.findall(attributes)]).lower()
    fallback = Origin.DOUBTFUL if _KEPT_AS_IT_IS.search(attributes) else None
    return next((origin for origin, pattern in _ORIGINS if pattern.search(kinds)), fallback)
