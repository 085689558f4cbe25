"""What Markdown files hold beyond GFM: shortcodes, MDX, Pandoc, Quarto, MyST, MkDocs and Obsidian."""

import re

import regex

from teachbs_lsp.prose.builder import OMITTED, blank
from teachbs_lsp.prose.formats.inline import Inline, aside, citation, omit, stand_in
from teachbs_lsp.prose.words import STAND_IN

_IN_PARAGRAPH = r"(?:[^`{}\n]|\n(?![ \t]*\n))"
_HIDDEN = (
    # Before the parser, which would take their insides for tags and emphasis.
    rf"(?P<noun>\{{\{{{_IN_PARAGRAPH}{{0,600}}+\}}\}}|\{{[\w:-]{{1,30}}\}}(?=`)"
    r"|<(code|kbd|samp|tt|var|sub)\b[^<>`\n]{0,200}+>[^<\n]{0,300}+</\w+>"
    r"|\\\((?![a-zA-Z]++ [a-zA-Z ]++\\\))[^\n`]{1,300}?\\\))"
    r"|(?P<block>\{%-? *(?P<raw>highlight|comment)\b(?:[^{]|\{(?!%)){0,5000}+\{%-? *end(?P=raw) *-?%\}"
    r"|^ *+\$\$(?:[^$\n]|\n(?![ \t]*\n)){1,3000}+\$\$"
    r"|^\\begin\{(?P<environment>[a-z*]{1,20})\}(?:[^\n]|\n(?![ \t]*\n)){0,3000}?\\end\{(?P=environment)\}"
    r"|^ *+:{3,}[^\n]*+|^\*\[[^\]\n]{1,40}\]:[^\n]*+|^\[TOC\])"
    rf"|(?P<gone>\{{%{_IN_PARAGRAPH}{{0,600}}+\}}|%%[^%`]{{1,2000}}+%%|<sup>[^<\n]{{0,80}}+</sup>)"
    r"|(?P<comment>\{/\*[^`{}]{1,2000}+(?<=\*/)\})"
    r"|(?P<admonition>^(?:!!!|\?\?\?\+?|===) [\w\"][^\n]*+(?:\n++(?:    |\t)[^\n]*+)*+)"
)
_MDX = (
    r"|(?P<block>^(?:import|export) (?:[^\n]|\n(?![ \t]*\n))*+)"
    r"|(?P<tag></?[A-Z][\w.]*+(?:[^<>{}`]|(?P<braces>\{(?:[^{}]|\{[^{}]{0,500}+\}){0,1000}+\})){0,1000}+>)"
    r"|(?P<noun>(?&braces))"
)
_PATTERNS = {False: regex.compile(_HIDDEN, regex.MULTILINE), True: regex.compile(_HIDDEN + _MDX, regex.MULTILINE)}
# Where one of those can start. Finding these first is several times quicker than trying them all everywhere.
_START = re.compile(r"[{<\\%]|\n(?= *+[$:]|[*\[!?=]|import |export )")


def _hide(match: regex.Match[str]) -> str:
    text = match[0]
    if match["comment"]:
        return f"<!--{text[4:-3]}-->" if len(text) > 7 else blank(text)
    if match["admonition"]:  # Its indented body is prose, which the parser would take for code.
        title, _, body = text.partition("\n")
        body = regex.sub(r"(?m)^(?:    |\t)(?=\S)", lambda indent: ">".ljust(len(indent[0])), body)
        return (blank(title) + "\n" + body)[: len(text)]
    if match["block"]:
        return blank(text)
    is_noun = match["noun"] or (text.endswith("/>") and match.string[max(match.start() - 1, 0)] == " ")
    return blank(text, STAND_IN if is_noun else OMITTED)


def hide_extras(source: str, mdx: bool) -> str:
    """`source`, of the same length, with what is not Markdown blanked or turned into stand-ins."""
    parts, done = [], 0
    for start in (0, *(found.start() + (found[0] == "\n") for found in _START.finditer(source))):
        if start >= done and (match := _PATTERNS[mdx].match(source, start)):
            parts += [source[done:start], _hide(match)]
            done = match.end()
    return "".join([*parts, source[done:]])


INLINE = Inline(
    r"[\[{^:=@$]",
    (r"\[\^[^\[\]\s]{1,80}+\]|\[![\w-]{1,30}+\][+-]?", omit),
    (r"\[[^\[\]@]{0,80}+(?<!\w)@[^\[\]]{1,300}+\]|(?<!\w)\[\d[\d,–\- ]{0,30}+\]", citation),
    (r"\[\[[^\[\]]{1,300}+\]\]|@[a-zA-Z](?<!\w@.)[\w:-]{0,80}\w", stand_in),
    (r"\^\[(?P<text>[^\[\]]{1,2000}+)\]", aside),
    (r"\{(?:[#.:=-]|[\w-]{1,30}=)[^{}]{0,300}+\}", omit),
    (r"(?<!\w):[a-z+][\w+-]{1,40}+:(?!\w)|\^(?<=\s\^)[\w-]{1,30}+$", omit),
    (r"==(?=\w)(?<!\w==)|==(?<=[\w.]==)(?!\w)", omit),
    (r"\$[a-zA-Z\\]\S{0,200}+", stand_in),  # Maths that is not closed yet.
)
