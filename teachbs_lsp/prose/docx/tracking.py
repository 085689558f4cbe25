"""Tracked changes and the anchors of comments, put into a paragraph's XML. Runs are split only where they must be."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, groupby, takewhile
from operator import attrgetter

from lxml import etree

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.prose.docx.package import Element
from teachbs_lsp.prose.docx.paragraphs import AUTHOR, CHARACTERS, Paragraph, Role, Span, local_name

_ELEMENTS = {character: name for name, character in CHARACTERS.items()}
_CHANGES = ("ins", "del", "moveTo", "moveFrom")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def _set_text(node: Element, text: str) -> None:
    node.text = text
    node.set(_SPACE, "preserve")


class Pen:
    """Makes Word's elements, with ids that none of the `parts` has."""

    def __init__(self, w: str, parts: Iterable[Element]) -> None:
        self.w, self._date = w, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        taken = {each.get(f"{w}id") for part in parts for each in part.iterfind(f".//*[@{w}id]")}
        self._ids = (str(number) for number in count(1) if str(number) not in taken)

    def element(self, name: str, *children: Element | None, **attributes: str) -> Element:
        made = etree.Element(self.w + name, {self.w + k: v for k, v in attributes.items()}, nsmap={"w": self.w[1:-1]})
        made.extend(child for child in children if child is not None)
        return made

    def signed(self, name: str, *children: Element, **attributes: str) -> Element:
        return self.element(name, *children, id=next(self._ids), author=AUTHOR, date=self._date, **attributes)

    def run(self, text: str, properties: Element | None = None) -> Element:
        run = self.element("r", properties)
        for name, characters in groupby(text, _ELEMENTS.get):
            if name:
                run.extend(self.element(name) for _ in characters)
            else:
                run.append(node := self.element("t"))
                _set_text(node, "".join(characters))
        return run

    def split(self, element: Element, before: Element) -> None:
        """Move a child, and those after it, to a second run or change like the first."""
        second = self.element(local_name(element))
        second.attrib.update(element.attrib)
        if (properties := element.find(f"{self.w}rPr")) is not None:
            second.append(deepcopy(properties))
        for each in second.iter(f"{self.w}*"):
            if each.get(f"{self.w}id") is not None:
                each.set(f"{self.w}id", next(self._ids))
        second.extend([before, *before.itersiblings()])
        element.addnext(second)

    def put(self, element: Element, run: Element, is_before: bool) -> None:
        """Beside the run, but within no tracked change: rejecting that one must not take `element` with it."""
        while local_name(change := _parent(run)) in _CHANGES:
            if is_before and run.getprevious() is not None:
                self.split(change, run)
            elif not is_before and (following := run.getnext()) is not None:
                self.split(change, following)
            run = _parent(run)
        run.addprevious(element) if is_before else run.addnext(element)

    def anchor(self, first: Element, last: Element, marks: Sequence[Element]) -> None:
        """Put a comment's start, end and reference around these runs."""
        self.put(marks[0], self._commentable(first), is_before=True)
        self.put(marks[1], self._commentable(last), is_before=False)
        marks[1].addnext(marks[2])

    def _commentable(self, run: Element) -> Element:
        """The run, or the outermost field or content control around it in which a comment would not last."""
        for around in takewhile(lambda each: local_name(each) != "p", run.iterancestors()):
            settings = {local_name(each) for each in around.iterfind(f"{self.w}sdtPr/*")}
            if local_name(around) in ("fldSimple", "AlternateContent") or settings & {"text", "lock", "dataBinding"}:
                run = around
        return run


