"""The XML of a body or a note as paragraphs of text, in which each character knows the element that holds it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from teachbs_lsp.prose.docx.package import Element, Package
from teachbs_lsp.prose.docx.styles import Look, Styles
from teachbs_lsp.prose.words import STAND_IN

AUTHOR = "TeachBS"
CHARACTERS = {"tab": "\t", "softHyphen": "\xad", "noBreakHyphen": "\u2011"}  # Each is an element of its own.
_CITES = re.compile(
    r"CITATION|ZOTERO_(?:ITEM|BREF)|EN\.CITE|Citavi|Mendeley_Bookmark|RW\.CITE|paperpile", re.IGNORECASE
)
_CITING_BOOKMARKS = ("ZOTERO_BREF", "Mendeley_Bookmark")  # What the two use in files that LibreOffice shares.
_HOLDS_PROSE = re.compile(r"\s*(?:HYPERLINK|FORMTEXT)\b", re.IGNORECASE)
_CONTROLS_WITHOUT_PROSE = {"showingPlcHdr", "bibliography", "date", "dropDownList", "comboBox", "checkbox", "equation"}
_LINE_END = re.compile(r"[\r\n]")


class Role(Enum):
    PROSE = auto()
    BREAK = auto()  # A tab, or the end of a line within a paragraph.
    NOUN = auto()  # Such as code, a picture or a cross-reference.
    FOREIGN = auto()  # Another language, or not to be proofed.
    CITATION = auto()
    OMITTED = auto()
    FORMULA = auto()
    DISPLAY = auto()  # A formula on a line of its own.


@dataclass(slots=True, eq=False)
class Span:
    """The text of one element of a run, or of an equation. Its offsets count from the start of its paragraph."""

    start: int
    end: int
    node: Element
    role: Role
    look: Look
    is_locked: bool = False  # A change to it would be refused or undone.
    is_linked: bool = False


@dataclass(slots=True, eq=False)
class Paragraph:
    element: Element
    part: str
    look: Look
    is_apart: bool  # In a table, a text box or a note, where it need not be a whole sentence.
    host: Element | None  # What stands for it in the body: its text box, or its note's mark.
    runs_on: bool = False  # Its mark is deleted, or it is a dropped capital: the next paragraph is the rest of it.
    start: int = 0  # In the text of the document.
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    reviewed: list[tuple[int, int]] = field(default_factory=list)  # Where changes of ours wait.
    copy: "Paragraph | None" = None  # What programs that do not know its kind of text box show instead.


class _Within(NamedTuple):
    """What the elements around a paragraph or a run say about it."""

    role: Role = Role.PROSE
    is_locked: bool = False
    is_linked: bool = False
    is_apart: bool = False
    host: Element | None = None


@dataclass
class _Field:
    code: str = ""
    shows: bool = False  # Whether its code has ended, and its result has begun.
    bookmark: str | None = None  # The id of the bookmark that is all there is to it.


def local_name(element: Element) -> str:
    tag = element.tag  # That of an XML comment is a function.
    return tag[tag.rfind("}") + 1 :] if isinstance(tag, str) else ""


def _role_of_field(code: str) -> Role:
    return Role.PROSE if _HOLDS_PROSE.match(code) else Role.CITATION if _CITES.search(code) else Role.NOUN


def _text_boxes(element: Element) -> Iterator[Element]:
    """The outermost ones."""
    for child in element:
        if local_name(child) == "txbxContent":
            yield child
        else:
            yield from _text_boxes(child)


class PartReader:
    """It reads the text as it will be once every change is accepted; or, `without_ours`, once ours are rejected."""

    def __init__(self, package: Package, part: str, styles: Styles, without_ours: bool) -> None:
        self._w, self._part, self._styles, self._without_ours = package.w, part, styles, without_ours
        self._root, self._main = package.xml(part), package.xml(package.main)
        self._fields: list[_Field] = []
        self._boxes: list[tuple[Element, Element | None, _Within]] = []  # With each one's copy.
        self._texts: list[str] = []
        self._size = 0
        self._paired = set(self._paired_marks())

    def _is_deleted(self, element: Element) -> bool:
        return next(element.iterancestors(f"{self._w}del", f"{self._w}moveFrom"), None) is not None

    def _paired_marks(self) -> Iterator[Element]:
        """Those of whole fields. One that never ends must not swallow the rest of the document."""
        w, opened = self._w, list[list[Element]]()
        for mark in self._root.iter(f"{w}fldChar"):
            if self._is_deleted(mark):
                continue
            if (kind := mark.get(f"{w}fldCharType")) == "begin":
                opened.append([mark])
            elif opened:
                opened[-1].append(mark)
                yield from opened.pop() if kind == "end" else ()
        starts = self._root.iter(f"{w}bookmarkStart")
        citing = {mark.get(f"{w}id"): mark for mark in starts if mark.get(f"{w}name", "").startswith(_CITING_BOOKMARKS)}
        for end in self._root.iter(f"{w}bookmarkEnd") if citing else ():
            if (start := citing.get(end.get(f"{w}id"))) is not None:
                yield from (start, end)

    def paragraphs(self) -> Iterator[Paragraph]:
        """In order. Those of a text box follow the paragraph that it hangs from."""
        w = self._w
        if self._root is self._main:
            for body in self._root.iterfind(f"{w}body"):
                yield from self._story(body, _Within())
            return
        note = self._root.tag.removesuffix("s")
        marks = {mark.get(f"{w}id"): mark for mark in self._main.iter(f"{note}Reference")}
        for story in self._root.iterfind(note):
            mark = marks.get(story.get(f"{w}id"))
            if story.get(f"{w}type", "normal") == "normal" and (mark is None or not self._is_deleted(mark)):
                yield from self._story(story, _Within(is_apart=True, host=mark))

    def _story(self, story: Element, within: _Within) -> list[Paragraph]:
        around, self._fields = self._fields, []
        paragraphs, self._fields = list(self._blocks(story, within)), around
        return paragraphs

    def _blocks(self, parent: Element, within: _Within) -> Iterator[Paragraph]:
        w = self._w
        for child in parent:
            if (name := local_name(child)) == "p":
                yield from self._paragraph(child, within)
            elif name in ("tr", "tc"):
                is_deleted = child.find(f"{w}trPr/{w}del" if name == "tr" else f"{w}tcPr/{w}cellDel") is not None
                yield from self._blocks(
                    child, within._replace(is_apart=True, role=Role.OMITTED if is_deleted else within.role)
                )
            elif name == "sdt":
                yield from self._blocks(child, self._in_control(child, within))
            elif name == "AlternateContent":
                yield from self._blocks(child[-1], within._replace(is_locked=True)) if len(child) else ()
            elif name in ("tbl", "sdtContent", "customXml", "ins", "moveTo"):
                yield from self._blocks(child, within)
            elif child in self._paired:
                self._follow_field(child)

    def _in_control(self, control: Element, within: _Within) -> _Within:
        said = {local_name(each): each.get(f"{self._w}val", "") for each in control.iterfind(f"{self._w}sdtPr//*")}
        if "citation" in said or _CITES.search(said.get("tag", "")):
            within = within._replace(role=Role.CITATION)
        elif said.keys() & _CONTROLS_WITHOUT_PROSE or "MENDELEY_BIBLIOGRAPHY" in said.get("tag", ""):
            within = within._replace(role=Role.NOUN)
        # Word fills a bound control afresh from its data.
        is_locked = "dataBinding" in said or said.get("lock", "").lower().endswith("contentlocked")
        return within._replace(is_locked=within.is_locked or is_locked)

    def _paragraph(self, element: Element, within: _Within) -> Iterator[Paragraph]:
        w, properties = self._w, element.find(f"{self._w}pPr")
        paragraph = Paragraph(element, self._part, self._styles.look(properties), within.is_apart, within.host)
        for mark in () if properties is None else properties.iter(f"{w}del", f"{w}moveFrom", f"{w}framePr"):
            paragraph.runs_on |= mark.tag != f"{w}framePr" or mark.get(f"{w}dropCap", "none") != "none"
        self._texts, self._size, self._boxes = [], 0, []
        self._inline(element, paragraph, within)
        paragraph.text, boxes = "".join(self._texts), self._boxes
        yield paragraph
        for box, copy, inside in boxes:
            paragraphs = self._story(box, inside)
            for own, other in zip(paragraphs, () if copy is None else self._story(copy, inside), strict=False):
                own.copy = other if other.text == own.text else None
            yield from paragraphs

    def _inline(self, children: Iterable[Element], paragraph: Paragraph, within: _Within) -> None:
        for child in children:
            if (name := local_name(child)) == "r":
                self._run(child, paragraph, within)
            elif name in ("ins", "del") and child.get(f"{self._w}author") == AUTHOR:
                start = self._size
                if self._without_ours == (name == "del"):
                    self._inline(child, paragraph, within)
                paragraph.reviewed.append((start, self._size))
            elif name == "hyperlink":
                self._inline(child, paragraph, within._replace(is_linked=True))
            elif name in ("ins", "moveTo", "smartTag", "customXml", "sdtContent", "dir", "bdo"):
                self._inline(child, paragraph, within)
            elif name == "sdt":
                self._inline(child, paragraph, self._in_control(child, within))
            elif name == "fldSimple":
                role = _role_of_field(child.get(f"{self._w}instr", ""))
                self._inline(
                    child,
                    paragraph,
                    within._replace(is_linked=True) if role is Role.PROSE else within._replace(role=role),
                )
            elif name in ("oMath", "oMathPara"):
                text = "".join(each.text or "" for each in child.iter("{*}t")) or STAND_IN
                self._add(paragraph, text, child, Role.FORMULA if name == "oMath" else Role.DISPLAY, paragraph.look)
            elif name == "AlternateContent" and len(child):
                self._inline(child[-1], paragraph, within._replace(is_locked=True))
            elif child in self._paired:
                self._follow_field(child)

    def _follow_field(self, mark: Element) -> None:
        w, fields = self._w, self._fields
        if (kind := mark.get(f"{w}fldCharType") or local_name(mark)) == "begin":
            fields.append(_Field())
        elif kind == "bookmarkStart":
            fields.append(_Field(mark.get(f"{w}name", ""), shows=True, bookmark=mark.get(f"{w}id")))
        elif own := next((each for each in reversed(fields) if each.bookmark == mark.get(f"{w}id")), None):
            own.shows = True
            if kind != "separate":
                fields[:] = [each for each in fields if each is not own]

    def _run(self, run: Element, paragraph: Paragraph, within: _Within) -> None:
        look = paragraph.look
        for child in run:
            if (name := local_name(child)) == "rPr":
                look = self._styles.look(child, paragraph.look)
            elif name == "fldChar" and child in self._paired:
                self._follow_field(child)
            elif name == "instrText" and self._fields:
                self._fields[-1].code += child.text or ""
            elif not look.is_hidden and all(each.shows for each in self._fields):
                text, role = self._content(child, name, within)
                for around in (within.role, *(_role_of_field(each.code) for each in self._fields)):
                    if around is not Role.PROSE:
                        role = around
                        break
                is_page_break = name == "br" and child.get(f"{self._w}type", "textWrapping") != "textWrapping"
                self._add(
                    paragraph,
                    text,
                    child,
                    role,
                    look,
                    within.is_locked or is_page_break,
                    within.is_linked or bool(self._fields),
                )

    def _content(self, node: Element, name: str, within: _Within) -> tuple[str, Role]:
        if name in ("t", "delText"):
            return node.text or "", Role.PROSE
        if name in CHARACTERS:
            return CHARACTERS[name], Role.BREAK if name == "tab" else Role.PROSE
        if name in ("br", "cr", "ptab"):
            return " ", Role.BREAK
        if name in ("drawing", "pict", "AlternateContent"):
            is_a_choice = name == "AlternateContent" and len(node) > 1
            boxes, copies = (
                list(_text_boxes(node[0] if is_a_choice else node)),
                _text_boxes(node[-1]) if is_a_choice else iter(()),
            )
            inside = within._replace(is_apart=True, host=node if within.host is None else within.host)
            self._boxes += [(box, next(copies, None), inside) for box in boxes]
            floats = any(
                local_name(each) == "anchor" or "position:absolute" in each.get("style", "")
                for each in node.iter("{*}*")
            )
            return "" if boxes or floats else STAND_IN, Role.NOUN
        return STAND_IN if name in ("object", "sym", "ruby") else "", Role.NOUN

    def _add(
        self,
        paragraph: Paragraph,
        text: str,
        node: Element,
        role: Role,
        look: Look,
        is_locked: bool = False,
        is_linked: bool = False,
    ) -> None:
        if text:
            self._texts.append(_LINE_END.sub(" ", text))
            paragraph.spans.append(Span(self._size, self._size + len(text), node, role, look, is_locked, is_linked))
            self._size += len(text)
