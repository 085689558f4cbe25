"""An open document, as the event loop knows it."""

import asyncio
import time
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from lsprotocol import types

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding, Located, SentenceScore
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.prose.words import WORD

if TYPE_CHECKING:
    from teachbs_lsp.prose.document import Prose


def _common_prefix(first: str, second: str) -> int:
    sizes = range(1, min(len(first), len(second)) + 1)
    return bisect_right(sizes, False, key=lambda size: first[:size] != second[:size])


@dataclass(eq=False)
class Document:
    uri: str
    path: Path | None
    language_id: str
    version: int
    lines: Lines
    notebook: str | None = None  # For a cell, the URI of its notebook, whose file is `path`.
    profile: Profile = field(default_factory=Profile)
    seeks_root: bool = False  # Its check waits until the next two are known.
    inherited: tuple[str, ...] = ()  # The definitions in the other files of a LaTeX project.
    is_preamble: bool = False
    shown: list[Located] = field(default_factory=list)  # The last published findings, moved along with each edit.
    prose: "Prose | None" = None  # None from an edit until its check reports.
    edited_at: int | None = None
    typing_at: int | None = None  # The end of a word that the last insertion may have left unfinished.
    typed_when: float = 0.0
    visible: tuple[int, int] | None = None
    paused: bool = False
    analysed: int = 0
    alternatives: list[Edit] = field(default_factory=list)  # The last that were asked for, until the next edit.
    choices: list[types.Command] = field(default_factory=list)  # A list that the next code actions are to show.
    scores: list[SentenceScore] = field(default_factory=list)  # Those asked for since the last edit.
    rephrasing: asyncio.Task[None] | None = None  # Named by its progress token.

    @property
    def text(self) -> str:
        return self.lines.text

    @cached_property
    def format_name(self) -> str:
        from teachbs_lsp.prose.formats import find_format  # Imports the parsers, which `initialize` must not wait for.

        return find_format(self.language_id, unquote(self.uri.rpartition("/")[2])) or "plaintext"

    @cached_property
    def is_of_unknown_type(self) -> bool:
        from teachbs_lsp.prose.formats import is_unknown

        return self.path is not None and is_unknown(self.language_id, self.path.name)

    @property
    def may_be_in_a_project(self) -> bool:
        return self.path is not None and self.format_name in ("latex", "typst")

    @property
    def syntax(self) -> Syntax:
        return replace(
            self.profile.settings.syntax(self.format_name),
            is_guessed=self.is_of_unknown_type,
            latex_definitions=self.inherited,
            is_preamble=self.is_preamble,
        )

    def why_skipped(self) -> str | None:
        """None for a document that is to be checked."""
        from teachbs_lsp.prose.formats import is_code

        if self.profile.excluded:
            return "excluded"
        if is_code(self.format_name) and not self.profile.settings.code_comments:
            return "code"
        return "paused" if self.paused else None

    def stop_rephrasing(self) -> None:
        if self.rephrasing:
            self.rephrasing.cancel()

    def offset(self, position: types.Position) -> int:
        return self.lines.offset(position.line, position.character)

    def span(self, where: types.Range) -> tuple[int, int]:
        start, end = self.offset(where.start), self.offset(where.end)
        return min(start, end), max(start, end)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(types.Position(*self.lines.position(start)), types.Position(*self.lines.position(end)))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        old, inserted = self.text, change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self.span(change.range)
        else:
            start = _common_prefix(old, inserted)
            kept = _common_prefix(old[start:][::-1], inserted[start:][::-1])
            end, inserted = len(old) - kept, inserted[start : len(inserted) - kept]
        self.lines = self.lines.replaced(start, end, inserted)
        stop, shift = start + len(inserted), len(inserted) - (end - start)
        before = [each for each in self.shown if each.offset + each.finding.end < start]
        self.shown = before + [Located(at + shift, finding) for at, finding in self.shown if end < at + finding.start]
        self.prose, self.alternatives, self.choices, self.edited_at = None, [], [], stop
        tail = self.text[max(stop - 2, 0) : stop].replace("’", "'").removesuffix("'")
        is_unfinished = inserted and WORD.match(tail[-1:]) and not WORD.match(self.text[stop : stop + 1])
        self.typing_at, self.typed_when = (stop if is_unfinished else None), time.monotonic()

    def findings_in(self, start: int, end: int) -> list[Finding]:
        """Those that are shown, and overlap or touch the span."""
        return [
            finding.moved(at) for at, finding in self.shown if at + finding.start <= end and start <= at + finding.end
        ]

    def is_being_typed(self, located: Located) -> bool:
        at, (offset, finding) = self.typing_at, located
        return at is not None and any(0 <= at - offset - word.end <= 1 for word in finding.words)
