"""Quotations and verse, as marks and line breaks show them in any format."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.spans import Span

# Words whose apostrophe stands for their first letters, and opens no quotation.
ELIDED = (
    r"(?i:t(?:is|was|were|will|would|wixt|ween|il|ill)|em|im|er|ere|cause|cos|bout|round|neath|gainst|fore|n|\d\ds?)\b"
)
_DOUBLE = re.compile(r"""["“”„«»‹›「」『』]|(?<!`)``(?!`)|''""")
_SINGLE = re.compile(rf"(?P<opens>(?<![^\s(\[\"“:,—–-])['‘‚`](?=[^\s'`,;:)])(?!s\b|{ELIDED}))|(?<=[^\s'])['’](?![\w'])")
_ANY_MARK = re.compile(r"""["“”„«»‹›「」『』‘‚`]|['’](?:(?!\w)|(?<!\w.))""")
_SPEECH_DASH = re.compile(r"[—―] ?[\w\"']")
_AFTER_A_COLON = re.compile(r"\b(?:said|says|wrote|writes|reads|replied|states): (?![\"'“‘`])([^.!?]++)")
_STOP = re.compile(r"[.!?:…][\"'”’)\]]*$")
_FIRST_WORD = re.compile(r"[\"'“‘(]*+([A-Za-z]*+)")
_LONGEST_VERSE = 64  # Characters in a line. Prose is wrapped at 70 or more, or after clauses.


class Quotations(NamedTuple):
    spans: list[Span]  # With their marks.
    began_before: bool = False  # The first one has no opening mark.
    goes_on: bool = False  # The last one has no closing mark.


def _opens(text: str, start: int, end: int, depth: int, follows_a_stray: bool) -> bool | None:
    """By the space around a double mark. None for inches and seconds."""
    before, mark, after = text[start - 1 : start], text[start:end], text[end : end + 1]
    if mark in ("``", "「", "『", "„") or (mark in "«‹" and not depth):
        return True
    if before.isdigit() and not depth:
        return None
    is_free_before, is_free_after = before in " \n([—–-/=:", after in " \n.,;:!?)]—–"
    if is_free_before == is_free_after:
        return not (depth or follows_a_stray) and mark not in "»›」』"
    return is_free_before


def _double(text: str) -> Quotations:
    spans, depth, first, began_before = list[Span](), 0, 0, False
    for mark in _DOUBLE.finditer(text):
        if (opens := _opens(text, *mark.span(), depth, began_before)) is None:
            continue
        if opens:
            first, depth = first if depth else mark.start(), depth + 1
        elif depth == 1:
            spans.append((first, mark.end()))
            depth = 0
        elif depth:
            depth -= 1
        else:
            spans, began_before = [(0, mark.end())], True
    return Quotations([*spans, (first, len(text))] if depth else spans, began_before, bool(depth))


def _single(text: str) -> Quotations:
    """A mark after "dogs" or "runnin" may be an apostrophe, so it closes a quotation only if no later one does."""
    spans, began_before = list[Span](), False
    first: int | None = None
    may_go_on = False
    for mark in _SINGLE.finditer(text):
        if mark["opens"]:
            first, may_go_on = mark.start() if first is None else first, False
            continue
        before = text[max(mark.start() - 2, 0) : mark.start()]
        if first is not None:
            spans.append((first, mark.end()))
        elif may_go_on:
            spans[-1] = (spans[-1][0], mark.end())
        elif before[-1] in ".,!?":
            spans, began_before = [(0, mark.end())], True
            continue
        else:
            continue
        first, may_go_on = None, before.endswith(("s", "in", "an", " o"))
    return Quotations(spans if first is None else [*spans, (first, len(text))], began_before, first is not None)


def quotations(text: str) -> Quotations:
    """In one block. One that lacks a mark reaches to that end of the block, as in a speech of many paragraphs."""
    if _SPEECH_DASH.match(text):
        return Quotations([(0, len(text))])
    unmarked = [found.span(1) for found in _AFTER_A_COLON.finditer(text)] if ": " in text else []
    if not _ANY_MARK.search(text):
        return Quotations(unmarked)
    double, single = _double(text), _single(text)
    return Quotations(
        sorted(double.spans + single.spans + unmarked),
        double.began_before or single.began_before,
        double.goes_on or single.goes_on,
    )


def _opening_words(lines: Sequence[str]) -> Iterator[str]:
    """Of the lines that start inside a sentence."""
    for line, following in pairwise(lines):
        if not _STOP.search(line) and (found := _FIRST_WORD.match(following)):
            yield found[1]


def is_verse(lines: Sequence[str], hard_breaks: int) -> bool:
    """Short lines that the writer broke inside a sentence: by markup, before capitals, or with no sentence at all."""
    lines = [line for line in lines if any(map(str.isalpha, line))]
    if len(lines) < 2 or max(map(len, lines)) > _LONGEST_VERSE or not (words := list(_opening_words(lines))):
        return False
    if hard_breaks >= len(lines) - 1 or (lines[0][0].islower() and not any(map(_STOP.search, lines))):
        return True
    capitals = [word for word in words if word.istitle()]
    return len(capitals) * 3 > len(words) * 2 and any(w != "I" and w.lower() in FUNCTION_WORDS for w in capitals)
