"""A client's text with its markup set apart: what is checked, and the way back to the client's own offsets."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple, Self

from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import advice
from teachbs_lsp.languagetool.limits import Refusal

_START, _END = attrgetter("start"), attrgetter("end")


class _Segment(NamedTuple):
    start: int  # In the checked text.
    end: int
    original_start: int
    original_end: int
    is_markup: bool


@dataclass(frozen=True)
class Annotated:
    original: str  # Text and markup, as the client has them.
    text: str  # With each piece of markup replaced by what it is to be read as.
    parts: tuple[_Segment, ...]

    @classmethod
    def of(cls, pieces: Iterable[tuple[str, str | None]]) -> Self:
        """Each piece comes with None if it is text, or else with what the markup is to be read as."""
        originals, texts, parts = [], [], list[_Segment]()
        for original, reading in pieces:
            if original or reading:
                at, original_at = (parts[-1].end, parts[-1].original_end) if parts else (0, 0)
                originals.append(original)
                texts.append(text := original if reading is None else reading)
                part = _Segment(at, at + len(text), original_at, original_at + len(original), reading is not None)
                if parts and not (part.is_markup or parts[-1].is_markup):
                    part = parts.pop()._replace(end=part.end, original_end=part.original_end)
                parts.append(part)
        return cls("".join(originals), "".join(texts), tuple(parts))

    @classmethod
    def from_data(cls, data: str) -> Self:
        try:
            content = json.loads(data)
        except (ValueError, RecursionError):
            raise Refusal("'data' is not valid JSON") from None
        match content:
            case {"text": _, "annotation": _}:
                raise Refusal("'data' must have 'text' or 'annotation', but not both")
            case {"text": str(text)}:
                return cls.of([(text, None)])
            case {"annotation": list(annotation)}:
                return cls.of(map(_piece, annotation))
        raise Refusal("'data' must have a string 'text' or a list 'annotation'")

    def _parts_in(self, start: int, end: int) -> tuple[_Segment, ...]:
        return self.parts[bisect_right(self.parts, start, key=_END) : bisect_left(self.parts, end, key=_START)]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """For a span of `text` that is not empty."""
        parts = self._parts_in(start, end)
        first, last = parts[0], parts[-1]
        return (
            first.original_start + (0 if first.is_markup else start - first.start),
            last.original_end - (0 if last.is_markup else last.end - end),
        )

    def clear_of_markup(self, finding: Finding) -> Finding | None:
        """A client replaces all that a match covers, so one with suggestions must cover no markup.

        None if the markup is the cause: the finding lies in its reading, or on the space before unread code.
        """
        parts = self._parts_in(finding.start, finding.end)
        texts = [part for part in parts if not part.is_markup]
        if len(texts) == len(parts):
            return finding
        leaves_a_gap = any(p.start == p.end and self.text[p.start - 1].isspace() for p in parts)
        if not texts or (leaves_a_gap and finding.rule.startswith("space-")):
            return None
        for part in texts if finding.suggestions else ():
            start, end = max(part.start, finding.start), min(part.end, finding.end)
            head, tail = self.text[finding.start : start], self.text[end : finding.end]
            inner = [_between(head, suggestion, tail) for suggestion in finding.suggestions]
            if inner[0] is not None:
                suggestions = tuple(each for each in inner if each is not None)
                return replace(finding, start=start, end=end, text=self.text[start:end], suggestions=suggestions)
        return replace(finding, message=f"{finding.message} {advice(finding)}".strip(), suggestions=())


def _piece(entry: object) -> tuple[str, str | None]:
    given = {key: value for key, value in entry.items() if value is not None} if isinstance(entry, dict) else {}
    text, markup, reading = given.get("text"), given.get("markup"), given.get("interpretAs", "")
    if isinstance(text, str) and markup is None:
        return text, None
    if isinstance(markup, str) and isinstance(reading, str) and text is None:
        return markup, reading
    raise Refusal("each entry of 'annotation' must have a string 'text', or else a string 'markup' and 'interpretAs'")


def _between(head: str, text: str, tail: str) -> str | None:
    fits = text.startswith(head) and text[len(head) :].endswith(tail)
    return text[len(head) : len(text) - len(tail)] if fits else None
