"""What Markdown files hold beyond GFM: shortcodes, MDX, Pandoc, Quarto, MyST, MkDocs and Obsidian."""

import re
from functools import cache

import regex

from teachbs_lsp.prose.builder import OMITTED, Builder, Origin, blank
from teachbs_lsp.prose.formats import html, latex_tables, templates
from teachbs_lsp.prose.formats.attributes import origin_of, read_attributes, read_value
from teachbs_lsp.prose.formats.inline import Inline, aside, citation, keep, omit, reads_as, stand_in, with_notes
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
    r"|\\\\?\((?![a-zA-Z]++ [a-zA-Z ]++\\\))[^\n`]{1,300}?\\\)"
    r"|(?<=\S *)\\\\?\[(?=[^\]\n]{0,200}?[\\^_=<+][^\]])[^\n`]{1,300}?\\\])"
    r"|(?P<block>^ *+:{3,}[^\n]*+|^\*\[[^\]\n]{1,40}\]:[^\n]*+|^\[TOC\]|^\([\w:.-]{1,100}+\)= *+$)"
    r"|^ *+(?P<formula>\$\$(?:[^$\n]|\n(?![ \t]*\n)){1,3000}+\$\$"
    r"|\\\[(?=[^\]]{0,200}?[\\^_=][^\]])(?:[^\n]|\n(?![ \t]*\n)){1,3000}?\\\]"
    r"|\\begin\{(?P<environment>[a-z*]{1,20})\}(?:[^\n]|\n(?![ \t]*\n)){0,3000}?\\end\{(?P=environment)\})"
    r"(?P<label> *+(?:\([\w:-]{1,60}+\)(?= *+$))?)"
    rf"|(?P<gone>\{{%{_IN_PARAGRAPH}{{0,600}}+\}}|%%[^%`]{{1,2000}}+%%|<sup>[^<\n]{{0,80}}+</sup>)"
    r"|(?P<comment>\{/\*[^`{}]{1,2000}+(?<=\*/)\})"
)
_MDX = (
    r"|(?P<tag></?[A-Z][\w.]*+(?:[^<>{}`]|(?P<braces>\{(?:[^{}]|\{[^{}]{0,500}+\}){0,1000}+\})){0,1000}+>)"
    r"|(?P<gone>\{#[\w-]{1,100}+\})|(?P<noun>(?&braces))"
)
# Where one of those can start. Finding these first is several times quicker than trying them all everywhere.
_START = re.compile(
    r"^(?:[ \t>]*+(?:[-*+] ++|\d++[.)] ++)?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)|(?= *+[$:\\]|[*\[(]|import |export ))"
    r"|[{<\\%]|:(?=[a-z]{2,20}+:`)|\$(?= )",
    re.MULTILINE,
)
_ADMONITION = re.compile(
    r'^(?:!!!|\?\?\?\+?|===) (?=[\w"])(?P<name>[\w-]++)?[^\n"]*+(?:"(?P<title>[^\n]*)")?[^\n]*+'
    r"(?P<body>(?:\n(?: *+\n)*+(?:    |\t)[^\n]*+)*+)",
    re.MULTILINE,
)
_IN_A_MODULE = re.compile(
    r"""(?P<gap>\n(?=[ \t]*+\n))|(?P<next>(?<=\n\n)(?:import |export |#+ ))|[()\[\]{}]"""
    r"""|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.){0,5000}+`|(?<!:)//[^\n]*+"""
)
_COMPONENT = re.compile(r"<([A-Z][\w.]*+)")
_SPAN = re.compile(r"\[[^\[\]]{1,2000}+\](\{[^{}]{1,300}+\})")
_ESCAPED_BRACKETS = re.compile(r"\\[(\[](?:[^\\\n]|\\(?![(\[])|\n(?![ \t]*+\n)){1,3000}?\\[)\]]")
_CODE_REACH = 300


@cache
def _pattern(mdx: bool) -> regex.Pattern[str]:
    return regex.compile(_HIDDEN + _MDX * mdx, regex.MULTILINE)


def _hide(match: regex.Match[str]) -> str:
    text = match[0]
    if match["comment"]:
        return f"<!--{text[4:-3]}-->" if len(text) > 7 else blank(text)
    if match["block"]:
        return blank(text)
    if match["citation"]:
        return blank(text, _CITATION)
    if formula := match["formula"]:
        return text[: match.start("formula") - match.start()] + _FORMULA * len(formula) + OMITTED * len(match["label"])
    is_noun = match["noun"] or (text.endswith("/>") and match.string[max(match.start() - 1, 0)] == " ")
    return blank(text, STAND_IN if is_noun else OMITTED)


