"""Comments and docstrings in source code: which of their lines are prose."""

import re
from functools import lru_cache
from pathlib import PurePath

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin, blank
from teachbs_lsp.prose.formats.comments import comments
from teachbs_lsp.prose.formats.inline import Closers, Inline, Line, Paragraphs, paragraph_stop, split_lines, stand_in
from teachbs_lsp.prose.formats.plain import BULLET

_EDITOR_IDS = {"shellscript": "bash", "javascriptreact": "jsx", "typescriptreact": "tsx", "cs": "csharp"}
_OPENER = re.compile(r"[rRuU]?(?:\"\"\"|''')|/\*[*!]*|//[/!]*|#+[:!]?|--(?:\[\[|-*)|;+|%+|\(\*+|\{-|<!--|=begin|[\"']")
_CLOSER = re.compile(r"(?:\"\"\"|'''|\*/|\*\)|-\}|-->|\]\]|=end)\s{0,4}$")
_MARGIN = re.compile(r"^[ \t]*+(?:\*(?!\S)|//[/!]*)", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"noqa|(?:type|pylint|pyright|mypy|ruff|fmt|pragma|isort|vim|go|nolint|coding|SPDX-[\w-]+):|-\*-|Copyright\b"
    r"|\+build |\+\w+:\w"
    r"|eslint|prettier-|@ts-|istanbul |shellcheck |clang-format|NOLINT|(?:end)?region\b|\.\. |:r?type\b|\$ "
    r"|[-=*~#_^+ ]+$|[A-Z]\w+(?: \w+)?:$"
    # Code that is commented out.
    r"|[\w.\[\]]+ [-+|:]?= |[\w.]+\(.*\)[;,]?$|.*(?:[{}]|[)\]];|\):)$"
    r"|(?:import|from|return|let|var|const) [\w.]+(?:;?$| import | = )"
)
_LABEL = re.compile(
    r"(?:TODO|FIXME|NOTE|XXX|HACK|SAFETY)(?:\([^)]*\))?:? *"
    r"|[@\\](?:t?param|arg|throws|property)\S* +(?:\{[^}]*\} +)?\S+ *-? *"
    r"|[@\\]\w+ *(?:\{[^}]*\} *)?|:[\w *]{1,60}: +|\*{0,2}\w+(?: \([^)]*\))?: +|\w+ : .*|#+ "
)
# No space after the opener, a key in capitals or with a dash, or the marks of knitr, Quarto and test runners.
_DIRECTIVE = re.compile(
    r"(?://|#|--|;|%)(?:[a-z@$+|>~^=]|[A-Z]{2}"
    r"| *+(?:(?!TODO|FIXME|NOTE|XXX|HACK|SAFETY|WARN|IMPORTANT|BUG)[A-Z][A-Z_-]++:|[a-z]++-[a-z-]++:"
    r"|[=-]+>"
    r"|@(?!t?param|returns?|brief|throws|raise|note|todo|deprecated)"
    r"|(?:want|expect(?:ed|s)?|output|prints|error|out)(?::| [\"`'])))"
)
# docopt's usage and options, and the YAML of Swagger.
_PARSED_PART = re.compile(r"\b(?:usage|options):|^ *+--- *+$", re.IGNORECASE | re.MULTILINE)
# Go's example output and cgo's preamble, and Python's script metadata.
_FOR_PROGRAMS = re.compile(
    r"(?:// *+|/\*\s*+)(?:[Uu]nordered o|[Oo])utput:(?:[^\n]*+\n(?!\}))*+[^\n]*+"
    r'|(?:^/\*(?:[^*]|\*(?!/)){0,50000}+\*/ *+\n|^(?://[^\n]*+\n){1,200}+)import "C"'
    r"|(?P<any>^# /// \w++ *+\n(?:#[^\n]*+\n)++)",
    re.MULTILINE,
)
_SECTION = re.compile(
    r"(?:Args|Arguments|(?:\w+ )?Parameters|Returns|Yields|Raises|Attributes"
    r"|Notes?|Warnings?|Todo):|.* : .*"
)
_BETWEEN_LINES = " \t\n/#*!;%-"
_INLINE = Inline(
    r"[`:{<\[]",
    (
        r"(?::[\w:]{1,30}:)?``?[^`]{1,300}+``?|\{[^{}]{1,200}+\}|</?\w[^<>]{0,200}+>|\[(?!sic)[\w:.`()]{1,80}+\]",
        stand_in,
    ),
)


