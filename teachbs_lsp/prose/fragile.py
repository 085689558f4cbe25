"""Markup that depends on the very words or their width: references by name, underlines and drawn tables."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from rapidfuzz.distance import Postfix, Prefix

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.formats.markdown_links import defined_labels, label_of
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.prose.sentences import Sentence

_REACH = 1000
_MOST_TABLE_CHARACTERS = 20_000
_LINE = re.compile(r"[^\r\n]*")
_BRACKETS = re.compile(r"(?<!\\)\[((?:[^\[\]\\]|\\.)++)\](\[\]|\[[^\[\]]++\]|\()?")
_QUOTED = re.compile(r"``.+?``|(?P<role>:term:)?`(?P<text>[^`<]++)(?P<target><[^`]++)?`(?P<link>__?)?", re.DOTALL)
_PARAGRAPH_START = re.compile(r".*(?:\n\s*\n|\r\r)", re.DOTALL)
_ADORNMENT = re.compile(r"([^\w\s])\1+")
_GRID_BORDER = re.compile(r"\s*\+[-=:+]+\+\s*")
_GRID_ROW = re.compile(r"\s*[|+]")
_COLUMNS_BORDER = re.compile(r"\s*=+(?: +=+)+\s*")
_MARKDOWN_REFERENCE = r"""(?:\]\(<?|\]: +|href=["']|\[\[)#([^\n"')\]|]{1,300})|(?<!\])\[([^\[\]\n]{1,300})\](?![(:])"""
_REFERENCES = {
    "markdown": _MARKDOWN_REFERENCE,
    "mdx": _MARKDOWN_REFERENCE,
    "restructuredtext": r"`([^`<]{1,300})`_(?!_)|<([^<>`]{1,300})_>`|\b(\w[\w.-]{0,60})_\b"
    r"|:(?:term|ref):`(?:[^`<]{0,300}<)?(?:[\w/-]{1,80}:)?([^`<>]{1,300})",
    "org": r"\[\[([^\[\]]{1,300})\]",
    "asciidoc": r"<<([^<>,]{1,300})|xref:([^\[\n]{1,300})\[",
}
_ANCHORS_KEEP_CASE = ("org", "asciidoc", "jupyter")
_OWN_ANCHOR = re.compile(r"[^\r\n{]*+\{(?:: ?)?#[\w:.-]++[^\r\n{}]*+\}")


def applied(source: str, edit: Edit, start: int, end: int) -> str:
    """`source[start:end]` after an edit within it."""
    return source[start : edit.start] + edit.text + source[edit.end : end]


def _smallest(source: str, start: int, end: int, new: str) -> Edit:
    head = Prefix.similarity(source[start:end], new)
    tail = Postfix.similarity(source[start + head : end], new[head:])
    return Edit(start + head, end - tail, new[head : len(new) - tail])


@lru_cache(maxsize=1)
def _lines(source: str) -> Lines:
    return Lines(source, lone_cr=True)


def _line(source: str, at: int) -> tuple[int, int]:
    """The span of the line that holds `at`, without its line end."""
    low, high = max(at - _REACH, 0), at + _REACH
    start = max(source.rfind("\n", low, at), source.rfind("\r", low, at)) + 1
    end = rest.end() if (rest := _LINE.match(source, at, high)) else at
    if (low and not start) or end == high:  # A long line may hold many findings, so it is not searched for each.
        return _lines(source).span(_lines(source).position(at)[0])
    return start, end


def _above(source: str, start: int) -> tuple[int, int]:
    return _line(source, start - 1 - source.endswith("\r\n", 0, start)) if start else (0, 0)


def _below(source: str, end: int) -> tuple[int, int]:
    return _line(source, min(end + 1 + source.startswith("\r\n", end), len(source)))


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _name(text: str) -> str:
    """What is left of a title in any kind of anchor."""
    return "".join(filter(str.isalnum, text.lower()))


@lru_cache(maxsize=1)
def _names_referred_to(source: str, format_name: str) -> frozenset[str]:
    return frozenset(_name(found[found.lastindex or 0]) for found in re.finditer(_REFERENCES[format_name], source))


def names_at_stake(source: str, format_name: str, kind: Kind) -> frozenset[str]:
    """All that an edit in a block of this kind needs to know of the links that are far from it."""
    may_be_target = kind == Kind.HEADING or (format_name == "restructuredtext" and kind == Kind.ITEM)
    return _names_referred_to(source, format_name) if may_be_target and format_name in _REFERENCES else frozenset()


def changes_an_anchor(source: str, offset: int, sentence: Sentence, edit: Edit) -> bool:
    """Whether an edit of a heading's text changes its address, to which any file may link."""
    format_name = sentence.syntax.format
    if sentence.kind is not Kind.HEADING or format_name not in (*_REFERENCES, *_ANCHORS_KEEP_CASE):
        return False
    if format_name in _ANCHORS_KEEP_CASE:
        return True
    has_its_own = format_name != "restructuredtext" and _OWN_ANCHOR.match(source, offset + sentence.source_span()[1])
    return not has_its_own and edit.apply(sentence.text).lower() != sentence.text.lower()


def _renames_a_target(source: str, edit: Edit, format_name: str, kind: Kind) -> bool:
    """Whether the line is a heading or a glossary's term that the document links to by its words."""
    start, end = _line(source, edit.start)
    is_term = format_name == "restructuredtext" and kind == Kind.ITEM and not re.search("[`_]", source[start:end])
    if format_name not in _REFERENCES or not (kind == Kind.HEADING or is_term):
        return False
    old, new = source[start:end], applied(source, edit, start, max(end, edit.end))
    if format_name not in ("org", "asciidoc") and old.lower() == new.lower():
        return False
    title = re.sub(r"^\*+ +(?:TODO|DONE)\b|\s:[\w:]+:$|\]\([^()]*\)", "", old)
    return _name(title) in _names_referred_to(source, format_name)


def _touched(pattern: re.Pattern[str], group: int | str, source: str, edit: Edit) -> list[re.Match[str]]:
    start = max(edit.start - _REACH, 0)
    paragraph = _PARAGRAPH_START.match(source, start, edit.start)
    found = pattern.finditer(source, paragraph.end() if paragraph else start, edit.end + _REACH)
    if edit.start == edit.end:
        return [each for each in found if each.start(group) <= edit.start <= each.end(group)]
    return [each for each in found if each.start(group) < edit.end and edit.start < each.end(group)]


def _markdown_reference(source: str, edit: Edit) -> Edit | None:
    """`[words]` and `[words][]` become `[new words][words]`."""
    for link in _touched(_BRACKETS, 1, source, edit):
        if link[2] in (None, "[]") and label_of(link[1]) in defined_labels(source):
            if edit.start < link.start(1) or link.end(1) < edit.end:
                return None
            new = applied(source, edit, *link.span(1))
            if label_of(new) != label_of(link[1]):
                old = " ".join(re.sub(r"[\r\n][\s>]*", " ", link[1]).split())
                return _smallest(source, link.start(1), link.end(), f"{new}][{old}]")
    return edit


def _rst_reference(source: str, edit: Edit) -> Edit | None:
    """A reference or a `:term:` keeps its old words as its target."""
    for link in _touched(_QUOTED, "text", source, edit):
        old = " ".join(link["text"].split())
        if link["target"]:  # This one defines its words as a name.
            if link["link"] == "_" and _name(old) in _names_referred_to(source, "restructuredtext"):
                return None
        elif link["role"] or link["link"] == "_":
            if edit.start < link.start("text") or link.end("text") < edit.end or "|" in old:
                return None
            new = applied(source, edit, *link.span("text"))
            if new.lower().split() != old.lower().split():
                target = f"<{old}>`" if link["role"] else f"<{old}_>`__"
                return _smallest(source, link.start("text"), link.end(), f"{new} {target}")
    return edit


def _underline(source: str, edit: Edit, is_exact: bool = False) -> Edit | None:
    """Lines under and over a title grow with it."""
    start, end = _line(source, edit.start)
    under, over = _below(source, end), _above(source, start)
    rule = source[slice(*under)].rstrip()
    if end < edit.end or not _ADORNMENT.fullmatch(rule.lstrip()):
        return edit
    title, was = applied(source, edit, start, end), _width(source[start:end].rstrip())
    width = _width(title.rstrip())
    if abs(was - len(rule)) > 1 if is_exact else width <= len(rule) or len(rule) < min(was, 4):
        return edit
    fitted = rule.ljust(width, rule[-1])[:width]
    new = title + source[end : under[0]] + fitted
    if start and not is_exact and source[slice(*over)].rstrip() == rule:
        start, new = over[0], fitted + source[over[0] + len(rule) : start] + new
    return _smallest(source, start, under[0] + len(rule), new)


def _table_lines(source: str, at: int) -> list[tuple[int, int]]:
    """The lines of the drawn table that holds `at`, from its top border. One of columns may hold blank lines."""
    lines, top = [_line(source, at)], None
    is_grid = bool(_GRID_ROW.match(source, *lines[0]))
    border = _GRID_BORDER if is_grid else _COLUMNS_BORDER
    reach = 0 if is_grid else max(at - _MOST_TABLE_CHARACTERS, 0)
    if not is_grid and not re.search("= +=", source[reach:at]):
        return []
    while lines[-1][0] > reach:
        text = source[slice(*(line := _above(source, lines[-1][0])))]
        is_blank = not text.strip()
        if is_blank and (is_grid or top == len(lines)):
            break
        if border.fullmatch(text):
            if not source[slice(*lines[-1])].strip():  # The end of an earlier table.
                break
            top = len(lines) + 1
        lines.append(line)
    if top is None:
        return []
    lines = lines[:top][::-1]
    while lines[-1][1] < len(source):
        is_closed = is_grid or border.fullmatch(source, *lines[-1])
        line = _below(source, lines[-1][1])
        if is_closed and not source[slice(*line)].strip():
            break
        lines.append(line)
    return lines


def _table(source: str, edit: Edit) -> Edit | None:
    """A cell keeps its width by its padding; failing that, its column grows."""
    start, end = _line(source, edit.start)
    if not (lines := _table_lines(source, edit.start)):
        return edit
    if end < edit.end:
        return None
    growth, top = _width(edit.text) - _width(source[edit.start : edit.end]), source[slice(*lines[0])]
    is_grid, column = "+" in top, _width(source[start : edit.end])
    edges = [edge.start() for edge in re.finditer(r"\+" if is_grid else r"(?<==) +=", top) if edge.start() >= column]

    def index(line: str, edge: int) -> int:
        return edge if line.isascii() else next((n for n in range(len(line)) if _width(line[:n]) >= edge), len(line))

    row = source[start:end]
    edge = next((at for at in edges if row[index(row, at) :][:1] in ("|" if is_grid else " ")), None)
    if not growth or edge is None:  # The last of plain columns has no right edge.
        return None if growth and is_grid else edit
    stop = min(start + index(row, edge), end)
    cell, width = applied(source, edit, start, stop).rstrip(), edge - (is_grid and source[stop - 1] == " ")
    extra = max(_width(cell) - width, 0)
    new_row = cell + " " * (edge + extra - _width(cell)) + source[stop:end] if stop < end else cell
    if not extra:
        return _smallest(source, start, end, new_row)
    if lines[-1][1] - lines[0][0] > _MOST_TABLE_CHARACTERS:
        return None
    parts, done = [], lines[0][0]
    for first, last in lines:
        line = source[first:last]
        left, right = line[: index(line, edge)], line[index(line, edge) :]
        is_rule = right.startswith("+") if is_grid else not line.strip("=- ")
        if not is_rule and right[:1] not in ("|+" if is_grid else " "):
            return None  # A cell that spans the edge.
        wider = left + (left[-1] if is_rule else " ") * extra + right if right else line
        parts += [source[done:first], new_row if first == start else wider]
        done = last
    return _smallest(source, lines[0][0], done, "".join(parts))


_Repair = Callable[[str, Edit], Edit | None]
_REPAIRS: dict[str, tuple[_Repair, ...]] = {
    "markdown": (_markdown_reference, _table),
    "mdx": (_markdown_reference,),
    "restructuredtext": (_rst_reference, _table, _underline),
    "asciidoc": (lambda source, edit: _underline(source, edit, is_exact=True),),
}


def repaired(source: str, edit: Edit, format_name: str, kind: Kind) -> Edit | None:
    """`edit`, widened to mend any markup that it would break; None if that cannot be done."""
    if _renames_a_target(source, edit, format_name, kind):
        return None
    for repair in _REPAIRS.get(format_name, ()):
        if (mended := repair(source, edit)) is None:
            return None
        edit = mended
    return edit