class ParagraphEditor:
    """Offsets are those of the paragraph's text as it was read, whatever has been changed since."""

    def __init__(self, paragraph: Paragraph, pen: Pen) -> None:
        self._paragraph, self._pen, self._spans = paragraph, pen, paragraph.spans

    def _index(self, offset: int) -> int:
        return bisect_right(self._spans, offset, key=attrgetter("start")) - 1

    def _span(self, offset: int) -> Span | None:
        return self._spans[self._index(offset)] if 0 <= offset < len(self._paragraph.text) else None

    def _within(self, start: int, end: int) -> list[Span]:
        return self._spans[self._index(start) : self._index(end - 1) + 1]

    def _cut(self, offset: int) -> None:
        span = self._span(offset)
        if span and span.start < offset and local_name(span.node) == "t":
            text, rest = span.node.text or "", self._pen.element("t")
            _set_text(span.node, text[: offset - span.start])
            _set_text(rest, text[offset - span.start :])
            span.node.addnext(rest)
            self._spans.insert(self._index(offset) + 1, replace(span, start=offset, node=rest))
            span.end = offset

    def _edge(self, offset: int, is_start: bool) -> Element:
        """The run, or the equation, that now starts or ends at `offset`."""
        self._cut(offset)
        span = self._spans[self._index(offset - (not is_start))]
        if span.role in (Role.FORMULA, Role.DISPLAY):
            return span.node
        if is_start:
            if (before := span.node.getprevious()) is not None and local_name(before) != "rPr":
                self._pen.split(_parent(span.node), span.node)
        elif (after := span.node.getnext()) is not None:
            self._pen.split(_parent(span.node), after)
        return _parent(span.node)

    def _is_open(self, span: Span | None) -> bool:
        return span is not None and span.role in (Role.PROSE, Role.BREAK) and not span.is_locked

    def _side(self, edit: Edit) -> Span | None:
        """The neighbour that an insertion joins. Letters join their word, and the rest stay out of a link."""
        text, before, after = self._paragraph.text, self._span(edit.start - 1), self._span(edit.start)
        if before and text[edit.start - 1].isalnum() and edit.text.lstrip("'’")[:1].isalnum():
            sides = [before]
        elif after and text[edit.start].isalnum() and edit.text[-1].isalnum():
            sides = [after]
        else:
            sides = [side for side in (before, after) if side and not side.is_linked]
            sides += [before, after] if before and after else []
        return next(filter(self._is_open, sides), None)

    def can_make(self, edit: Edit) -> bool:
        if edit.end > len(self._paragraph.text) or "\n" in edit.text or "\ufffc" in edit.text:
            return False
        if edit.start < edit.end:
            return all(map(self._is_open, self._within(edit.start, edit.end)))
        is_at_an_end = edit.start in (0, len(self._paragraph.text))
        return self._side(edit) is not None or (is_at_an_end and any(map(self._is_open, self._spans)))

    def make(self, edit: Edit) -> None:
        if edit.start < edit.end:
            runs = self._delete(edit.start, edit.end)
            if edit.text:
                words = (s for s in self._within(edit.start, edit.end) if self._paragraph.text[s.start : s.end].strip())
                like = next((_parent(span.node) for span in words), runs[0])
                # New words that stand in for those of a link stay in it, and a link takes in no others.
                siblings = [run for run in runs if _parent(_parent(run)) is _parent(_parent(like))]
                self._pen.put(self._insertion(edit.text, like), siblings[-1], is_before=False)
        elif side := self._side(edit):
            is_before = side.start >= edit.start
            run = self._edge(edit.start, is_start=is_before)
            self._pen.put(self._insertion(edit.text, run), run, is_before)
        else:
            self._insert_at_an_end(edit)

    def _insert_at_an_end(self, edit: Edit) -> None:
        """Beside the link, field or equation that starts or ends the paragraph."""
        spans = self._spans[::-1] if edit.start else self._spans
        like = min(filter(self._is_open, spans), key=attrgetter("is_linked"))
        insertion, paragraph = self._insertion(edit.text, _parent(like.node)), self._paragraph.element
        paragraph.insert(len(paragraph) if edit.start else int(local_name(paragraph[0]) == "pPr"), insertion)

    def _delete(self, start: int, end: int) -> list[Element]:
        self._cut(start)
        self._cut(end)
        runs, deletion = [], None
        for span in self._within(start, end):  # One at a time, since a note's mark may stand between two of a run.
            self._edge(span.start, is_start=True)
            runs.append(run := self._edge(span.end, is_start=False))
            if local_name(span.node) == "t":
                span.node.tag = f"{self._pen.w}delText"
            if deletion is None or run.getprevious() is not deletion:
                run.addprevious(deletion := self._pen.signed("del"))
            deletion.append(run)
        return runs

    def _insertion(self, text: str, like: Element) -> Element:
        w, properties = self._pen.w, deepcopy(like.find(f"{self._pen.w}rPr"))
        if properties is not None:
            etree.strip_elements(properties, f"{w}rPrChange", *(w + name for name in _CHANGES))
        return self._pen.signed("ins", self._pen.run(text, properties))

    def anchor(self, start: int, end: int, marks: Sequence[Element]) -> None:
        first = self._edge(start, is_start=True)
        self._pen.anchor(first, self._edge(min(end, len(self._paragraph.text)), is_start=False), marks)