def _open_admonition(out: Builder, match: re.Match[str]) -> str:
    """MkDocs indents the body, which the parser would take for code."""
    if match["title"]:
        read_value(out, *match.span("title"), is_title=True)
    if origin := origin_of(match["name"] or ""):
        out.mark(origin, *match.span("body"))
    body = re.sub(r"(?m)^(?:    |\t)(?=\S)", lambda indent: ">".ljust(len(indent[0])), match["body"])
    return " " * (match.start("body") - match.start()) + body


def _module_end(out: Builder, source: str, start: int) -> int:
    """Of MDX's `import` or `export`: the first blank line outside its brackets."""
    depth = 0
    for token in _IN_A_MODULE.finditer(source, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token["gap"] and depth <= 0:
            return token.start()
        if token["next"]:
            break
    else:
        if depth <= 0:
            return len(source)
        out.awaited.add("")
    return out.paragraph_end(start)


def _read_tag(out: Builder, match: regex.Match[str]) -> None:
    if match[0][0] in "<{":
        read_attributes(out, *match.span())
    if component := _COMPONENT.match(match[0]):
        html.mark_content(out, component[1], *match.span())


def _hidden_at(out: Builder, source: str, start: int, mdx: bool) -> str:
    if mdx and source.startswith(("import ", "export "), start):
        return blank(source[start : _module_end(out, source, start)])
    is_in_code = source[max(start - _CODE_REACH, 0) : start].rpartition("\n")[2].count("`") % 2
    if not is_in_code and (hidden := templates.hidden_at(out, source, start)):
        return hidden
    if (match := _pattern(mdx).match(source, start, partial=True)) is None:
        return ""
    if match.partial:
        out.awaited.add("")
        return ""
    _read_tag(out, match)
    return _hide(match)


def _fence_end(source: str, opener: re.Match[str], unclosed: set[str]) -> int:
    marks = opener["fence"]
    closer = marks not in unclosed and re.compile(rf"\n[ \t>]*+{marks}+ *+$", re.MULTILINE).search(source, opener.end())
    if not closer:
        unclosed.add(marks)
    return closer.end() if closer else opener.end()


def hide_extras(out: Builder, source: str, mdx: bool) -> str:
    """`source`, of the same length, with what is not Markdown blanked or turned into stand-ins."""
    source = _ADMONITION.sub(lambda match: _open_admonition(out, match), source)
    for span in _SPAN.finditer(source) if "]{" in source else ():
        if origin := origin_of("", span[1]):
            out.mark(origin, *span.span())
    for span in _ESCAPED_BRACKETS.finditer(source):  # To MathJax they are maths, whatever they hold.
        out.mark(Origin.DOUBTFUL, *span.span())
    parts, done, at, unclosed = [], 0, 0, set[str]()
    while found := _START.search(source, at):
        start = found.start()
        at = _fence_end(source, found, unclosed) if found["fence"] else start + 1
        if not found["fence"] and (hidden := _hidden_at(out, source, start, mdx)):
            parts += [source[done:start], hidden]
            at = done = start + len(hidden)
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
    (r"\[(?P<text>[^\[\]]{1,2000}+)\]\{[^{}]{1,300}+\}", keep),
    (r"(?<!\w)\[\d[\d,–\- ]{0,30}+\]", citation),
    (r"\[\[[^\[\]]{1,300}+\]\]|@[a-zA-Z](?<!\w@.)[\w:-]{0,80}\w", stand_in),
    (r"\^\[(?P<text>[^\[\]]{1,2000}+)\]", aside),
    (r"\{(?:[#.:=-]|[\w-]{1,30}=)[^{}]{0,300}+\}", omit),
    (r"(?<!\w):[a-z+][\w+-]{1,40}+:(?!\w)|\^(?<=\s\^)[\w-]{1,30}+$", omit),
    (r"==(?=\w)(?<!\w==)|==(?<=[\w.]==)(?!\w)", omit),
    (r"\$[a-zA-Z\\]\S{0,200}+", stand_in),  # Maths that is not closed yet.
)
