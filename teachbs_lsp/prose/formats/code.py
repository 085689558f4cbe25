"""Comments and docstrings in source code, found by Pygments."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, blank
from teachbs_lsp.prose.formats.inline import Closers, Inline, Line, Paragraphs, paragraph_stop, split_lines, stand_in
from teachbs_lsp.prose.formats.plain import BULLET

_EDITOR_IDS = {"shellscript": "bash", "javascriptreact": "jsx", "typescriptreact": "tsx", "cs": "csharp"}
_OPENER = re.compile(r"[rRuU]?(?:\"\"\"|''')|/\*[*!]*|//[/!]*|#+[:!]?|--(?:\[\[|-*)|;+|%+|\(\*+|\{-|<!--|=begin|[\"']")
_CLOSER = re.compile(r"(?:\"\"\"|'''|\*/|\*\)|-\}|-->|\]\]|=end)\s{0,4}$")
_MARGIN = re.compile(r"^[ \t]*+(?:\*(?!\S)|//[/!]*)", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"noqa|(?:type|pylint|pyright|mypy|ruff|fmt|pragma|isort|vim|go|nolint|coding|SPDX-[\w-]+):|-\*-|Copyright\b"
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
_INLINE = Inline(
    r"[`:{<\[]",
    (r"(?::[\w:]{1,30}:)?``?[^`]{1,300}+``?|\{[^{}]{1,200}+\}|</?\w[^<>]{0,200}+>|\[[\w:.`()]{1,80}+\]", stand_in),
)
_LEXED_AT_ONCE = 100_000  # Some of Pygments' patterns take quadratic time on text that is left open.
_LONG_GAP = re.compile(r"\s{60}(?=\s{60})")  # The C lexer's time is quadratic in a run of white space.
_LONGEST_LINE = re.compile(r"^[^\n]{2000,}", re.MULTILINE)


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


def _comments(source: str, language: str) -> Iterator[tuple[int, int]]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import string_to_tokentype

    comment, docstring = map(string_to_tokentype, ("Comment", "String.Doc"))
    lexer, offset = get_lexer_by_name(language), 0
    source = _LONGEST_LINE.sub(lambda line: blank(line[0]), source) + "\n"  # Minified code or data.
    source = _LONG_GAP.sub(lambda gap: gap[0][:-1] + ";", source)
    while offset < len(source):
        stop = len(source)
        if stop - offset > _LEXED_AT_ONCE:
            top_level = re.compile(r"\n\n(?=\S)").search(source, offset + _LEXED_AT_ONCE // 2, offset + _LEXED_AT_ONCE)
            stop = top_level.end() if top_level else offset + _LEXED_AT_ONCE
        tokens: Iterator[tuple[int, Any, str]] = lexer.get_tokens_unprocessed(source[offset:stop])
        for at, kind, text in tokens:
            is_comment = kind in comment and kind not in (comment.Preproc, comment.PreprocFile, comment.Hashbang)
            if (is_comment or kind in docstring) and source.startswith(text, offset + at):
                yield offset + at, min(offset + at + len(text), len(source) - 1)
        offset = stop


def _only_comments(source: str, language: str) -> str:
    """`source` with all but the text of its comments blanked."""
    spans: list[tuple[int, int]] = []
    for start, end in _comments(source, language):
        if spans and spans[-1][1] == start and not source.endswith("\n", 0, start):
            spans[-1] = (spans[-1][0], end)
        elif not spans or spans[-1][1] <= start:
            spans.append((start, end))
    parts, done = [], 0
    for start, end in spans:
        text = source[start:end]
        opener = _OPENER.match(text, len(text) - len(text.lstrip()))
        size = opener.end() if opener else 0
        text = _CLOSER.sub(lambda closer: blank(closer[0]), text[size:])
        parts += [blank(source[done : start + size]), _MARGIN.sub(lambda margin: blank(margin[0]), text)]
        done = end
    return "".join([*parts, blank(source[done:])])


def _trails_code(source: str, line: Line) -> bool:
    before = source[source.rfind("\n", 0, line.start) + 1 : line.start].strip()
    return bool(before) and not _OPENER.fullmatch(before) and before != "*"


def scan(out: Builder, syntax: Syntax) -> None:
    source = out.source
    out.source = _only_comments(source, syntax.format)
    lines, paragraphs = split_lines(out.source), Paragraphs(out, _INLINE)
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