@lru_cache(maxsize=256)
def language_named(language_id: str) -> str | None:
    if language_id in ("", "text", "plaintext"):
        return None
    from pygments.lexers import get_all_lexers

    name = _EDITOR_IDS.get(language_id, language_id)
    return name if any(name in aliases for _, aliases, _, _ in get_all_lexers(plugins=False)) else None


def language_of_file(file_name: str) -> str | None:
    path = PurePath(file_name)
    return _language_of(f"file{path.suffix}" if path.suffix else path.name) if file_name else None


@lru_cache(maxsize=256)
def _language_of(name: str) -> str | None:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(name)
    return language_named(lexer.aliases[0]) if lexer and lexer.aliases else None


def _mark_parsed(out: Builder, start: int, end: int) -> None:
    """Comments and docstrings that a program reads."""
    source = out.source
    if source[start] in "\"'rRuU":
        if parsed := _PARSED_PART.search(source, start, end):
            out.mark(Origin.DOUBTFUL, parsed.start(), end)
    elif _DIRECTIVE.match(source, start, end):
        out.mark(Origin.DOUBTFUL, start, end)


def _only_comments(out: Builder, language: str) -> str:
    """The source with all but the text of its comments blanked."""
    source, parts, done = out.source, [], 0
    for start, end in comments(out, language):
        text = source[start:end]
        margin = len(text) - len(text.lstrip())
        _mark_parsed(out, min(start + margin, end - 1), end)
        opener = _OPENER.match(text, margin)
        size = opener.end() if opener else 0
        text = _CLOSER.sub(lambda closer: blank(closer[0]), text[size:])
        parts += [blank(source[done : start + size]), _MARGIN.sub(lambda margin: blank(margin[0]), text)]
        done = end
    source = "".join([*parts, blank(source[done:])])
    for found in _FOR_PROGRAMS.finditer(out.source):
        if language == "go" or found["any"]:
            out.mark(Origin.DOUBTFUL, *found.span())
    return source


def _mark_set_in(out: Builder, lines: list[Line]) -> None:
    """What is indented after a gap or a colon is an example, unless it is a list or a section of a docstring."""
    above: Line | None = None
    last, is_after_a_gap = above, False
    for line in lines:
        if not line.text:
            is_after_a_gap = True
            continue
        is_same_comment = last and not out.written[last.end : line.start].strip(_BETWEEN_LINES)
        is_set_in = above and is_same_comment and line.indent > above.indent and not BULLET.match(line.text)
        if above and is_set_in and (is_after_a_gap or above.text.endswith(":")) and not _SECTION.fullmatch(above.text):
            out.mark(Origin.DOUBTFUL, line.start, line.end)
            last, is_after_a_gap = line, True
            continue
        if line.text.startswith(">"):
            out.mark(Origin.QUOTED, line.start, line.end)
        above, last, is_after_a_gap = line, line, False


def _trails_code(source: str, line: Line) -> bool:
    before = source[source.rfind("\n", 0, line.start) + 1 : line.start].strip()
    return bool(before) and not _OPENER.fullmatch(before) and before != "*"


def scan(out: Builder, syntax: Syntax) -> None:
    source = out.source
    out.source = _only_comments(out, syntax.format)
    lines, paragraphs = split_lines(out.source), Paragraphs(out, _INLINE)
    _mark_set_in(out, lines)
    closers, at = Closers(out, lines), 0
    while at < len(lines):
        line, at = lines[at], at + 1
        text = line.text
        if "teachbs" in text.lower():
            paragraphs.flush()
            if out.comment(line.start, line.end):
                continue
        if text.startswith((">>>", "```", "@example")):
            paragraphs.begin()
            at = closers.past("```", at - 1) if text[0] == "`" else paragraph_stop(lines, at)
        elif not text or _NOT_PROSE.match(text):
            paragraphs.begin()
        elif _trails_code(source, line):
            paragraphs.alone(Kind.ITEM, line.start, line.end)
        elif label := _LABEL.match(text) or BULLET.match(text):
            paragraphs.item(line.start + label.end(), line.end)
        else:
            paragraphs.add(line.start, line.end) if paragraphs.is_open else paragraphs.item(line.start, line.end)
            while text.endswith("::") and at < len(lines) and (not lines[at].text or lines[at].indent > line.indent):
                paragraphs.begin()
                at += 1
    paragraphs.begin()
