"""Marks up a Word file as a copy editor would: tracked changes, and comments in the margin."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import explained, quoted
from teachbs_lsp.prose.docx.document import WordDocument
from teachbs_lsp.prose.docx.package import Element
from teachbs_lsp.prose.docx.paragraphs import AUTHOR, Paragraph, local_name
from teachbs_lsp.prose.docx.tracking import ParagraphEditor, Pen
from teachbs_lsp.prose.splices import hunks

_HOSTS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_AS_TEXT = str.maketrans("\t\u2011", " -", "\xad")  # As elements, a later review would not read these back.


@dataclass
class ReviewCounts:
    changes: int = 0
    comments: int = 0
    earlier: int = 0  # Findings that a review had marked already.


class _Margin:
    """A document's comments."""

    def __init__(self, document: WordDocument) -> None:
        package = self._package = document.package
        self._styles = document.styles
        self._part, w = package.related(package.main, "comments"), package.w
        stories = [package.xml(part) for part in document.parts]
        old = list(package.xml(self._part).iter(f"{w}comment")) if self._part else []
        self.pen = Pen(w, [*stories, *([package.xml(self._part)] if self._part else [])])
        lines = {
            comment.get(f"{w}id"): ["".join(t.text or "" for t in p.iter(f"{w}t")) for p in comment.iter(f"{w}p")]
            for comment in old
        }
        self.lines = {line for each in lines.values() for line in each}
        # Each comment's first line, with the paragraph that it is on.
        self.remarks = Counter(
            (next(reference.iterancestors(f"{w}p"), None), line)
            for story in stories
            for reference in story.iter(f"{w}commentReference")
            for line in lines.get(reference.get(f"{w}id"), [])[:1]
        )

    def _style(self, properties: str, kind: str, name: str) -> Element | None:
        style = self._styles.named(name)
        return self.pen.element(properties, self.pen.element(kind, val=style)) if style else None

    def add(self, lines: Sequence[str]) -> list[Element]:
        """The comment's start, end and reference, which are still to be put in the text."""
        pen = self.pen

        def reference(name: str, **attributes: str) -> Element:
            return pen.element(
                "r", self._style("rPr", "rStyle", "annotation reference"), pen.element(name, **attributes)
            )

        self._part = self._part or self._package.add("comments", pen.element("comments"))
        self._package.change(self._part).append(comment := pen.signed("comment", initials=AUTHOR[0]))
        for line in lines:
            opening = None if len(comment) else reference("annotationRef")
            comment.append(pen.element("p", self._style("pPr", "pStyle", "annotation text"), opening, pen.run(line)))
        self.lines.update(lines)
        number = comment.get(f"{pen.w}id", "")
        start, end = (pen.element(name, id=number) for name in ("commentRangeStart", "commentRangeEnd"))
        return [start, end, reference("commentReference", id=number)]


def _edits(paragraph: Paragraph, finding: Finding) -> list[Edit]:
    """The least that makes its first suggestion, in offsets of the paragraph."""
    if not finding.suggestions:
        return []
    start = finding.start - paragraph.start
    least = hunks(finding.text, Edit(0, len(finding.text), finding.suggestions[0]))
    return [Edit(start + edit.start, start + edit.end, edit.text) for edit in least]


def review(document: WordDocument, findings: Sequence[Finding], teach: Callable[[str], Sequence[str]]) -> ReviewCounts:
    """Changes the document's package. `teach` gives the lines of a rule's lesson.

    The findings are those of the document without our changes, so that a second review meets the same ones.
    """
    margin, tally, reach = _Margin(document), ReviewCounts(), 0
    for finding in findings:
        paragraph = document.paragraph_at(finding.start)
        start, end = finding.start - paragraph.start, finding.end - paragraph.start
        # Word shows no comment in a text box, and LibreOffice will not open a file that has one in a note.
        host, remark, commented = paragraph.host, explained(finding), paragraph.element
        if host is not None:
            remark = f"In the {_HOSTS.get(local_name(host), 'text box')}, at {quoted(finding.text)}: {remark}"
            commented = next(host.iterancestors(commented.tag))
        remark = remark.translate(_AS_TEXT)
        was_remarked = margin.remarks[commented, remark] > 0
        margin.remarks[commented, remark] -= was_remarked
        if was_remarked or any(first <= end and start <= last for first, last in paragraph.reviewed):
            tally.earlier += 1
            continue
        document.package.change(paragraph.part)
        editors = [ParagraphEditor(each, margin.pen) for each in (paragraph, paragraph.copy) if each]
        edits = _edits(paragraph, finding) if finding.start >= reach else []
        edits = edits if all(editor.can_make(edit) for editor in editors for edit in edits) else []
        lesson = teach(finding.rule)
        lesson = () if margin.lines.issuperset(lesson[-1:]) else lesson
        if lesson or not edits:
            marks = margin.add([remark, *lesson])
            if host is None:
                editors[0].anchor(start, end, marks)
            else:
                document.package.change(document.package.main)
                margin.pen.anchor(run := next(host.iterancestors()), run, marks)
            tally.comments += 1
        for editor in editors:
            for edit in edits:
                editor.make(edit)
        tally.changes, reach = tally.changes + bool(edits), finding.end if edits else reach
    return tally
