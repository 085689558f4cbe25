"""Gettext catalogues: the English messages."""

import re

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats.inline import Inline, keep, omit, reads_as, stand_in

_ENTRY = re.compile(
    r'^(?:(?P<comment>#[^\n]*+)|(?P<key>msgid|msgstr)(?:_plural|\[\d++\])?(?P<strings>(?:\s*+"(?:[^"\\\n]|\\.)*+")++))',
    re.MULTILINE,
)
_STRING = re.compile(r'"((?:[^"\\\n]|\\.)*+)"')
_HEADER = re.compile(r'^msgid "" *+\nmsgstr(?:\s*+"(?:[^"\\\n]|\\.)*+")++', re.MULTILINE)
_INTO_ENGLISH = re.compile(r"\bLanguage: *+en(?![a-z])")
_INLINE = Inline(
    r"[\\%{$<_&]",
    (r"\\n", reads_as("\n")),
    (r"\\[trfv]", reads_as(" ")),
    (r"\\(?P<text>.)|%(?P<text>%)", keep),
    (r"%(?:\(\w{1,60}+\)|\d{1,2}\$)?[-+#\d.*]{0,8}+l{0,2}[a-zA-Z@]|%\d|[$%]?\{[^{}]{0,100}+\}", stand_in),
    (r"</?\w[^<>]{0,200}+>", omit),
    (r"&(?=[a-zA-Z])|(?<!\w)_(?=[a-zA-Z]++\b)", reads_as("")),  # The key of a menu item.
)


def scan(out: Builder, _syntax: Syntax) -> None:
    header = _HEADER.search(out.source)
    is_into_english = header and _INTO_ENGLISH.search(header[0])
    for entry in _ENTRY.finditer(out.source):
        if entry["comment"]:
            out.comment(*entry.span())
        elif entry["key"] == "msgid" or (header and is_into_english and entry.end() != header.end()):
            out.block(Kind.ITEM)
            for string in _STRING.finditer(out.source, *entry.span("strings")):
                _INLINE.scan(out, *string.span(1))
            if entry["key"] == "msgid":  # The program looks its translations up by these very words.
                out.mark(Origin.DOUBTFUL, *entry.span())
