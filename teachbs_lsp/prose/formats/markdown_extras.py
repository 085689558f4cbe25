"""What Markdown files hold beyond GFM: shortcodes, MDX, Pandoc, Quarto, MyST, MkDocs and Obsidian."""

import re
from functools import cache

import regex

from teachbs_lsp.prose.builder import OMITTED, Builder, blank
from teachbs_lsp.prose.formats import latex_tables
from teachbs_lsp.prose.formats.inline import Inline, aside, citation, omit, reads_as, stand_in, with_notes
from teachbs_lsp.prose.words import STAND_IN

# Fillers for what only the builder can read in its place. Cleaning drops them if they are left in prose.
_CITATION, _FORMULA = "\ufff9", "\ufffa"
_IN_PARAGRAPH = r"(?:[^`{}\n]|\n(?![ \t]*\n))"
_HIDDEN = (
    # Before the parser, which would take their insides for tags and emphasis.
    r"(?P<citation>[{:](?:foot)?cite(?::ps?|p)?[}:]`[^`]{1,300}+`)|(?P<gone>:(?:eq)?label:`[^`\n]{1,100}+`)|"
    r"(?P<noun>:(?<![\w:]:)[a-z]{2,20}+:`[^`\n]{1,200}+`|"
    r"\$(?<![^\s(]\$) (?![^$\n]{0,200}?\b(?<!\\)[a-z]{2,}+ [a-z]{2})[^$\n`]{1,200}+(?<= )\$(?!\$| ?\d))|"
    rf"(?P<noun>\{{\{{{_IN_PARAGRAPH}{{0,600}}+\}}\}}|\{{[\w:-]{{1,30}}\}}(?=`)"
    r"|<(code|kbd|samp|tt|var|sub)\b[^<>`\n]{0,200}+>[^<\n]{0,300}+</\w+>"
    r"|\\\((?![a-zA-Z]++ [a-zA-Z ]++\\\))[^\n`]{1,300}?\\\))"
    r"|(?P<block>\{%-? *(?P<raw>highlight|comment)\b(?:[^{]|\{(?!%)){0,5000}+\{%-? *end(?P=raw) *-?%\}"
    r"|^ *+:{3,}[^\n]*+|^\*\[[^\]\n]{1,40}\]:[^\n]*+|^\[TOC\]|^\([\w:.-]{1,100}+\)= *+$)"
    r"|^ *+(?P<formula>\$\$(?:[^$\n]|\n(?![ \t]*\n)){1,3000}+\$\$"
    r"|\\\[(?=[^\]]{0,200}?[\\^_=][^\]])(?:[^\n]|\n(?![ \t]*\n)){1,3000}?\\\]"
    r"|\\begin\{(?P<environment>[a-z*]{1,20})\}(?:[^\n]|\n(?![ \t]*\n)){0,3000}?\\end\{(?P=environment)\})"
    r"(?P<label> *+(?:\([\w:-]{1,60}+\)(?= *+$))?)"
    rf"|(?P<gone>\{{%{_IN_PARAGRAPH}{{0,600}}+\}}|%%[^%`]{{1,2000}}+%%|<sup>[^<\n]{{0,80}}+</sup>)"
    r"|(?P<comment>\{/\*[^`{}]{1,2000}+(?<=\*/)\})"
    r"|(?P<admonition>^(?:!!!|\?\?\?\+?|===) [\w\"][^\n]*+(?:\n++(?:    |\t)[^\n]*+)*+)"
)
_MDX = (
    r"|(?P<block>^(?:import|export) (?:[^\n]|\n(?![ \t]*\n))*+)"
    r"|(?P<tag></?[A-Z][\w.]*+(?:[^<>{}`]|(?P<braces>\{(?:[^{}]|\{[^{}]{0,500}+\}){0,1000}+\})){0,1000}+>)"
    r"|(?P<noun>(?&braces))"
)
# Where one of those can start. Finding these first is several times quicker than trying them all everywhere.
_START = re.compile(r"[{<\\%]|:(?=[a-z]{2,20}+:`)|\$(?= )|\n(?= *+[$:\\]|[*\[!?=(]|import |export )")


@cache
def _pattern(mdx: bool) -> regex.Pattern[str]:
    return regex.compile(_HIDDEN + _MDX * mdx, regex.MULTILINE)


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
    if match["citation"]:
        return blank(text, _CITATION)
    if formula := match["formula"]:
        return text[: match.start("formula") - match.start()] + _FORMULA * len(formula) + OMITTED * len(match["label"])
    is_noun = match["noun"] or (text.endswith("/>") and match.string[max(match.start() - 1, 0)] == " ")
    return blank(text, STAND_IN if is_noun else OMITTED)


def hide_extras(out: Builder, source: str, mdx: bool) -> str:
    """`source`, of the same length, with what is not Markdown blanked or turned into stand-ins."""
    parts, done = [], 0
    for start in (0, *(found.start() + (found[0] == "\n") for found in _START.finditer(source))):
        if start < done or (match := _pattern(mdx).match(source, start, partial=True)) is None:
            continue
        if match.partial:
            out.awaited.add("")
        else:
            parts += [source[done:start], _hide(match)]
            done = match.end()
    return "".join([*parts, source[done:]])


def _formula(_inline: Inline, out: Builder, match: regex.Match[str], _depth: int) -> None:
    out.formula(*match.span(), is_displayed=True)


def _macros(role: str) -> str:
    """A pattern for the LaTeX macros of a role, with their arguments."""
    names = "|".join(name for name, macro in latex_tables.MACROS.items() if macro == (role, -1))
    return rf"\\(?:{names})\*?(?:\[(?P<note>[^\[\]]{{0,300}}+)\]){{0,2}}+(?:\{{[^{{}}]{{0,300}}+\}})++"


INLINE = Inline(
    rf"[\[{{^:=@$\\~%{_CITATION}{_FORMULA}]",
    (f"{_FORMULA}++", _formula),
    (rf"{_CITATION}[{_CITATION}\n]*+(?<!\n)|{_CITATION}++|{_macros('citation')}", with_notes(citation)),
    (_macros("reference"), with_notes(stand_in)),
    (_macros("noun"), stand_in),
    (rf"{_macros('ignore')}|%(?<![^\n]%) [^\n]*+", omit),
    (r"~(?=\\[a-zA-Z])", reads_as(" ")),
    (r"\[\^[^\[\]\s]{1,80}+\]|\[![\w-]{1,30}+\][+-]?", omit),
    (
        r"\[(?:(?P<note>[^\[\]@;]{0,200}+)(?<!\w)@[^\s\[\];,]{1,80}+,?(?P<note>[^\[\];]{0,200}+);?){1,30}+\]",
        with_notes(citation),
    ),
    (r"(?<!\w)\[\d[\d,–\- ]{0,30}+\]", citation),
    (r"\[\[[^\[\]]{1,300}+\]\]|@[a-zA-Z](?<!\w@.)[\w:-]{0,80}\w", stand_in),
    (r"\^\[(?P<text>[^\[\]]{1,2000}+)\]", aside),
    (r"\{(?:[#.:=-]|[\w-]{1,30}=)[^{}]{0,300}+\}", omit),
    (r"(?<!\w):[a-z+][\w+-]{1,40}+:(?!\w)|\^(?<=\s\^)[\w-]{1,30}+$", omit),
    (r"==(?=\w)(?<!\w==)|==(?<=[\w.]==)(?!\w)", omit),
    (r"\$[a-zA-Z\\]\S{0,200}+", stand_in),  # Maths that is not closed yet.
)
