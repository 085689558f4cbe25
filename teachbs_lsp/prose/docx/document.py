"""A Word file's text, a paragraph to a line, and what in it is prose."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose import flow
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.document import Prose, scanned_prose
from teachbs_lsp.prose.docx.package import Package
from teachbs_lsp.prose.docx.paragraphs import Paragraph, PartReader, Role, Span
from teachbs_lsp.prose.docx.styles import Look, Styles
from teachbs_lsp.prose.formats.plain import BULLET
from teachbs_lsp.prose.words import STAND_IN, WORD

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\W*")
_SAMPLE = 2000  # Words that are plenty to tell English by.


class WordDocument:
    """`language` is the one that is being checked."""

    def __init__(self, package: Package, language: str, without_ours: bool = False) -> None:
        self.package, self.styles, self._language = package, Styles(package), language
        notes = (package.related(package.main, kind) for kind in ("footnotes", "endnotes"))
        self.parts = [package.main, *filter(None, notes)]
        readers = (PartReader(package, part, self.styles, without_ours) for part in self.parts)
        try:
            self.paragraphs = [paragraph for reader in readers for paragraph in reader.paragraphs()]
        except RecursionError as error:
            raise InputError("has tables or text boxes that nest too deeply to be read") from error
        self.text, start = "".join(f"{paragraph.text}\n" for paragraph in self.paragraphs), 0
        for paragraph in self.paragraphs:
            paragraph.start, start = start, start + len(paragraph.text) + 1
        self.note = self._tell_prose()
        if package.xml(package.main).find(f".//{package.w}altChunk") is not None:
            self.note = "embeds another document, which is not checked until Word has saved the file"

    def before_review(self) -> "WordDocument":
        """As it reads without the changes of ours that wait in it."""
        is_reviewed = any(paragraph.reviewed for paragraph in self.paragraphs)
        return WordDocument(self.package, self._language, without_ours=True) if is_reviewed else self

    def paragraph_at(self, offset: int) -> Paragraph:
        return self.paragraphs[bisect_right(self.paragraphs, offset, key=attrgetter("start")) - 1]

    def _tell_prose(self) -> str:
        """Gives each span of text the role that its formatting asks for, and says so if that leaves little prose."""
        every = (paragraph for own in self.paragraphs for paragraph in (own, own.copy) if paragraph)
        spans = [(each.text, span) for each in every for span in each.spans if span.role is Role.PROSE]
        sizes = Counter[Look]()
        for _, span in spans:
            sizes[span.look] += span.end - span.start
        plain = [(look.is_typewritten, size) for look, size in sizes.items() if not look.is_code]
        is_a_typescript = sum(size if is_typewritten else -size for is_typewritten, size in plain) > 0
        # The default is the language of the computer that made the file, whatever has been typed into it since.
        default = self.styles.default_language
        if default != self._language and not self._is_other_language(spans):
            default = self._language
        roles = {look: self._role(look, default, is_a_typescript) for look in sizes}
        for text, span in spans:
            if (role := roles[span.look]) is not Role.PROSE:
                is_ordinal = span.look.position == "superscript" and _ORDINAL.fullmatch(text, span.start, span.end)
                span.role = Role.PROSE if is_ordinal else role
        if 2 * sum(size for look, size in sizes.items() if roles[look] is Role.FOREIGN) <= sizes.total():
            return ""
        return (
            "most of it is marked as another language or “do not check”, and was not checked; "
            "if that is wrong, select the text in Word and use Review > Language"
        )

    def _is_other_language(self, spans: list[tuple[str, Span]]) -> bool:
        """Of the text that has no language but the default."""
        if not self.styles.default_language or self._language != "en":
            return False
        parts = (f"{' ' * (not s.start)}{text[s.start : s.end]}" for text, s in spans if not s.look.language)
        words = WORD.findall("".join(parts))
        return is_other_language(islice(words, 0, None, len(words) // _SAMPLE + 1))

    def _role(self, look: Look, default: str, is_a_typescript: bool) -> Role:
        if look.is_listed or look.is_struck or look.position == "superscript":
            return Role.OMITTED
        if look.is_code or look.position == "subscript" or (look.is_typewritten and not is_a_typescript):
            return Role.NOUN
        return Role.FOREIGN if look.is_unproofed or (look.language or default) != self._language else Role.PROSE

    def prose(self, syntax: Syntax) -> Prose:
        return scanned_prose(self.text, syntax, self._scan)

    def _scan(self, out: Builder) -> None:
        unended = None  # What holds the last paragraph, if that one runs on.
        for paragraph in self.paragraphs:
            runs_on = paragraph.element.getparent() is unended
            start, end = paragraph.start, paragraph.start + len(paragraph.text)
            if not runs_on and out.comment(start, end):
                continue
            if not runs_on and paragraph.spans and all(map(_is_code, paragraph.spans)):
                out.listing(start, end)
                continue
            _scan_paragraph(out, paragraph, is_the_rest=runs_on)
            unended = paragraph.element.getparent() if paragraph.runs_on and (runs_on or paragraph.text) else None


def _is_code(span: Span) -> bool:
    return span.role is not Role.PROSE and (span.look.is_code or span.look.is_typewritten)


def _kind(paragraph: Paragraph) -> Kind:
    look = paragraph.look
    # Many writers make a heading with the buttons for bold and centred text.
    is_set_off = look.is_centred or all(span.look.is_bold for span in paragraph.spans)
    if look.is_heading or (is_set_off and not paragraph.runs_on and not flow.is_finished(paragraph.text.rstrip())):
        return Kind.HEADING
    return Kind.ITEM if look.is_item or paragraph.is_apart else Kind.PARAGRAPH


def _stretches(paragraph: Paragraph) -> Iterator[tuple[Role, int, int]]:
    """Spans of one role together, at their offsets in the document."""
    for role, group in groupby(paragraph.spans, attrgetter("role")):
        spans = list(group)
        yield role, paragraph.start + spans[0].start, paragraph.start + spans[-1].end


def _parts_lines(text: str, start: int, end: int) -> bool:
    """Whether a tab or a line break stands between two things, as in an address, and not within a sentence."""
    before, after = text[max(start - 40, 0) : start].split()[-1:], text[end : end + 40]
    return bool(before and after.strip()) and before[0].lower() not in FUNCTION_WORDS and not flow.carries_on(after)


def _scan_paragraph(out: Builder, paragraph: Paragraph, is_the_rest: bool) -> None:
    text, offset, kind = paragraph.text, paragraph.start, _kind(paragraph)
    stretches, first = list(_stretches(paragraph)), offset
    if not is_the_rest and (bullet := BULLET.match(text, len(text) - len(text.lstrip()))):
        first, kind = offset + bullet.end(), Kind.ITEM if kind is Kind.PARAGRAPH else kind
    cuts = [
        a
        for role, a, b in stretches
        if role is Role.BREAK and a >= first and _parts_lines(text, a - offset, b - offset)
    ]
    if kind is Kind.PARAGRAPH and not all(flow.is_finished(text[: cut - offset].rstrip()) for cut in cuts):
        kind = Kind.ITEM
    if not is_the_rest:
        out.block(kind)
    for role, start, end in stretches:
        if role is Role.BREAK and start in cuts:
            out.block(kind)
        elif role in (Role.PROSE, Role.BREAK):
            out.text(max(start, first), end)
        elif end > first:
            _scan_other(out, role, max(start, first), end)
    for span in paragraph.spans:
        if span.look.is_quoted:
            out.mark(Origin.QUOTED, offset + span.start, offset + span.end)


def _scan_other(out: Builder, role: Role, start: int, end: int) -> None:
    """Formatting often takes in the spaces and marks beside its words, and the sentence needs those."""
    source = out.source
    if role in (Role.FORMULA, Role.DISPLAY):
        out.formula(start, end, is_displayed=role is Role.DISPLAY)
        return
    text = source[start:end]
    if not text.strip() or (role is Role.FOREIGN and not WORD.search(text)):
        out.text(start, end)
        return
    first, last = end - len(text.lstrip()), start + len(text.rstrip())
    stop = source[last - 1] if role is Role.FOREIGN and source[last - 1] in ".,;:!?" else ""
    touches_a_word = source[first - 1 : first].isalpha() or source[last : last + 1].isalpha()
    out.text(start, first)
    if role is Role.OMITTED or (text == STAND_IN and touches_a_word):
        out.omit(first, last)
    elif role is Role.CITATION and not source[first].isalpha():  # "Smith (2020)" is always a noun.
        out.citation(first, last)
    else:
        out.stand_in(first, last - len(stop))
        out.put(stop, last - 1, last)
    out.text(last, end)
