"""Where the comments and docstrings of source code are, by Pygments' tokens."""

import re
import time
from collections.abc import Iterator
from typing import Any

from teachbs_lsp.prose.builder import Builder, Origin, blank

Token = tuple[int, Any, str]

# Some of Pygments' patterns take quadratic time on text that is left open. Its usual time is a tenth of this.
_SECONDS_PER_CHARACTER = 5e-5
_SECONDS_TO_START = 2
_PIECE = 100_000
_LONG_GAP = re.compile(r"\s{60}(?=\s{60})")  # The C lexer's time is quadratic in a run of white space.
_LONG_LINE = re.compile(r"^[^\n]{2000,}", re.MULTILINE)
_MAY_SPAN_LINES = re.compile(r"\"\"\"|'''|`|/\*|\*/|<<|\[\[|\]\]")
_STRING_OPENER = re.compile(r"\s*+[a-zA-Z]{0,2}[\"']")
_ENDS_ITS_LINE = re.compile(r"[ \t]*+(?:[#;\n]|$)")
_GRAMMAR_RULE = re.compile(r"def [pt]_\w++\((?:self, *)?[pt]\): *+\n\s*+$")  # PLY reads the docstring.
_PYTHONS = ("python", "py", "python3", "py3", "python2", "py2", "cython", "sage", "bazel", "starlark")


def _without_data(line: re.Match[str]) -> str:
    """Minified code or data is slow to read, but must stay if it opens or closes a string."""
    is_needed = _MAY_SPAN_LINES.search(line[0]) or line[0].count('"') % 2 or line[0].count("'") % 2
    return line[0] if is_needed else blank(line[0])


def _tokens(out: Builder, source: str, language: str) -> Iterator[Token]:
    """Of the whole source. Where that takes too long the rest is read in pieces, and so is in doubt."""
    from pygments.lexers import get_lexer_by_name

    lexer, started = get_lexer_by_name(language), time.thread_time()
    for count, (at, kind, text) in enumerate(lexer.get_tokens_unprocessed(source)):
        may_stop = count % 16 == 0 and len(source) - at > _PIECE
        if may_stop and time.thread_time() - started > _SECONDS_TO_START + at * _SECONDS_PER_CHARACTER:
            out.mark(Origin.DOUBTFUL, at, len(source))
            for offset in range(at, len(source), _PIECE):
                piece = lexer.get_tokens_unprocessed(source[offset : offset + _PIECE])
                yield from ((offset + start, its_kind, its_text) for start, its_kind, its_text in piece)
            return
        yield at, kind, text


def comments(out: Builder, language: str) -> list[tuple[int, int]]:
    """In order and apart. A string counts only where it is a statement of its own, as a docstring is."""
    from pygments.token import string_to_tokentype

    comment, docstring, punctuation = map(string_to_tokentype, ("Comment", "String.Doc", "Punctuation"))
    source = _LONG_LINE.sub(_without_data, out.source) + "\n"
    source = _LONG_GAP.sub(lambda gap: gap[0][:-1] + ";", source)
    spans: list[tuple[int, int]] = []
    depth, last = 0, ""  # Of brackets; and the last token that is code.
    for at, kind, text in _tokens(out, source, language):
        end = min(at + len(text), len(source) - 1)
        is_prose = kind in docstring or (
            kind in comment and kind not in (comment.Preproc, comment.PreprocFile, comment.Hashbang)
        )
        if kind in docstring and language in _PYTHONS and _STRING_OPENER.match(text):
            is_prose = not (depth or last == "\\" or _GRAMMAR_RULE.search(source[max(at - 200, 0) : at].rstrip("rR")))
            is_prose = is_prose and bool(_ENDS_ITS_LINE.match(source, end))
        elif kind in punctuation:
            depth = max(depth + sum(map(text.count, "([{")) - sum(map(text.count, ")]}")), 0)
        if not (is_prose or text.isspace() or text in ("r", "R", "u", "U")):
            last = text.strip()
        if not (is_prose and at < end and source.startswith(text, at)):
            continue
        if spans and spans[-1][1] == at and not source.endswith("\n", 0, at):
            spans[-1] = (spans[-1][0], end)
        elif not spans or spans[-1][1] <= at:
            spans.append((at, end))
    return spans
