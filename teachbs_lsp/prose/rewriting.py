"""The way from an edit of a sentence's prose to an edit of the source that leaves the document rendering as it did."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.blocks import Kind, Origin
from teachbs_lsp.prose.cleaning import Mapped, clean, plainly
from teachbs_lsp.prose.document import Prose, read_prose
from teachbs_lsp.prose.escaping import escape
from teachbs_lsp.prose.formats import DOCX, NOTEBOOK, is_code, labels_of, notebook
from teachbs_lsp.prose.formats.markdown_links import definitions_for
from teachbs_lsp.prose.fragile import applied, repaired
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.splices import Splicer

_REACH = 3000
_BREAK = re.compile(r"\n[ \t\r]*+\n|\r\r")
_WORDS = r"[^\W_]++(?:(?:,? |['’-])[^\W_]++)*+"
_AMID_WORDS = re.compile(rf"[^\W_],? {_WORDS}[,.;?!]?(?:\s|$)")
_WORD_BEFORE = re.compile(r"[^\W_],? [^\W_]*+$")
_WORD_AFTER = re.compile(r" ?[\w'’]*+[,.;?!]?(?:\s|$)")


class Rewriting(NamedTuple):
    edit: Edit  # In offsets of the source.
    repairs_markup: bool  # If so, the edit reaches beyond the words: to a link's label, an underline or a table.


def rewrite(source: str, offset: int, sentence: Sentence, edit: Edit) -> Rewriting | None:
    """`edit` replaces a span of `sentence.text`, literally. `offset` is where the sentence's block starts in `source`.

    None if the edit changes nothing, or if there is no safe way to make it.
    """
    if (format_name := sentence.syntax.format) == NOTEBOOK:
        return _rewrite_cell(source, offset, sentence, edit)
    start, end = (offset + at for at in sentence.source_span())
    apostrophe = "’" if "’" in source[start:end] and "'" not in source[start:end] else "'"

    def write(text: str, before: str) -> str | None:
        return escape(format_name, text.replace("'", apostrophe), before)

    meant = applied(sentence.text, edit, 0, len(sentence.text))
    for way in Splicer(source, offset, sentence.mapped, write).ways(edit) if meant.strip() else ():
        if format_name == DOCX:  # Its markup is not in its text, so no edit can change how that reads.
            return Rewriting(way, False)
        whole = repaired(source, way, format_name, sentence.kind)
        # In a quoted value, even an apostrophe may be markup.
        is_plain = _is_amid_words(source, way) and Origin.DOUBTFUL not in sentence.origin(edit.start, edit.end)
        if whole and (is_plain or _reads_as(source, offset, sentence, whole, meant)):
            return Rewriting(whole, whole != way)
    return None


@lru_cache(maxsize=8)
def _cell_prose(text: str, syntax: Syntax) -> Prose:
    return read_prose(text, replace(syntax, format="markdown"))


def _rewrite_cell(source: str, offset: int, sentence: Sentence, edit: Edit) -> Rewriting | None:
    cell = notebook.cell_at(source, offset)
    place = cell.index(offset + sentence.source_span()[0])
    for at, own in _cell_prose(cell.text, sentence.syntax).sentences():
        if at + own.source_span()[0] == place and own.text == sentence.text:
            result = rewrite(cell.text, at, own, edit)
            return result and result._replace(edit=cell.edit_of_file(source, result.edit))
    return None


def _is_amid_words(source: str, edit: Edit) -> bool:
    """Plain words that give way to plain words, after another on their line, are markup in no format."""
    before = _WORD_BEFORE.search(source, max(edit.start - 40, 0), edit.start)
    after = _WORD_AFTER.match(source, edit.end)
    if not (before and after):
        return False
    old, new = source[before.start() : after.end()], applied(source, edit, before.start(), after.end())
    return bool(_AMID_WORDS.fullmatch(old) and _AMID_WORDS.fullmatch(new))


def _surroundings(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Stretches around a sentence that may read alone as they do in the document: its paragraph, then more."""
    low, high = max(start - _REACH, 0), min(end + _REACH, len(source))
    first = source.find("\n", low, start) + 1 if low else 0
    breaks = [found.end() for found in _BREAK.finditer(source, low, start)]
    following = _BREAK.search(source, end, high)
    yield breaks[-1] if breaks else max(first, low), following.start() + 1 if following else high
    yield from ((at, high) for at in [at for at in breaks if not source[at].isspace()][-2:][::-1])
    yield max(first, low), high


@lru_cache(maxsize=8)
def _blocks(text: str, syntax: Syntax) -> list[tuple[int, Kind, Mapped]]:
    return [(offset, block.raw.kind, clean(block.raw.pieces)) for offset, block in read_prose(text, syntax).blocks]


def _reads_as(source: str, offset: int, sentence: Sentence, edit: Edit, meant: str) -> bool:
    """Whether the source after `edit` has the prose that it had, but with `meant` in the place of the sentence."""
    syntax, (first, last) = sentence.syntax, sentence.source_span()
    has_layout = syntax.format not in ("plaintext", "git-commit") and not is_code(syntax.format)
    is_at_the_margin = source[edit.start - 1 : edit.start] in "\r\n"
    if has_layout and is_at_the_margin and applied(source, edit, edit.start, edit.end + 1).startswith(" "):
        return False

    def shape(blocks: list[tuple[Kind, str]]) -> object:
        worded = [(kind, text.split()) for kind, text in blocks if text.strip()]
        return worded if has_layout else [word for _, words in worded for word in words]

    labels = labels_of(source, syntax)
    if syntax.format == "latex":
        syntax, labels = replace(syntax, latex_definitions=(*syntax.latex_definitions, *sorted(labels))), frozenset()
    for start, end in _surroundings(source, min(offset + first, edit.start), max(offset + last, edit.end)):
        links = "\n\n" + definitions_for(source[start:end], labels)
        expected, is_found, place = [], False, offset + first - start
        for at, kind, prose in _blocks(source[start:end] + links, syntax):
            text = prose.text
            index = prose.starts.index(place - at) if place - at in prose.starts else len(text)
            if text.startswith(sentence.text, index):
                text, is_found = text[:index] + plainly(meant) + text[index + len(sentence.text) :], True
            expected.append((kind, text))
        if is_found:
            after = _blocks(applied(source, edit, start, end) + links, syntax)
            return shape([(kind, prose.text) for _, kind, prose in after]) == shape(expected)
    # The sentence cannot be read without the whole document, so only letters may change.
    return (source[edit.start : edit.end] + edit.text).isalpha() and len(meant.split()) == len(sentence.text.split())
